# yaml-language-server: $schema=../../schemas/rules.schema.json
alike:
  - tables:
      bitwise_and.factors: {op: BitwiseAnd, function: GetBitwiseAndTmpBufferFactorSize}
      bitwise_or.factors: {op: BitwiseOr, function: GetBitwiseOrTmpBufferFactorSize}
      bitwise_not.factors: {op: BitwiseNot, function: GetBitwiseNotTmpBufferFactorSize}
    about: Copies of its input that $op keeps in scratch space, which are none.
    include: [bitwise.factors, support.integers_on_3510]
    reproduces: [$function]
    examples:
      - {arch: DAV_3510, given: {dtype: int32}, expect: {live_copies: 0, extra_bytes: 0}}

  - tables:
      bitwise_and.size: {op: BitwiseAnd, function: GetBitwiseAndMaxMinTmpSize}
      bitwise_or.size: {op: BitwiseOr, function: GetBitwiseOrMaxMinTmpSize}
      bitwise_not.size: {op: BitwiseNot, function: GetBitwiseNotMaxMinTmpSize}
    about: Scratch space for $op, which needs none.
    include: [bitwise.size, support.integers_on_3510]
    reproduces: [$function]
    examples:
      # Derived: the vendor answers 0 for every shape.
      - {arch: DAV_3510, given: {shape: [8, 1024], dtype: int32}, expect: {min_bytes: 0, max_bytes: 0}}
      - {arch: DAV_3510, given: {shape: [0, 1024], dtype: int32}, refused: holds no elements}

tables:
  bitwise_xor.factors:
    about: Copies of its input that BitwiseXor keeps in scratch space, which are none.
    include: [bitwise.factors]
    support:
      DAV_3510: [int8, uint8, int16, uint16, int32, uint32, int64, uint64]
      DAV_2002, DAV_2201, DAV_3002: use xor.factors
      DAV_1001: none
    reproduces: [GetBitwiseXorTmpBufferFactorSize]
    examples:
      - {arch: DAV_3510, given: {dtype: int16}, expect: {live_copies: 0, extra_bytes: 0}}

  bitwise_xor.size:
    about: Scratch space for BitwiseXor, which needs none.
    include: [bitwise.size]
    support:
      DAV_3510: [int8, uint8, int16, uint16, int32, uint32, int64, uint64]
      DAV_2002, DAV_2201, DAV_3002: use xor.size
      DAV_1001: none
    reproduces: [GetBitwiseXorMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [16384], dtype: int16}, expect: {min_bytes: 0, max_bytes: 0}}
      # Derived: the vendor answers 0 for every element size.
      - {arch: DAV_3510, given: {shape: [8, 1024], dtype: float16}, refused: takes integers of 8 to 64 bits only}
      # Derived: the vendor has this function for DAV_3510 only.
      - {arch: DAV_2201, given: {shape: [8, 1024], dtype: int16}, refused: is not supported on DAV_2201}
