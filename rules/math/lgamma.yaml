# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  lgamma.common:
    include: [elementwise.floats]
    archs:
      whole_input: [DAV_3510, DAV_5102]
      by_repeat: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    values:
      float_copies: 8
      # float16 is worked on in float32 tensors, each the size of two copies of the input.
      widened_tensors: 13
      half_copies: 2 * widened_tensors

tables:
  lgamma.factors:
    about: Copies of its input that Lgamma keeps in scratch space.
    include: [elementwise.factors_call, lgamma.common, support.floats]
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113]
    warn:
      - unless: float_sized or not keeps_widened_tensors
        message: the vendor's factor counts float32 tensors, so it is half of what {dtype} needs; use {half_copies}
        vendor: warns
    values:
      keeps_widened_tensors: {by_arch: {whole_input: false, by_repeat: true}}
    outputs:
      live_copies:
        - when: float_sized
          then: float_copies
        - when: keeps_widened_tensors and not as_vendor
          then: half_copies
        - otherwise: widened_tensors
      extra_bytes: 0
    reproduces:
      - functions: [GetLgammaTmpBufferFactorSize]
        returns: [maxLiveNodeCount, extraBuffer]
    examples:
      - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 8, extra_bytes: 0}}
      - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 13, extra_bytes: 0}}
      # Derived: 13 float32 tensors, of two copies each.
      - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 26, extra_bytes: 0}}

  lgamma.size:
    about: Least and most scratch space Lgamma can use.
    include: [elementwise.size_call, elementwise.nonempty, lgamma.common, support.floats]
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113]
    uses_api_reserve: [DAV_1001, DAV_2002, DAV_2201]
    values:
      copies:
        - when: float_sized
          then: float_copies - 1 if reuse_source else float_copies
        - otherwise: half_copies
    outputs:
      min_bytes:
        by_arch:
          whole_input: max_bytes
          by_repeat: copies * REPEAT_BYTES
      max_bytes:
        by_arch:
          whole_input: prod(shape) * sizeof(float32)
          by_repeat: copies * max(prod(shape) * sizeof(dtype), REPEAT_BYTES)
    reproduces: [GetLgammaMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [11008], dtype: float32}, expect: {min_bytes: 44032, max_bytes: 44032}}
      - {arch: DAV_2201, given: {shape: [4, 16, 17, 2], dtype: float16}, expect: {min_bytes: 6656, max_bytes: 113152}}
      - {arch: DAV_1001, given: {shape: [64, 128], dtype: float32}, refused: no such kernel}
