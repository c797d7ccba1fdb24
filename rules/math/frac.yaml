# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  frac.factors:
    about: Copies of its input that Frac keeps in scratch space.
    include: [elementwise.factors, support.floats]
    values:
      half_copies: 4
      float_copies: 0
    reproduces: [GetFracTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 4, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: int8}
        expect: {live_copies: 4, extra_bytes: 0}
        warns: true

  frac.size:
    about: Least and most scratch space Frac can use.
    include: [elementwise.size, support.floats]
    values:
      copies: frac.factors(dtype=dtype).live_copies
    reproduces: [GetFracMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [128], dtype: float16}
        expect: {min_bytes: 1024, max_bytes: 1024}
      - arch: DAV_2201
        given: {shape: [8], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [0], dtype: float32, reuse_source: true}
        refused: true
      - arch: DAV_3510
        given: {shape: [33, 1], dtype: int8, reuse_source: true}
        expect: {min_bytes: 1024, max_bytes: 1024}
        warns: true
