# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  logical_ands.factors:
    about: Copies of its input that LogicalAnds keeps in scratch space, which are none.
    include: [in_registers.factors, in_registers.any_dtype, support.most_dtypes_on_3510]
    reproduces: [GetLogicalAndsTmpBufferFactorSize]
    examples:
      - arch: DAV_3510
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: float16}
        expect: {live_copies: 0, extra_bytes: 0}

  logical_ands.size:
    about: Scratch space for LogicalAnds, which needs none.
    include: [in_registers.size, in_registers.any_dtype, support.most_dtypes_on_3510]
    reproduces: [GetLogicalAndsMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [96], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [9, 8], dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [2, 0], dtype: int64}
        refused: true

  logical_ors.factors:
    about: Copies of its input that LogicalOrs keeps in scratch space, which are none.
    include: [in_registers.factors, in_registers.any_dtype, support.most_dtypes_on_3510]
    reproduces: [GetLogicalOrsTmpBufferFactorSize]
    examples:
      - arch: DAV_3510
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: float16}
        expect: {live_copies: 0, extra_bytes: 0}

  logical_ors.size:
    about: Scratch space for LogicalOrs, which needs none.
    include: [in_registers.size, in_registers.any_dtype, support.most_dtypes_on_3510]
    reproduces: [GetLogicalOrsMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [32], dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [32], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [255, 0], dtype: float32, reuse_source: true}
        refused: true
