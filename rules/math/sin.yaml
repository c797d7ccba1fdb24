# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  sin_config.archs:
    archs: [DAV_3003, DAV_3510, DAV_5102]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3113]

tables:
  sin.factors:
    about: Copies of its input that Sin keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    no_kernel: [DAV_1001, DAV_3002]
    values:
      half_copies: 8
      float_copies: 3
    reproduces: [GetSinTmpBufferFactorSize]
    examples:
      - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 8, extra_bytes: 0}}
      - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 3, extra_bytes: 0}}

  sin.size:
    about: Least and most scratch space Sin can use.
    no_kernel: [DAV_1001, DAV_3002]
    # The vendor takes the shape [] for one element here.
    include: [elementwise.size_call, elementwise.floats, elementwise.copies, trig.reuse, support.floats_with_kirins,
      check.has_elements]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    values:
      copies_without_reuse: sin.factors(dtype=dtype).live_copies
    reproduces: [GetSinMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [8192], dtype: float16}, expect: {min_bytes: 2048, max_bytes: 131072}}
      - {arch: DAV_2002, given: {shape: [32, 128], dtype: float32}, expect: {min_bytes: 768, max_bytes: 49152}}
      - {arch: DAV_1001, given: {shape: [48, 128], dtype: float32}, refused: no such kernel}

  sin_config.factors:
    about: Copies of its input that Sin keeps in scratch space, when a config chooses its algorithm.
    include: [trig.reduction_factors, trig.algorithm, sin_config.archs]
    support:
      DAV_3510: [float16, float32]
      DAV_2002, DAV_2201, DAV_3003, DAV_3113: use sin.factors
      DAV_1001, DAV_3002: none
    reproduces:
      - functions: [GetSinTmpBufferFactorSize]
        parameters:
          - algo: {type: [polynomial_approximation, radian_reduction], default: polynomial_approximation}
          - typeSize
        inputs:
          algorithm: algo
    examples:
      - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}
      - arch: DAV_3510
        as_vendor: true
        given: {dtype: float32, algorithm: radian_reduction}
        expect: {live_copies: 2, extra_bytes: 32}

  sin_config.size:
    about: Scratch space for Sin, when a config chooses its algorithm.
    include: [trig.reduction_size, check.warn_if_empty, trig.algorithm, sin_config.archs]
    support:
      DAV_3510: [float16, float32]
      DAV_2002, DAV_2201, DAV_3003, DAV_3113: use sin.size
      DAV_1001, DAV_3002: none
    reproduces:
      - functions: [GetSinMaxMinTmpSize]
        parameters:
          - algo: {type: [polynomial_approximation, radian_reduction], default: polynomial_approximation}
          - srcShape
          - typeSize
          - isReuseSource
        inputs:
          algorithm: algo
    examples:
      - arch: DAV_3510
        given: {shape: [320, 128], dtype: float16, algorithm: radian_reduction, reuse_source: true}
        expect: {min_bytes: 327712, max_bytes: 327712}
      - arch: DAV_5102
        given: {shape: [64, 64], dtype: float32, algorithm: radian_reduction}
        expect: {min_bytes: 32800, max_bytes: 32800}
      - arch: DAV_3003
        given: {shape: [5, 1, 1024], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: use sin.size there
