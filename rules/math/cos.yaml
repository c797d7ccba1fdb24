# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  cos_config.archs:
    archs: [DAV_3510, DAV_5102]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]

tables:
  cos.factors:
    about: Copies of its input that Cos keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    no_kernel: [DAV_1001, DAV_3002]
    values:
      half_copies: 8
      float_copies: 3
    reproduces: [GetCosTmpBufferFactorSize]
    examples:
      - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 8, extra_bytes: 0}}
      - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 3, extra_bytes: 0}}

  cos.size:
    about: Least and most scratch space Cos can use.
    include: [elementwise.size, trig.reuse, support.floats_with_kirins]
    no_kernel: [DAV_1001, DAV_3002]
    values:
      copies_without_reuse: cos.factors(dtype=dtype).live_copies
    reproduces: [GetCosMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [8, 2304], dtype: float16}, expect: {min_bytes: 2048, max_bytes: 294912}}
      - {arch: DAV_2002, given: {shape: [4, 512], dtype: float32}, expect: {min_bytes: 768, max_bytes: 24576}}
      - {arch: DAV_3002, given: {shape: [4, 640], dtype: float16}, refused: no such kernel}

  cos_config.factors:
    about: Copies of its input that Cos keeps in scratch space, when a config chooses its algorithm.
    include: [trig.reduction_factors, trig.algorithm, cos_config.archs]
    support:
      DAV_3510: [float16, float32]
      DAV_2002, DAV_2201, DAV_3003, DAV_3113: use cos.factors
      DAV_1001, DAV_3002: none
    reproduces:
      - functions: [GetCosTmpBufferFactorSize]
        parameters:
          - algo: {type: [polynomial_approximation, radian_reduction], default: polynomial_approximation}
          - typeSize
        inputs:
          algorithm: algo
    examples:
      - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}
      - arch: DAV_3510
        as_vendor: true
        given: {dtype: float32, algorithm: radian_reduction}
        expect: {live_copies: 2, extra_bytes: 32}

  cos_config.size:
    about: Scratch space for Cos, when a config chooses its algorithm.
    include: [trig.reduction_size, check.warn_if_empty, trig.algorithm, cos_config.archs]
    support:
      DAV_3510: [float16, float32]
      DAV_2002, DAV_2201, DAV_3003, DAV_3113: use cos.size
      DAV_1001, DAV_3002: none
    reproduces:
      - functions: [GetCosMaxMinTmpSize]
        parameters:
          - algo: {type: [polynomial_approximation, radian_reduction], default: polynomial_approximation}
          - srcShape
          - typeSize
          - isReuseSource
        inputs:
          algorithm: algo
    examples:
      - {arch: DAV_3510, given: {shape: [32, 512], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
      - arch: DAV_3510
        given: {shape: [8, 32, 384], dtype: float32, algorithm: radian_reduction, reuse_source: true}
        expect: {min_bytes: 786464, max_bytes: 786464}
      - {arch: DAV_5102, given: {shape: [4, 3072], dtype: int8}, refused: takes float16 and float32 only}
