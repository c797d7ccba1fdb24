# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  sincos.common:
    archs: [DAV_3510, DAV_5102]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    values:
      reduces: true

tables:
  sincos.factors:
    about: Copies of its input that SinCos keeps in scratch space.
    include: [trig.reduction_factors, sincos.common, support.floats_on_3510]
    reproduces:
      - functions: [GetSinCosTmpBufferFactorSize]
        returns: [maxLivedNodeCount, extraBuf]
    examples:
      - {arch: DAV_3510, as_vendor: true, given: {dtype: float32}, expect: {live_copies: 2, extra_bytes: 32}}
      # Derived: 32 spare bytes, and up to 31 more elements in each of two float32 tensors.
      - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 4, extra_bytes: 280}}

  sincos.size:
    about: Scratch space for SinCos.
    include: [trig.reduction_size, elementwise.nonempty, sincos.common, support.floats_on_3510]
    reproduces: [GetSinCosMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [8, 2048], dtype: float16}, expect: {min_bytes: 131104, max_bytes: 131104}}
      - {arch: DAV_3510, given: {shape: [80, 8192], dtype: float32}, expect: {min_bytes: 5242912, max_bytes: 5242912}}
      - {arch: DAV_5102, given: {shape: [2, 64], dtype: int8}, refused: takes float16 and float32 only}
