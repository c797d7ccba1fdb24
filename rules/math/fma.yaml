# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  fma.factors:
    about: Copies of its input that Fma keeps in scratch space, which are none.
    include: [in_registers.factors, in_registers.floats, support.floats_on_3510]
    reproduces: [GetFmaTmpBufferFactorSize]
    examples:
      - arch: DAV_3510
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: float16}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: int64}
        expect: {live_copies: 0, extra_bytes: 0}
        warns: true

  fma.size:
    about: Scratch space for Fma, which needs none.
    include: [in_registers.size, in_registers.floats, support.floats_on_3510]
    reproduces: [GetFmaMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [64], dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [8, 8], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [0], dtype: int64, reuse_source: true}
        refused: true
      - arch: DAV_3510
        given: {shape: [1, 64], dtype: int64}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: true
