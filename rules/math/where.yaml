# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  where.factors:
    about: Copies of its input that Where keeps in scratch space, which are none.
    include: [in_registers.factors, in_registers.any_dtype, support.most_dtypes_on_3510]
    reproduces: [GetWhereTmpBufferFactorSize]
    examples:
      - arch: DAV_3510
        given: {dtype: float16}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}

  where.size:
    about: Scratch space for Where, which needs none.
    include: [in_registers.size, in_registers.any_dtype, support.most_dtypes_on_3510]
    reproduces: [GetWhereMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [16], dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [16], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [], dtype: float16}
        refused: true
