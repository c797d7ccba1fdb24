# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  floor.support:
    support:
      DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510: [float16, float32]
      DAV_1001: none

tables:
  ceil.factors:
    about: Copies of its input that Ceil keeps in scratch space.
    include: [elementwise.factors, support.floats]
    values:
      half_copies: 2
      float_copies: 1
    reproduces: [GetCeilTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 1, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 2, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: int8}
        expect: {live_copies: 2, extra_bytes: 0}
        warns: true

  ceil.size:
    about: Least and most scratch space Ceil can use.
    include: [elementwise.size, support.floats]
    values:
      copies: ceil.factors(dtype=dtype).live_copies
    reproduces: [GetCeilMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [14], dtype: float16}
        expect: {min_bytes: 512, max_bytes: 512}
      - arch: DAV_2201
        given: {shape: [15], dtype: float32}
        expect: {min_bytes: 256, max_bytes: 256}
      - arch: DAV_3510
        given: {shape: [1, 0], dtype: int64, reuse_source: true}
        refused: true
      - arch: DAV_3510
        given: {shape: [26], dtype: int8}
        expect: {min_bytes: 512, max_bytes: 512}
        warns: true

  floor.factors:
    about: Copies of its input that Floor keeps in scratch space.
    include: [elementwise.factors, floor.support]
    values:
      half_copies: 2
      float_copies: 0
    reproduces: [GetFloorTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 2, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: int64}
        expect: {live_copies: 2, extra_bytes: 0}
        warns: true

  floor.size:
    about: Least and most scratch space Floor can use.
    include: [elementwise.size, floor.support]
    values:
      copies: floor.factors(dtype=dtype).live_copies
    reproduces: [GetFloorMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [6], dtype: float16}
        expect: {min_bytes: 512, max_bytes: 512}
      - arch: DAV_2201
        given: {shape: [2, 128], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_1001
        given: {shape: [0], dtype: float16}
        refused: true
      - arch: DAV_3510
        given: {shape: [1], dtype: int8}
        expect: {min_bytes: 512, max_bytes: 512}
        warns: true

  trunc.factors:
    about: Copies of its input that Trunc keeps in scratch space.
    include: [elementwise.factors, support.floats]
    values:
      half_copies: 2
      float_copies: 1
    reproduces: [GetTruncTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 1, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 2, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: int8}
        expect: {live_copies: 2, extra_bytes: 0}
        warns: true

  trunc.size:
    about: Least and most scratch space Trunc can use.
    include: [elementwise.size, support.floats]
    values:
      copies: trunc.factors(dtype=dtype).live_copies
    reproduces: [GetTruncMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [16, 2], dtype: float16}
        expect: {min_bytes: 512, max_bytes: 512}
      - arch: DAV_3510
        given: {shape: [2, 127], dtype: float32}
        expect: {min_bytes: 256, max_bytes: 1016}
      - arch: DAV_3510
        given: {shape: [128, 0], dtype: float16, reuse_source: true}
        refused: true
      - arch: DAV_3510
        given: {shape: [2, 17], dtype: int8}
        expect: {min_bytes: 512, max_bytes: 512}
        warns: true
