# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  sign.common:
    include: [kernel.of_3510_with_kirins]
    archs:
      with_int64: [DAV_3510]
      float_only: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    require:
      - that: dtype in (float16, float32) or (dtype == int64 and takes_int64)
        message: the kernel does not take {dtype} on this architecture; cast the input to float16 or float32
        vendor: warns
    values:
      takes_int64: builds_3510_kernel
      copies: 3

  sign.support:
    support:
      DAV_3510: [float16, float32, int64]
      DAV_2002, DAV_2201, DAV_3003, DAV_3113: [float16, float32]
      DAV_1001, DAV_3002: none

tables:
  sign.factors:
    about: Copies of its input that Sign keeps in scratch space.
    include: [elementwise.factors_call, sign.common, sign.support]
    no_kernel: [DAV_1001, DAV_3002]
    outputs:
      live_copies: copies
      extra_bytes: 0
    reproduces:
      - functions: [GetSignTmpBufferFactorSize]
        returns: [maxLiveNodeCount, extraBuffer]
    examples:
      - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 3, extra_bytes: 0}}

  sign.size:
    about: Least and most scratch space Sign can use.
    no_kernel: [DAV_1001, DAV_3002]
    # The vendor takes the shape [] for one element here.
    include: [elementwise.size_call, elementwise.copies, sign.common, sign.support, check.has_elements]
    uses_api_reserve: [DAV_1001, DAV_2002, DAV_2201]
    reproduces: [GetSignMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [32, 32], dtype: float16}, expect: {min_bytes: 768, max_bytes: 6144}}
      - {arch: DAV_3003, given: {shape: [4, 1024], dtype: float32}, expect: {min_bytes: 768, max_bytes: 49152}}
      - {arch: DAV_1001, given: {shape: [768], dtype: float32}, refused: no such kernel}
