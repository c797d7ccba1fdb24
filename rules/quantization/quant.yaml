# yaml-language-server: $schema=../../schemas/rules.schema.json
# AscendQuant and Quantize pass through one float16 tensor, whatever the input's type.
parts:
  quant.size:
    needs:
      quant_padded_elements: elements of the input, once it is padded as the kernel needs
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    inputs:
      shape: shape
      dtype: dtype
    require:
      - that: len(shape) > 0 and prod(shape) > 0
        message: the shape {shape} holds no elements; give one axis or more, each of length 1 or more
    values:
      BLOCK_BYTES: arch.block_bytes
      REPEAT_BYTES: arch.repeat_bytes
      quant_padded_elements: prod(shape)
      widened_bytes: (prod(shape) if as_vendor else quant_padded_elements) * sizeof(float16)
    outputs:
      min_bytes: 2 * REPEAT_BYTES
      max_bytes: max(align_up(widened_bytes, BLOCK_BYTES), min_bytes)
    signature:
      parameters: [srcShape, typeSize]
      returns: [maxValue, minValue]

  quant.factors:
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    outputs:
      live_copies: 2
      extra_bytes: 0
    signature:
      returns: [maxLiveNodeCount, extraBuf]

tables:
  ascend_quant.size:
    about: Least and most scratch space AscendQuant can use.
    include: [quant.size, kernel.of_3510]
    no_kernel: [DAV_3002]
    support:
      DAV_3510: [float16, bfloat16, float32]
      DAV_1001, DAV_2002, DAV_2201, DAV_3003, DAV_3113: [float16, float32]
      DAV_3002: none
    require:
      - that: dtype in (float16, float32) or dtype == bfloat16 and builds_3510_kernel
        message: the kernel does not take {dtype} on this architecture; cast the input to float16 or float32
        vendor: warns
    warn:
      - unless: prod(shape) % block_lanes == 0
        message: >-
          the 8-bit output ({prod(shape)} elements) does not fill whole {arch.block_bytes}-byte blocks;
          pad the input to {align_up(prod(shape), block_lanes)} elements
    values:
      block_lanes: BLOCK_BYTES // sizeof(int8)
      quant_padded_elements: align_up(prod(shape), block_lanes)
    reproduces: [GetAscendQuantMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [8, 2048], dtype: float16}, expect: {min_bytes: 512, max_bytes: 32768}}
      - {arch: DAV_2201, given: {shape: [4, 8192], dtype: float32}, expect: {min_bytes: 512, max_bytes: 65536}}
      - arch: DAV_2201
        as_vendor: true
        given: {shape: [255, 24], dtype: float32}
        expect: {min_bytes: 512, max_bytes: 12256}
        warns: does not fill whole 32-byte blocks
      # Derived: 6,144 float16 elements.
      - arch: DAV_2201
        given: {shape: [255, 24], dtype: float32}
        expect: {max_bytes: 12288}
        warns: pad the input to 6144

  ascend_quant.factors:
    about: Copies of its input that AscendQuant keeps in scratch space.
    include: [quant.factors]
    no_kernel: [DAV_3002]
    support:
      DAV_1001, DAV_2002, DAV_2201, DAV_3003, DAV_3113, DAV_3510: any
      DAV_3002: none
    reproduces: [GetAscendQuantTmpBufferFactorSize]
    examples:
      - {arch: DAV_2201, expect: {live_copies: 2, extra_bytes: 0}}

  quantize.size:
    about: Least and most scratch space Quantize can use.
    include: [quant.size]
    no_kernel: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    support:
      DAV_3510: [float16, bfloat16, float32]
      DAV_1001, DAV_2002, DAV_2201: use ascend_quant.size
      DAV_3002: none
    require:
      - that: dtype in (float16, bfloat16, float32)
        message: the kernel takes float16, bfloat16 and float32 only, not {dtype}; cast the input
        vendor: warns
    warn:
      - unless: shape[-1] % block_lanes == 0
        message: >-
          a row of the 8-bit output ({shape[-1]} elements) does not fill whole {arch.block_bytes}-byte blocks;
          pad the last axis to {align_up(shape[-1], block_lanes)}
    values:
      block_lanes: BLOCK_BYTES // sizeof(int8)
      quant_padded_elements: prod(shape[:-1]) * align_up(shape[-1], block_lanes)
    reproduces: [GetQuantizeMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [128, 128], dtype: float16}, expect: {min_bytes: 512, max_bytes: 32768}}
      - {arch: DAV_3510, given: {shape: [8, 8192], dtype: float32}, expect: {min_bytes: 512, max_bytes: 131072}}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [16385], dtype: float32}
        expect: {min_bytes: 512, max_bytes: 32800}
        warns: does not fill whole 32-byte blocks
      # Derived: 8 rows of 128 float16 elements.
      - arch: DAV_3510
        given: {shape: [8, 100], dtype: float32}
        expect: {max_bytes: 2048}
        warns: pad the last axis to 128

  quantize.factors:
    about: Copies of its input that Quantize keeps in scratch space.
    include: [quant.factors]
    no_kernel: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    support:
      DAV_3510: any
      DAV_1001, DAV_2002, DAV_2201: use ascend_quant.factors
      DAV_3002: none
    reproduces: [GetQuantizeTmpBufferFactorSize]
    examples:
      - {arch: DAV_3113, as_vendor: true, expect: {live_copies: 2, extra_bytes: 0}}
