# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  logical_and.factors:
    about: Copies of its input that LogicalAnd keeps in scratch space, which are none.
    include: [in_registers.factors, in_registers.any_dtype, support.most_dtypes_on_3510]
    reproduces: [GetLogicalAndTmpBufferFactorSize]
    examples:
      - arch: DAV_3510
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: float16}
        expect: {live_copies: 0, extra_bytes: 0}

  logical_and.size:
    about: Scratch space for LogicalAnd, which needs none.
    include: [in_registers.size, in_registers.any_dtype, support.most_dtypes_on_3510]
    reproduces: [GetLogicalAndMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [1], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [258], dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [2, 0], dtype: int8, reuse_source: true}
        refused: true

  logical_or.factors:
    about: Copies of its input that LogicalOr keeps in scratch space, which are none.
    include: [in_registers.factors, in_registers.any_dtype, support.most_dtypes_on_3510]
    reproduces: [GetLogicalOrTmpBufferFactorSize]
    examples:
      - arch: DAV_3510
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: float16}
        expect: {live_copies: 0, extra_bytes: 0}

  logical_or.size:
    about: Scratch space for LogicalOr, which needs none.
    include: [in_registers.size, in_registers.any_dtype, support.most_dtypes_on_3510]
    reproduces: [GetLogicalOrMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [3], dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [513], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [0, 35], dtype: float32}
        refused: true

  logical_xor.factors:
    about: Copies of its input that LogicalXor keeps in scratch space, which are none.
    include: [in_registers.factors, in_registers.any_dtype, support.most_dtypes_on_3510]
    reproduces: [GetLogicalXorTmpBufferFactorSize]
    examples:
      - arch: DAV_3510
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: float16}
        expect: {live_copies: 0, extra_bytes: 0}

  logical_xor.size:
    about: Scratch space for LogicalXor, which needs none.
    include: [in_registers.size, in_registers.any_dtype, support.most_dtypes_on_3510]
    reproduces: [GetLogicalXorMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [2], dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [35], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [3, 0], dtype: int64}
        refused: true

  logical_not.factors:
    about: Copies of its input that LogicalNot keeps in scratch space, which are none.
    include: [in_registers.factors, in_registers.any_dtype, support.most_dtypes_on_3510]
    reproduces: [GetLogicalNotTmpBufferFactorSize]
    examples:
      - arch: DAV_3510
        given: {dtype: float16}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}

  logical_not.size:
    about: Scratch space for LogicalNot, which needs none.
    include: [in_registers.size, in_registers.any_dtype, support.most_dtypes_on_3510]
    reproduces: [GetLogicalNotMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [32], dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [192], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [], dtype: float32}
        refused: true
