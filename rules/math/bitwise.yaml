# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  bitwise_and.factors:
    about: Copies of its input that BitwiseAnd keeps in scratch space, which are none.
    include: [bitwise.factors, support.integers_on_3510]
    reproduces: [GetBitwiseAndTmpBufferFactorSize]
    examples:
      - arch: DAV_3510
        given: {dtype: int16}
        expect: {live_copies: 0, extra_bytes: 0}

  bitwise_and.size:
    about: Scratch space for BitwiseAnd, which needs none.
    include: [bitwise.size, support.integers_on_3510]
    reproduces: [GetBitwiseAndMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [8], dtype: int64}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [], dtype: int16, reuse_source: true}
        refused: true

  bitwise_or.factors:
    about: Copies of its input that BitwiseOr keeps in scratch space, which are none.
    include: [bitwise.factors, support.integers_on_3510]
    reproduces: [GetBitwiseOrTmpBufferFactorSize]
    examples:
      - arch: DAV_3510
        given: {dtype: int8}
        expect: {live_copies: 0, extra_bytes: 0}

  bitwise_or.size:
    about: Scratch space for BitwiseOr, which needs none.
    include: [bitwise.size, support.integers_on_3510]
    reproduces: [GetBitwiseOrMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [65], dtype: int8}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [0], dtype: int8}
        refused: true

  bitwise_xor.factors:
    about: Copies of its input that BitwiseXor keeps in scratch space, which are none.
    include: [bitwise.factors]
    support:
      DAV_3510: [int8, uint8, int16, uint16, int32, uint32, int64, uint64]
      DAV_2002, DAV_2201, DAV_3002: use xor.factors
      DAV_1001: none
    reproduces: [GetBitwiseXorTmpBufferFactorSize]
    examples:
      - arch: DAV_3510
        given: {dtype: int8}
        expect: {live_copies: 0, extra_bytes: 0}

  bitwise_xor.size:
    about: Scratch space for BitwiseXor, which needs none.
    include: [bitwise.size]
    support:
      DAV_3510: [int8, uint8, int16, uint16, int32, uint32, int64, uint64]
      DAV_2002, DAV_2201, DAV_3002: use xor.size
      DAV_1001: none
    reproduces: [GetBitwiseXorMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [72], dtype: int8}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [0], dtype: int32}
        refused: true

  bitwise_not.factors:
    about: Copies of its input that BitwiseNot keeps in scratch space, which are none.
    include: [bitwise.factors, support.integers_on_3510]
    reproduces: [GetBitwiseNotTmpBufferFactorSize]
    examples:
      - arch: DAV_3510
        given: {dtype: int16}
        expect: {live_copies: 0, extra_bytes: 0}

  bitwise_not.size:
    about: Scratch space for BitwiseNot, which needs none.
    include: [bitwise.size, support.integers_on_3510]
    reproduces: [GetBitwiseNotMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [9], dtype: int32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [], dtype: int32}
        refused: true
