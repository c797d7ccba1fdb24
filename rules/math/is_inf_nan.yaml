# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  is_inf.factors:
    about: Copies of its input that IsInf keeps in scratch space, which are none.
    include: [in_registers.factors, in_registers.floats, support.floats_on_3510]
    reproduces: [GetIsInfTmpBufferFactorSize]
    examples:
      - arch: DAV_3510
        given: {dtype: float16}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: int64}
        expect: {live_copies: 0, extra_bytes: 0}
        warns: true

  is_inf.size:
    about: Scratch space for IsInf, which needs none.
    include: [in_registers.size, in_registers.floats, support.floats_on_3510]
    reproduces: [GetIsInfMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [63], dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [511], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [0], dtype: int64}
        refused: true
      - arch: DAV_3510
        given: {shape: [1], dtype: int8}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: true

  is_nan.factors:
    about: Copies of its input that IsNan keeps in scratch space, which are none.
    include: [in_registers.factors, in_registers.floats, support.floats_on_3510]
    reproduces: [GetIsNanTmpBufferFactorSize]
    examples:
      - arch: DAV_3510
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: float16}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: int8}
        expect: {live_copies: 0, extra_bytes: 0}
        warns: true

  is_nan.size:
    about: Scratch space for IsNan, which needs none.
    include: [in_registers.size, in_registers.floats, support.floats_on_3510]
    reproduces: [GetIsNanMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [1], dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [56], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [257, 0], dtype: float16, reuse_source: true}
        refused: true
      - arch: DAV_3510
        given: {shape: [50131], dtype: int8}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: true
