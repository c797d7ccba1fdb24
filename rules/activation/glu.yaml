# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  geglu.factors:
    about: Copies of its input that GeGLU keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    values:
      half_copies: 4
      float_copies: 0
    reproduces: [GetGeGLUTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 4, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: int8}
        expect: {live_copies: 4, extra_bytes: 0}
        warns: true

  geglu.size:
    about: Least and most scratch space GeGLU can use.
    include: [elementwise.size, support.floats_with_kirins]
    values:
      copies: geglu.factors(dtype=dtype).live_copies
    reproduces: [GetGeGLUMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [16], dtype: float16, reuse_source: true}
        expect: {min_bytes: 1024, max_bytes: 1024}
      - arch: DAV_2201
        given: {shape: [1, 64, 1], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [17, 0], dtype: int64}
        refused: true
      - arch: DAV_2201
        given: {shape: [9], dtype: int64}
        expect: {min_bytes: 1024, max_bytes: 1024}
        warns: true

  swiglu.factors:
    about: Copies of its input that SwiGLU keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    values:
      half_copies: 6
      float_copies: 0
    reproduces:
      - functions: [GetSwiGLUTmpBufferFactorSize]
        returns: {maxLiveNodeCount: live_copies, extraBuffer: extra_bytes}
    examples:
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 6, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: int8}
        expect: {live_copies: 6, extra_bytes: 0}
        warns: true

  swiglu.size:
    about: Least and most scratch space SwiGLU can use.
    include: [elementwise.size, support.floats_with_kirins]
    values:
      copies: swiglu.factors(dtype=dtype).live_copies
    reproduces: [GetSwiGLUMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [41], dtype: float16}
        expect: {min_bytes: 1536, max_bytes: 1536}
      - arch: DAV_3510
        given: {shape: [32], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_2201
        given: {shape: [], dtype: float32, reuse_source: true}
        refused: true
      - arch: DAV_3113
        given: {shape: [640], dtype: int8}
        expect: {min_bytes: 1536, max_bytes: 3840}
        warns: true

  reglu.size:
    about: Least and most scratch space ReGlu can use.
    include: [elementwise.size_call, elementwise.nonempty]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    support:
      DAV_2201, DAV_3510: [float16, bfloat16, float32]
      DAV_2002, DAV_3003, DAV_3113: [float16, float32]
      DAV_1001, DAV_3002: none
    require:
      - that: not reuse_source
        message: ReGlu cannot reuse its source; leave reuse_source off
      - that: prod(shape) < pow2(32)
        message: the vendor counts elements in 32 bits, and {shape} overflows them; use a smaller shape
    warn:
      - unless: dtype in (float16, bfloat16, float32)
        message: the kernel is documented for float16, bfloat16 and float32 only, not {dtype}; cast the inputs
        fallback: true
    values:
      # float32 takes one repeat, whatever its shape.
      half_copies: 6
    outputs:
      min_bytes: REPEAT_BYTES if float_sized else half_copies * REPEAT_BYTES
      max_bytes: REPEAT_BYTES if float_sized else half_copies * max(prod(shape) * sizeof(dtype), REPEAT_BYTES)
    reproduces: [GetReGluMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [256], dtype: float32}
        expect: {min_bytes: 256, max_bytes: 256}
      - arch: DAV_2201
        given: {shape: [28, 35], dtype: float16}
        expect: {min_bytes: 1536, max_bytes: 11760}
      - arch: DAV_3510
        given: {shape: [0], dtype: int64, reuse_source: true}
        refused: true
      - arch: DAV_3510
        given: {shape: [129], dtype: float32, reuse_source: true}
        refused: true
      - arch: DAV_2002
        given: {shape: [320], dtype: int64}
        expect: {min_bytes: 1536, max_bytes: 15360}
        warns: true
