# yaml-language-server: $schema=../../schemas/rules.schema.json
alike:
  - tables:
      log.factors: {op: Log, half: 0, float: 0, function: GetLogTmpBufferFactorSize}
      log10.factors: {op: Log10, half: 0, float: 0, function: GetLog10TmpBufferFactorSize}
      log2.factors: {op: Log2, half: 2, float: 0, function: GetLog2TmpBufferFactorSize}
    about: Copies of its input that $op keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    no_kernel: [DAV_1001, DAV_3002]
    values:
      half_copies: $half
      float_copies: $float
    reproduces: [$function]

  - tables:
      log.size: {op: Log, function: GetLogMaxMinTmpSize}
      log10.size: {op: Log10, function: GetLog10MaxMinTmpSize}
    about: Scratch space for $op, which needs none.
    include: [elementwise.size_call, elementwise.floats, elementwise.no_scratch, check.warn_if_empty,
      support.floats_with_kirins]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    no_kernel: [DAV_1001, DAV_3002]
    reproduces: [$function]
    examples:
      # Derived: the vendor answers 0 for every shape.
      - {arch: DAV_2201, given: {shape: [8, 1024], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
      - {arch: DAV_1001, given: {shape: [8, 1024], dtype: float16}, refused: no such kernel}

tables:
  log2.size:
    about: Least and most scratch space Log2 can use.
    include: [elementwise.size_call, elementwise.floats, elementwise.nonempty, support.floats_with_kirins,
      check.count_in_32_bits]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    no_kernel: [DAV_1001, DAV_3002]
    values:
      # float16 is widened into one float32 tensor. Its copies share one repeat at the least.
      widens: sizeof(dtype) == sizeof(float16)
      copies: log2.factors(dtype=dtype).live_copies
    outputs:
      min_bytes: REPEAT_BYTES if widens else 0
      max_bytes: max(copies * prod(shape) * sizeof(dtype), REPEAT_BYTES) if widens else 0
    reproduces: [GetLog2MaxMinTmpSize]
    examples:
      - {arch: DAV_2201, given: {shape: [1024], dtype: float16}, expect: {min_bytes: 256, max_bytes: 4096}}
      - arch: DAV_2201
        given: {shape: [4, 512], dtype: float32, reuse_source: true}
        expect: {min_bytes: 0, max_bytes: 0}
      - {arch: DAV_3002, given: {shape: [2048], dtype: float16}, refused: no such kernel}
