# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  log.factors:
    about: Copies of its input that Log keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    values:
      half_copies: 0
      float_copies: 0
    reproduces: [GetLogTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: int8}
        expect: {live_copies: 0, extra_bytes: 0}
        warns: true

  log.size:
    about: Scratch space for Log, which needs none.
    include: [elementwise.size_call, elementwise.floats, elementwise.no_scratch, support.floats_with_kirins]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    reproduces: [GetLogMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [769], dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_2201
        given: {shape: [2, 32], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_2201
        given: {shape: [1], dtype: int8}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: true

  log10.factors:
    about: Copies of its input that Log10 keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    values:
      half_copies: 0
      float_copies: 0
    reproduces: [GetLog10TmpBufferFactorSize]
    examples:
      - arch: DAV_3510
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 0, extra_bytes: 0}

  log10.size:
    about: Scratch space for Log10, which needs none.
    include: [elementwise.size_call, elementwise.floats, elementwise.no_scratch, support.floats_with_kirins]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    reproduces: [GetLog10MaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [31], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_2201
        given: {shape: [80], dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}

  log2.factors:
    about: Copies of its input that Log2 keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    values:
      half_copies: 2
      float_copies: 0
    reproduces: [GetLog2TmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 2, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}

  log2.size:
    about: Least and most scratch space Log2 can use.
    include: [elementwise.size_call, elementwise.floats, elementwise.nonempty, support.floats_with_kirins]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    require:
      - that: prod(shape) < pow2(32)
        message: the vendor counts elements in 32 bits, and {shape} overflows them; use a smaller shape
    values:
      # float16 is widened into one float32 tensor. Its copies share one repeat at the least.
      widens: sizeof(dtype) == sizeof(float16)
      copies: log2.factors(dtype=dtype).live_copies
    outputs:
      min_bytes: REPEAT_BYTES if widens else 0
      max_bytes: max(copies * prod(shape) * sizeof(dtype), REPEAT_BYTES) if widens else 0
    reproduces: [GetLog2MaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [3, 16], dtype: float16}
        expect: {min_bytes: 256, max_bytes: 256}
      - arch: DAV_2201
        given: {shape: [64, 22], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [32, 0], dtype: int64}
        refused: true
