# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  floor.support:
    support:
      DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510: [float16, float32]
      DAV_1001: none

tables:
  floor.factors:
    about: Copies of its input that Floor keeps in scratch space.
    include: [elementwise.factors, floor.support]
    no_kernel: [DAV_1001]
    values:
      half_copies: 2
      float_copies: 0
    reproduces: [GetFloorTmpBufferFactorSize]
    examples:
      - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 2, extra_bytes: 0}}
      - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}

  floor.size:
    about: Least and most scratch space Floor can use.
    include: [elementwise.size, floor.support]
    no_kernel: [DAV_1001]
    values:
      copies: floor.factors(dtype=dtype).live_copies
    reproduces: [GetFloorMaxMinTmpSize]
    examples:
      - {arch: DAV_2201, given: {shape: [16, 4096], dtype: float16}, expect: {min_bytes: 512, max_bytes: 262144}}
      - {arch: DAV_2201, given: {shape: [2, 128], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
      - {arch: DAV_2201, given: {shape: [24, 1024], dtype: int8}, refused: takes float16 and float32 only}
