# yaml-language-server: $schema=../../schemas/rules.schema.json
# Operators of the newest architectures that work wholly in vector registers, and so need no scratch space.
parts:
  in_registers.size:
    include: [elementwise.size_call, elementwise.nonempty, elementwise.no_scratch]

  in_registers.factors:
    include: [elementwise.dtype, elementwise.no_copies]
    signature:
      parameters: [typeSize]
      returns: [maxLivedNodeCount, extraBuf]

  in_registers.floats:
    include: [elementwise.floats]
    archs: [DAV_3510, DAV_5102]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]

  in_registers.any_dtype:
    archs: [DAV_3510]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    require:
      - that: dtype in (bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32)
        message: >-
          the kernel takes bool, integers of 8 to 64 bits, float16, bfloat16 and float32, not {dtype}; cast the input
        vendor: warns

alike:
  - tables:
      fma.factors: {op: Fma, function: GetFmaTmpBufferFactorSize}
      is_inf.factors: {op: IsInf, function: GetIsInfTmpBufferFactorSize}
      is_nan.factors: {op: IsNan, function: GetIsNanTmpBufferFactorSize}
    about: Copies of its input that $op keeps in scratch space, which are none.
    include: [in_registers.factors, in_registers.floats, support.floats_on_3510]
    reproduces: [$function]
    examples:
      - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}

  - tables:
      fma.size: {op: Fma, function: GetFmaMaxMinTmpSize}
      is_inf.size: {op: IsInf, function: GetIsInfMaxMinTmpSize}
      is_nan.size: {op: IsNan, function: GetIsNanMaxMinTmpSize}
    about: Scratch space for $op, which needs none.
    include: [in_registers.size, in_registers.floats, support.floats_on_3510]
    reproduces: [$function]
    examples:
      # Derived: the vendor answers 0 for every shape.
      - {arch: DAV_3510, given: {shape: [8, 1024], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
      - {arch: DAV_3510, given: {shape: [0, 1024], dtype: float16}, refused: holds no elements}
