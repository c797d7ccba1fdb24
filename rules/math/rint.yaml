# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  rint.factors:
    about: Copies of its input that Rint keeps in scratch space, which are none.
    include: [in_registers.factors, in_registers.floats]
    support:
      DAV_3510: [float16, float32]
      DAV_2002, DAV_2201: use round.factors
      DAV_1001, DAV_3002: none
    reproduces: [GetRintTmpBufferFactorSize]
    examples:
      - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}

  rint.size:
    about: Scratch space for Rint, which needs none.
    include: [in_registers.size, in_registers.floats]
    support:
      DAV_3510: [float16, float32]
      DAV_2002, DAV_2201: use round.size
      DAV_1001, DAV_3002: none
    reproduces: [GetRintMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [16384], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
      - {arch: DAV_5102, given: {shape: [512], dtype: int64}, refused: takes float16 and float32 only}
