# yaml-language-server: $schema=../../schemas/rules.schema.json
alike:
  - tables:
      geglu.factors: {op: GeGLU, half: 4, float: 0, function: GetGeGLUTmpBufferFactorSize, extra: extraBuf}
      swiglu.factors: {op: SwiGLU, half: 6, float: 0, function: GetSwiGLUTmpBufferFactorSize, extra: extraBuffer}
    about: Copies of its input that $op keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    values:
      half_copies: $half
      float_copies: $float
    reproduces:
      - functions: [$function]
        returns: [maxLiveNodeCount, $extra]

  - tables:
      geglu.size: {op: GeGLU, factors: geglu.factors, function: GetGeGLUMaxMinTmpSize}
      swiglu.size: {op: SwiGLU, factors: swiglu.factors, function: GetSwiGLUMaxMinTmpSize}
    about: Least and most scratch space $op can use.
    include: [elementwise.size, support.floats_with_kirins]
    values:
      copies: $factors(dtype=dtype).live_copies
    reproduces: [$function]
    examples:
      - {arch: DAV_3510, given: {shape: [0, 1024], dtype: float16}, refused: holds no elements}

tables:
  reglu.size:
    about: Least and most scratch space ReGlu can use.
    include: [elementwise.size_call, elementwise.nonempty]
    archs:
      with_bfloat16: [DAV_2201, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
      float_only: [DAV_1001, DAV_2002, DAV_3002]
    no_kernel: [DAV_1001, DAV_3002]
    support:
      DAV_2201, DAV_3510: [float16, bfloat16, float32]
      DAV_2002, DAV_3003, DAV_3113: [float16, float32]
      DAV_1001, DAV_3002: none
    require:
      - that: not reuse_source
        message: ReGlu cannot reuse its source; leave reuse_source off
      - that: prod(shape) < pow2(32)
        message: the vendor counts elements in 32 bits, and {shape} overflows them; use a smaller shape
      - that: dtype in (float16, float32) or dtype == bfloat16 and takes_bfloat16
        message: the kernel does not take {dtype} on this architecture; cast the inputs to float16 or float32
        vendor: warns
    values:
      takes_bfloat16: {by_arch: {with_bfloat16: true, float_only: false}}
      # float32 takes one repeat, whatever its shape.
      half_copies: 6
    outputs:
      min_bytes: REPEAT_BYTES if float_sized else half_copies * REPEAT_BYTES
      max_bytes: REPEAT_BYTES if float_sized else half_copies * max(prod(shape) * sizeof(dtype), REPEAT_BYTES)
    reproduces: [GetReGluMaxMinTmpSize]
    examples:
      - {arch: DAV_2002, given: {shape: [7, 2048], dtype: float16}, expect: {min_bytes: 1536, max_bytes: 172032}}
      - {arch: DAV_2201, given: {shape: [256], dtype: float32}, expect: {min_bytes: 256, max_bytes: 256}}
      - arch: DAV_2201
        given: {shape: [156, 127], dtype: float16, reuse_source: true}
        refused: cannot reuse its source

examples:
  geglu.size:
    - {arch: DAV_2002, given: {shape: [2, 64, 4096], dtype: float16}, expect: {min_bytes: 1024, max_bytes: 4194304}}
    - {arch: DAV_2201, given: {shape: [2, 16, 59, 64], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
  swiglu.size:
    - {arch: DAV_2201, given: {shape: [8192], dtype: float16}, expect: {min_bytes: 1536, max_bytes: 98304}}
    - {arch: DAV_2002, given: {shape: [4, 768], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
