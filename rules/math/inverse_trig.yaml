# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  acos.factors:
    about: Copies of its input that Acos keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    values:
      half_copies: 6
      float_copies: 2
    reproduces:
      - functions: [GetAcosTmpBufferFactorSize]
        returns: {maxLiveNodeCount: live_copies, extraBuffer: extra_bytes}
    examples:
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 2, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 6, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: int64}
        expect: {live_copies: 6, extra_bytes: 0}
        warns: true

  acos.size:
    about: Least and most scratch space Acos can use.
    include: [elementwise.size, support.floats_with_kirins]
    values:
      copies: acos.factors(dtype=dtype).live_copies
    reproduces: [GetAcosMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [192], dtype: float16}
        expect: {min_bytes: 1536, max_bytes: 2304}
      - arch: DAV_3510
        given: {shape: [8, 1536], dtype: float32}
        expect: {min_bytes: 512, max_bytes: 98304}
      - arch: DAV_3113
        given: {shape: [7, 0], dtype: int64}
        refused: true
      - arch: DAV_2201
        given: {shape: [320], dtype: int8}
        expect: {min_bytes: 1536, max_bytes: 1920}
        warns: true

  asin.factors:
    about: Copies of its input that Asin keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    values:
      half_copies: 6
      float_copies: 2
    reproduces:
      - functions: [GetAsinTmpBufferFactorSize]
        returns: {maxLiveNodeCount: live_copies, extraBuffer: extra_bytes}
    examples:
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 2, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 6, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: int64}
        expect: {live_copies: 6, extra_bytes: 0}
        warns: true

  asin.size:
    about: Least and most scratch space Asin can use.
    include: [elementwise.size, support.floats_with_kirins]
    values:
      copies: asin.factors(dtype=dtype).live_copies
    reproduces: [GetAsinMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [768], dtype: float16}
        expect: {min_bytes: 1536, max_bytes: 9216}
      - arch: DAV_2201
        given: {shape: [8, 3072], dtype: float32}
        expect: {min_bytes: 512, max_bytes: 196608}
      - arch: DAV_2201
        given: {shape: [0], dtype: int64, reuse_source: true}
        refused: true
      - arch: DAV_2201
        given: {shape: [4, 65], dtype: int64}
        expect: {min_bytes: 1536, max_bytes: 12480}
        warns: true

  atan.factors:
    about: Copies of its input that Atan keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    values:
      half_copies: 12
      float_copies: 5
    reproduces: [GetAtanTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 12, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: float32}
        expect: {live_copies: 5, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: int8}
        expect: {live_copies: 12, extra_bytes: 0}
        warns: true

  atan.size:
    about: Least and most scratch space Atan can use.
    include: [elementwise.size, support.floats_with_kirins]
    values:
      copies: atan.factors(dtype=dtype).live_copies
    reproduces: [GetAtanMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [32], dtype: float16}
        expect: {min_bytes: 3072, max_bytes: 3072}
      - arch: DAV_3510
        given: {shape: [32], dtype: float32}
        expect: {min_bytes: 1280, max_bytes: 1280}
      - arch: DAV_3510
        given: {shape: [9, 0], dtype: int8}
        refused: true
      - arch: DAV_2201
        given: {shape: [11008], dtype: int8}
        expect: {min_bytes: 3072, max_bytes: 132096}
        warns: true
