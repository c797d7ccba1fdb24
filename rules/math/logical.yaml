# yaml-language-server: $schema=../../schemas/rules.schema.json
alike:
  - tables:
      logical_and.factors: {op: LogicalAnd, function: GetLogicalAndTmpBufferFactorSize}
      logical_ands.factors: {op: LogicalAnds, function: GetLogicalAndsTmpBufferFactorSize}
      logical_or.factors: {op: LogicalOr, function: GetLogicalOrTmpBufferFactorSize}
      logical_ors.factors: {op: LogicalOrs, function: GetLogicalOrsTmpBufferFactorSize}
      logical_xor.factors: {op: LogicalXor, function: GetLogicalXorTmpBufferFactorSize}
      logical_not.factors: {op: LogicalNot, function: GetLogicalNotTmpBufferFactorSize}
      where.factors: {op: Where, function: GetWhereTmpBufferFactorSize}
    about: Copies of its input that $op keeps in scratch space, which are none.
    include: [in_registers.factors, in_registers.any_dtype, support.most_dtypes_on_3510]
    reproduces: [$function]
    examples:
      - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}

  - tables:
      logical_and.size: {op: LogicalAnd, function: GetLogicalAndMaxMinTmpSize}
      logical_ands.size: {op: LogicalAnds, function: GetLogicalAndsMaxMinTmpSize}
      logical_or.size: {op: LogicalOr, function: GetLogicalOrMaxMinTmpSize}
      logical_ors.size: {op: LogicalOrs, function: GetLogicalOrsMaxMinTmpSize}
      logical_xor.size: {op: LogicalXor, function: GetLogicalXorMaxMinTmpSize}
      logical_not.size: {op: LogicalNot, function: GetLogicalNotMaxMinTmpSize}
      where.size: {op: Where, function: GetWhereMaxMinTmpSize}
    about: Scratch space for $op, which needs none.
    include: [in_registers.size, in_registers.any_dtype, support.most_dtypes_on_3510]
    reproduces: [$function]
    examples:
      # Derived: the vendor answers 0 for every shape.
      - {arch: DAV_3510, given: {shape: [8, 1024], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
      - {arch: DAV_3510, given: {shape: [0, 1024], dtype: float16}, refused: holds no elements}
