# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  digamma.common:
    include: [elementwise.floats]
    archs:
      whole_input: [DAV_3510, DAV_5102]
      by_repeat: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    values:
      half_copies: {by_arch: {whole_input: 4, by_repeat: 16}}
      float_copies: {by_arch: {whole_input: 0, by_repeat: 7}}

tables:
  digamma.factors:
    about: Copies of its input that Digamma keeps in scratch space.
    include: [elementwise.factors_call, digamma.common, support.floats]
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113]
    outputs:
      live_copies: float_copies if float_sized else half_copies
      extra_bytes: 0
    reproduces:
      - functions: [GetDigammaTmpBufferFactorSize]
        returns: [maxLiveNodeCount, extraBuffer]
    examples:
      - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 16, extra_bytes: 0}}
      - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}

  digamma.size:
    about: Least and most scratch space Digamma can use.
    include: [elementwise.size_call, elementwise.nonempty, digamma.common, support.floats, check.count_in_32_bits]
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113]
    uses_api_reserve: [DAV_1001, DAV_2002, DAV_2201]
    warn:
      - unless: kernel_bytes <= min_bytes
        message: >-
          the kernel writes {kernel_bytes} bytes of scratch space, more than the vendor's {min_bytes};
          allocate {kernel_bytes} bytes
    values:
      copies:
        by_arch:
          whole_input: half_copies if sizeof(dtype) == sizeof(float16) else float_copies
          by_repeat:
            - when: float_sized
              then: float_copies - 1 if reuse_source else float_copies
            - otherwise: half_copies
      host_bytes: copies * max(prod(shape) * sizeof(dtype), REPEAT_BYTES)
      kernel_bytes:
        by_arch:
          whole_input: digamma.kernel(shape=shape, dtype=dtype).touched_bytes if dtype == float16 else 0
          by_repeat: 0
    outputs:
      min_bytes:
        by_arch:
          whole_input: max_bytes
          by_repeat: copies * REPEAT_BYTES
      max_bytes: host_bytes if as_vendor else max(host_bytes, kernel_bytes)
    reproduces: [GetDigammaMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [8, 512], dtype: float16}, expect: {min_bytes: 32768, max_bytes: 32768}}
      - {arch: DAV_2201, given: {shape: [2, 64], dtype: float32}, expect: {min_bytes: 1792, max_bytes: 3584}}
      - {arch: DAV_3002, given: {shape: [4, 4096], dtype: float32}, refused: no such kernel}
      # Derived: see digamma.kernel.
      - {arch: DAV_3510, given: {shape: [1000], dtype: float16}, expect: {min_bytes: 8032, max_bytes: 8032}}
      - arch: DAV_5102
        as_vendor: true
        given: {shape: [1000], dtype: float16}
        expect: {min_bytes: 8000}
        warns: the kernel writes 8032 bytes

  digamma.kernel:
    about: Scratch space that the Digamma kernel writes, read from its source.
    archs: [DAV_3510, DAV_5102]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    inputs:
      shape: shape
      dtype: [float16, float32]
      reuse_source: bool = false  # makes no difference
    values:
      BLOCK_BYTES: arch.block_bytes
      # float16 goes through two float32 copies, and the second starts after whole blocks of the input.
      widened_floats: align_up(prod(shape), BLOCK_BYTES // sizeof(float16)) + prod(shape)
    outputs:
      uint64 touched_bytes: align_up(widened_floats * sizeof(float32), BLOCK_BYTES) if dtype == float16 else 0
    examples:
      # Derived: (1008 + 1000) * 4 bytes, and none for float32.
      - {arch: DAV_3510, given: {shape: [1000], dtype: float16}, expect: {touched_bytes: 8032}}
      - {arch: DAV_5102, given: {shape: [1000], dtype: float32}, expect: {touched_bytes: 0}}
