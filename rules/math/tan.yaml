# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  tan.factors:
    about: Copies of its input that Tan keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    values:
      half_copies: 10
      float_copies: 4
    reproduces: [GetTanTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 10, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 4, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: int64}
        expect: {live_copies: 10, extra_bytes: 0}
        warns: true

  tan.size:
    about: Least and most scratch space Tan can use.
    include: [elementwise.size, support.floats_with_kirins]
    values:
      copies: tan.factors(dtype=dtype).live_copies
    reproduces: [GetTanMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [7], dtype: float32}
        expect: {min_bytes: 1024, max_bytes: 1024}
      - arch: DAV_3510
        given: {shape: [512], dtype: float16}
        expect: {min_bytes: 2560, max_bytes: 10240}
      - arch: DAV_3002
        given: {shape: [8, 0], dtype: float16}
        refused: true
      - arch: DAV_3510
        given: {shape: [3, 7], dtype: int64}
        expect: {min_bytes: 2560, max_bytes: 2560}
        warns: true
