# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  power.common:
    needs:
      two_tensors: whether base and exponent are both tensors
    archs:
      per_dtype: [DAV_2002, DAV_2201]
      in_float: [DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    unsupported: [DAV_1001, DAV_3002]
    inputs:
      dtype: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64]
    values:
      REPEAT_BYTES: arch.repeat_bytes
      integer: dtype not in (float16, bfloat16, float32)

      # in_float: float32 copies of the input that are alive at once.
      float_copies: 3
      float_bytes_per_element: 0 if integer else float_copies * sizeof(float32)

      # per_dtype: copies of the input, in its own type, that are alive at once.
      copies:
        - when: integer
          then: int_tensor_copies if two_tensors else int_scalar_copies
        - when: dtype == float32
          then: float_tensor_copies if two_tensors else float_scalar_copies
        - otherwise: half_tensor_copies if two_tensors else half_scalar_copies
      int_tensor_copies: {by_arch: {DAV_2002: 7, DAV_2201: 6}}
      int_scalar_copies: {by_arch: {DAV_2002: 8, DAV_2201: 7}}
      float_tensor_copies: {by_arch: {DAV_2002: 5, DAV_2201: 4}}
      float_scalar_copies: {by_arch: {DAV_2002: 6, DAV_2201: 5}}
      half_tensor_copies: {by_arch: {DAV_2002: 16, DAV_2201: 14}}
      half_scalar_copies: {by_arch: {DAV_2002: 16, DAV_2201: 14}}
      spare_bytes: 0 if integer else REPEAT_BYTES

  power.algorithm:
    inputs:
      double_float: {type: bool, default: false, about: "Whether PowerConfig picks DOUBLE_FLOAT_TECH, not INTRINSIC."}

  power.operands:
    inputs:
      base_shape: {type: shape, about: "[1] is a scalar; any other shape, even [1, 1], is a tensor."}
      exponent_shape: shape
      reuse_source: bool = false  # makes no difference

  power.vendor_dtype:
    about: The vendor passes a size and a flag in place of a dtype.
    signature:
      values:
        vendor_dtype:
          - when: not typeIsInt
            then: dtype_of_size(typeSize) if typeSize in (2, 4) else float64
          - when: typeSize in (2, 4)
            then: int16 if typeSize == 2 else int32
          - otherwise: dtype_of_size(typeSize)

  power.support:
    include: [power.algorithm]
    support:
      DAV_3510: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32]
      DAV_2002, DAV_2201: [float16, float32, int32]
    uses_api_reserve: [DAV_2002, DAV_2201]
    require:
      - that: dtype in (float16, float32, int32) or has_double_float
        message: the kernel takes float16, float32 and int32 only here, not {dtype}; cast the inputs to one of them
        vendor: warns
      - that: dtype != int64 or not has_double_float
        message: the kernel takes integers of up to 32 bits, not {dtype}; cast the inputs to int32
        vendor: warns
      - that: not double_float or has_double_float and not integer
        message: double_float takes floating-point inputs, and DAV_2002 and DAV_2201 lack it; turn it off
        vendor: warns
    values:
      has_double_float: {by_arch: {per_dtype: false, in_float: true}}

tables:
  power.size:
    about: Least and most scratch space Power can use.
    include: [power.common, power.vendor_dtype, power.operands, power.support, check.min_within_max]
    require:
      - that: prod(base_shape) > 0 and prod(exponent_shape) > 0
        message: the shape {base_shape} or {exponent_shape} holds no elements; give each axis a length of 1 or more
        vendor: warns
    warn:
      # A buffer is whole blocks, so a size that ends in the kernel's last block is enough.
      - unless: kernel_bytes <= align_up(min_bytes, BLOCK_BYTES)
        message: >-
          the kernel writes {kernel_bytes} bytes of scratch space, more than the vendor's {min_bytes};
          allocate {kernel_bytes} bytes
    values:
      BLOCK_BYTES: arch.block_bytes
      kernel_bytes:
        by_arch:
          per_dtype: 0
          in_float: >-
            power.kernel(base_shape=base_shape, exponent_shape=exponent_shape, dtype=dtype,
            double_float=double_float).touched_bytes
      widened_bytes: elements * float_bytes_per_element
      base_is_tensor: base_shape != (1,)
      two_tensors: base_is_tensor and exponent_shape != (1,)
      elements: prod(base_shape if base_is_tensor else exponent_shape)
      smallest_copy_bytes: REPEAT_BYTES if integer or dtype == float32 else REPEAT_BYTES // 2
      # Unlike the line above, this one halves for integers too.
      copy_floor_bytes: REPEAT_BYTES if sizeof(dtype) == 4 else REPEAT_BYTES // 2
    outputs:
      min_bytes:
        by_arch:
          per_dtype: copies * smallest_copy_bytes + spare_bytes
          in_float: max_bytes
      max_bytes:
        by_arch:
          per_dtype: copies * max(elements * sizeof(dtype), copy_floor_bytes) + spare_bytes
          in_float: widened_bytes if as_vendor else max(widened_bytes, kernel_bytes)
    reproduces:
      - functions: [GetPowerMaxMinTmpSize]
        parameters: [srcShape1: shape, srcShape2: shape, typeIsInt: bool, typeSize, isReuseSource]
        inputs:
          base_shape: srcShape1
          exponent_shape: srcShape2
          dtype: vendor_dtype
        returns: [maxValue, minValue]
    examples:
      - arch: DAV_2201
        given: {base_shape: [2048], exponent_shape: [2048], dtype: float32}
        expect: {min_bytes: 1280, max_bytes: 33024}
      - arch: DAV_3510
        given: {base_shape: [1024], exponent_shape: [1024], dtype: float32}
        expect: {min_bytes: 12288, max_bytes: 12288}
      - arch: DAV_3510
        as_vendor: true
        given: {base_shape: [1976], exponent_shape: [1976], dtype: float16, double_float: true}
        expect: {min_bytes: 23712}
        warns: the kernel writes 23776 bytes
      # Derived: (2 * 1984 + 1976) * 4 bytes.
      - arch: DAV_3113
        given: {base_shape: [1976], exponent_shape: [1976], dtype: float16, double_float: true}
        expect: {min_bytes: 23776, max_bytes: 23776}

  power.kernel:
    about: Scratch space that the Power kernel writes.
    include: [power.operands, power.algorithm]
    archs: [DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002]
    support:
      DAV_3510: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32]
    inputs:
      dtype: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64]
    values:
      BLOCK_BYTES: arch.block_bytes
      COPY_STEP: 32  # in elements
      elements: prod(exponent_shape if base_shape == (1,) else base_shape)
    outputs:
      uint64 touched_bytes:
        # Three float32 copies, each starting at a whole step. The vendor's size leaves out the gaps.
        - when: double_float and dtype in (float16, float32) or dtype == bfloat16  # which has no other algorithm
          then: align_up((2 * align_up(elements, COPY_STEP) + elements) * sizeof(float32), BLOCK_BYTES)
        - otherwise: 0
    examples:
      - arch: DAV_3510
        given: {base_shape: [4096], exponent_shape: [4096], dtype: float16, double_float: true}
        expect: {touched_bytes: 49152}
      - arch: DAV_3510
        given: {base_shape: [2048], exponent_shape: [2048], dtype: bfloat16, double_float: true}
        expect: {touched_bytes: 24576}

  power.factors:
    about: Power's scratch space as a multiple of the input plus a fixed amount.
    include: [power.common, power.vendor_dtype, power.support]
    inputs:
      base_is_tensor: bool = true
      exponent_is_tensor: bool = true
    warn:
      - unless: gap_bytes == 0
        message: the vendor's factors leave out the gaps between the copies; reserve {gap_bytes} extra bytes
        vendor: warns
    values:
      COPY_STEP: 32  # in elements
      two_tensors: base_is_tensor and exponent_is_tensor
      # The most that the gaps in power.kernel can come to.
      gap_bytes:
        - when: has_double_float and not integer and (double_float or dtype == bfloat16)
          then: (float_copies - 1) * (COPY_STEP - 1) * sizeof(float32)
        - otherwise: 0
    outputs:
      live_copies:
        by_arch:
          per_dtype: copies
          in_float: float_bytes_per_element // sizeof(dtype)
      extra_bytes:
        by_arch:
          per_dtype: spare_bytes
          in_float: 0 if as_vendor else gap_bytes
    reproduces:
      - functions: [GetPowerTmpBufferFactorSize]
        parameters: [baseIsTensor: bool, expIsTensor: bool, typeIsInt: bool, typeSize]
        inputs:
          base_is_tensor: baseIsTensor
          exponent_is_tensor: expIsTensor
          dtype: vendor_dtype
        returns: [maxLiveNodeCount, extraBuffer]
    examples:
      - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 4, extra_bytes: 256}}
      - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 6, extra_bytes: 0}}
