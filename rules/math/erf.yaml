# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  erf.factors:
    about: Copies of its input that Erf keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    values:
      half_copies: 8
      float_copies: 3
    reproduces:
      - functions: [GetErfTmpBufferFactorSize]
        returns: {maxLiveNodeCount: live_copies, extraBuffer: extra_bytes}
    examples:
      - arch: DAV_3510
        given: {dtype: float32}
        expect: {live_copies: 3, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 8, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: int8}
        expect: {live_copies: 8, extra_bytes: 0}
        warns: true

  erf.size:
    about: Least and most scratch space Erf can use.
    include: [elementwise.size, support.floats_with_kirins]
    values:
      copies: erf.factors(dtype=dtype).live_copies
    reproduces: [GetErfMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [15], dtype: float32}
        expect: {min_bytes: 768, max_bytes: 768}
      - arch: DAV_2201
        given: {shape: [64, 1], dtype: float16}
        expect: {min_bytes: 2048, max_bytes: 2048}
      - arch: DAV_3510
        given: {shape: [], dtype: int8, reuse_source: true}
        refused: true
      - arch: DAV_3510
        given: {shape: [5], dtype: int64, reuse_source: true}
        expect: {min_bytes: 2048, max_bytes: 2048}
        warns: true

  erfc.factors:
    about: Copies of its input that Erfc keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    values:
      half_copies: 16
      float_copies: 7
    reproduces: [GetErfcTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 16, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 7, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: int8}
        expect: {live_copies: 16, extra_bytes: 0}
        warns: true

  erfc.size:
    about: Least and most scratch space Erfc can use.
    include: [elementwise.size, support.floats_with_kirins]
    values:
      copies: erfc.factors(dtype=dtype).live_copies
    reproduces: [GetErfcMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [15], dtype: float32}
        expect: {min_bytes: 1792, max_bytes: 1792}
      - arch: DAV_2201
        given: {shape: [384, 72], dtype: float16}
        expect: {min_bytes: 4096, max_bytes: 884736}
      - arch: DAV_5102
        given: {shape: [], dtype: float16}
        refused: true
      - arch: DAV_2201
        given: {shape: [24, 28], dtype: int8, reuse_source: true}
        expect: {min_bytes: 4096, max_bytes: 10752}
        warns: true
