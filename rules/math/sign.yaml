# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  sign.common:
    archs:
      with_int64: [DAV_3510]
      float_only: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    warn:
      - unless: dtype in (float16, float32) or (dtype == int64 and takes_int64)
        message: the kernel is not documented for {dtype} on this architecture; cast the input to float16 or float32
    values:
      takes_int64: {by_arch: {with_int64: true, float_only: false}}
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
    outputs:
      live_copies: copies
      extra_bytes: 0
    reproduces:
      - functions: [GetSignTmpBufferFactorSize]
        returns: {maxLiveNodeCount: live_copies, extraBuffer: extra_bytes}
    examples:
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 3, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 3, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: int64}
        expect: {live_copies: 3, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: int64}
        expect: {live_copies: 3, extra_bytes: 0}
        warns: true

  sign.size:
    about: Least and most scratch space Sign can use.
    include: [elementwise.size_call, elementwise.copies, sign.common, sign.support]
    uses_api_reserve: true
    require:
      # The vendor takes the shape [] for one element here.
      - that: prod(shape) > 0
        message: the shape {shape} holds no elements; give each axis a length of 1 or more
    reproduces: [GetSignMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [3, 64], dtype: float16}
        expect: {min_bytes: 768, max_bytes: 1152}
      - arch: DAV_2201
        given: {shape: [64, 47], dtype: float32}
        expect: {min_bytes: 768, max_bytes: 36096}
      - arch: DAV_2201
        given: {shape: [31], dtype: int64, reuse_source: true}
        expect: {min_bytes: 768, max_bytes: 768}
        warns: true
      - arch: DAV_2201
        given: {shape: [128, 0], dtype: int64, reuse_source: true}
        refused: true
      - arch: DAV_2201
        given: {shape: [32, 1], dtype: int8}
        expect: {min_bytes: 768, max_bytes: 768}
        warns: true
