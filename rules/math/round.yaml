# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  round.archs:
    archs: [DAV_2002, DAV_2201]
    # The vendor leaves its outputs unwritten on these.
    unsupported: [DAV_1001, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]

tables:
  round.factors:
    about: Copies of its input that Round keeps in scratch space.
    include: [elementwise.factors_call, elementwise.floats, round.archs, support.floats]
    values:
      half_copies: {by_arch: {DAV_2002: 2, DAV_2201: 1}}
      float_copies: {by_arch: {DAV_2002: 1, DAV_2201: 0}}
    outputs:
      live_copies: float_copies if float_sized else half_copies
      extra_bytes: 0
    reproduces: [GetRoundTmpBufferFactorSize]
    examples:
      - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 1, extra_bytes: 0}}
      - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}

  round.size:
    about: Least and most scratch space Round can use.
    include: [elementwise.size_call, elementwise.floats, elementwise.nonempty, elementwise.copies, round.archs,
      support.floats]
    values:
      copies: round.factors(dtype=dtype).live_copies
    reproduces: [GetRoundMaxMinTmpSize]
    examples:
      - {arch: DAV_2002, given: {shape: [2, 1024], dtype: float16}, expect: {min_bytes: 512, max_bytes: 8192}}
      - {arch: DAV_2201, given: {shape: [35, 1280], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
      - {arch: DAV_2201, given: {shape: [11008], dtype: int64}, refused: takes float16 and float32 only}
