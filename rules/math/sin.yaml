# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  sin_config.archs:
    archs: [DAV_3003, DAV_3510, DAV_5102]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3113]

tables:
  sin.factors:
    about: Copies of its input that Sin keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    values:
      half_copies: 8
      float_copies: 3
    reproduces: [GetSinTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 3, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 8, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: int64}
        expect: {live_copies: 8, extra_bytes: 0}
        warns: true

  sin.size:
    about: Least and most scratch space Sin can use.
    include: [elementwise.size_call, elementwise.floats, elementwise.copies, trig.reuse, support.floats_with_kirins]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    require:
      # The vendor takes the shape [] for one element here.
      - that: prod(shape) > 0
        message: the shape {shape} holds no elements; give each axis a length of 1 or more
    values:
      copies_without_reuse: sin.factors(dtype=dtype).live_copies
    reproduces: [GetSinMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [16], dtype: float32}
        expect: {min_bytes: 768, max_bytes: 768}
      - arch: DAV_2201
        given: {shape: [2, 16], dtype: float16}
        expect: {min_bytes: 2048, max_bytes: 2048}
      - arch: DAV_2201
        given: {shape: [36, 0], dtype: float16}
        refused: true
      - arch: DAV_3113
        given: {shape: [0], dtype: int8, reuse_source: true}
        refused: true
      - arch: DAV_3510
        given: {shape: [1, 17], dtype: int8}
        expect: {min_bytes: 2048, max_bytes: 2048}
        warns: true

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
        given: {algorithm: radian_reduction, dtype: float16}
        expect: {live_copies: 4, extra_bytes: 0}
        warns: true
      - arch: DAV_3510
        given: {dtype: int8}
        expect: {live_copies: 0, extra_bytes: 0}
        warns: true

  sin_config.size:
    about: Scratch space for Sin, when a config chooses its algorithm.
    include: [trig.reduction_size, trig.algorithm, sin_config.archs]
    support:
      DAV_3510: [float16, float32]
      DAV_2002, DAV_2201, DAV_3003, DAV_3113: use sin.size
      DAV_1001, DAV_3002: none
    reproduces:
      - functions: [GetSinMaxMinTmpSize]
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
        given: {algorithm: radian_reduction, shape: [63], dtype: float16}
        expect: {min_bytes: 544, max_bytes: 544}
      - arch: DAV_3510
        given: {algorithm: radian_reduction, shape: [257], dtype: float32}
        expect: {min_bytes: 2336, max_bytes: 2336}
      - arch: DAV_3510
        given: {algorithm: radian_reduction, shape: [96, 1], dtype: int8}
        expect: {min_bytes: 800, max_bytes: 800}
        warns: true
