# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  cos_config.archs:
    archs: [DAV_3510, DAV_5102]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]

tables:
  cos.factors:
    about: Copies of its input that Cos keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    values:
      half_copies: 8
      float_copies: 3
    reproduces: [GetCosTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 3, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 8, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: int8}
        expect: {live_copies: 8, extra_bytes: 0}
        warns: true

  cos.size:
    about: Least and most scratch space Cos can use.
    include: [elementwise.size, trig.reuse, support.floats_with_kirins]
    values:
      copies_without_reuse: cos.factors(dtype=dtype).live_copies
    reproduces: [GetCosMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [2, 17], dtype: float32}
        expect: {min_bytes: 768, max_bytes: 768}
      - arch: DAV_3510
        given: {shape: [8, 2304], dtype: float16}
        expect: {min_bytes: 2048, max_bytes: 294912}
      - arch: DAV_3510
        given: {shape: [2, 9], dtype: int8, reuse_source: true}
        refused: true
      - arch: DAV_1001
        given: {shape: [0, 8191], dtype: float32}
        refused: true
      - arch: DAV_2201
        given: {shape: [24], dtype: int8}
        expect: {min_bytes: 2048, max_bytes: 2048}
        warns: true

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
          algo: {type: [polynomial_approximation, radian_reduction], default: polynomial_approximation}
          typeSize: int
        inputs:
          algorithm: algo
          dtype: dtype_of_size(typeSize)
    examples:
      - arch: DAV_3510
        given: {algorithm: radian_reduction, dtype: float32}
        expect: {live_copies: 2, extra_bytes: 32}
      - arch: DAV_3510
        given: {dtype: float16}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_3510
        given: {algorithm: radian_reduction, dtype: int64}
        expect: {live_copies: 4, extra_bytes: 0}
        warns: true

  cos_config.size:
    about: Scratch space for Cos, when a config chooses its algorithm.
    include: [trig.reduction_size, trig.algorithm, cos_config.archs]
    support:
      DAV_3510: [float16, float32]
      DAV_2002, DAV_2201, DAV_3003, DAV_3113: use cos.size
      DAV_1001, DAV_3002: none
    reproduces:
      - functions: [GetCosMaxMinTmpSize]
        parameters:
          algo: {type: [polynomial_approximation, radian_reduction], default: polynomial_approximation}
          srcShape: shape
          typeSize: int
          isReuseSource: bool
        inputs:
          algorithm: algo
          shape: srcShape
          dtype: dtype_of_size(typeSize)
          reuse_source: isReuseSource
    examples:
      - arch: DAV_3510
        given: {algorithm: radian_reduction, shape: [31, 1], dtype: float16}
        expect: {min_bytes: 288, max_bytes: 288}
      - arch: DAV_3510
        given: {algorithm: radian_reduction, shape: [2, 7], dtype: float32, reuse_source: true}
        expect: {min_bytes: 288, max_bytes: 288}
      - arch: DAV_3510
        given: {algorithm: radian_reduction, shape: [256, 5064], dtype: int8}
        expect: {min_bytes: 10371104, max_bytes: 10371104}
        warns: true
