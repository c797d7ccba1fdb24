# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  cosh.factors:
    about: Copies of its input that Cosh keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    values:
      half_copies: 6
      float_copies: 2
    reproduces:
      - functions: [GetCoshTmpBufferFactorSize]
        returns: {maxLiveNodeCount: live_copies, extraBuffer: extra_bytes}
    examples:
      - arch: DAV_3510
        given: {dtype: float32}
        expect: {live_copies: 2, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 6, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: int8}
        expect: {live_copies: 6, extra_bytes: 0}
        warns: true

  cosh.size:
    about: Least and most scratch space Cosh can use.
    include: [elementwise.size, support.floats_with_kirins]
    values:
      copies: cosh.factors(dtype=dtype).live_copies
    reproduces: [GetCoshMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [33], dtype: float32}
        expect: {min_bytes: 512, max_bytes: 512}
      - arch: DAV_2201
        given: {shape: [224, 129], dtype: float16}
        expect: {min_bytes: 1536, max_bytes: 346752}
      - arch: DAV_5102
        given: {shape: [512, 0], dtype: float16}
        refused: true
      - arch: DAV_3510
        given: {shape: [2, 64], dtype: int64}
        expect: {min_bytes: 1536, max_bytes: 6144}
        warns: true

  sinh.factors:
    about: Copies of its input that Sinh keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    values:
      half_copies: 4
      float_copies: 1
    reproduces: [GetSinhTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 1, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 4, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: int8}
        expect: {live_copies: 4, extra_bytes: 0}
        warns: true

  sinh.size:
    about: Least and most scratch space Sinh can use.
    include: [elementwise.size, support.floats_with_kirins]
    values:
      copies: sinh.factors(dtype=dtype).live_copies
    reproduces: [GetSinhMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [1024], dtype: float32}
        expect: {min_bytes: 256, max_bytes: 4096}
      - arch: DAV_2201
        given: {shape: [2, 255], dtype: float16}
        expect: {min_bytes: 1024, max_bytes: 4080}
      - arch: DAV_3510
        given: {shape: [7, 0], dtype: float32, reuse_source: true}
        refused: true
      - arch: DAV_3510
        given: {shape: [2, 15], dtype: int64}
        expect: {min_bytes: 1024, max_bytes: 1024}
        warns: true

  tanh.factors:
    about: Copies of its input that Tanh keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    values:
      half_copies: 4
      float_copies: 1
    reproduces: [GetTanhTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 1, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 4, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: int8}
        expect: {live_copies: 4, extra_bytes: 0}
        warns: true

  tanh.size:
    about: Least and most scratch space Tanh can use.
    include: [elementwise.size, support.floats_with_kirins]
    values:
      copies: tanh.factors(dtype=dtype).live_copies
    reproduces: [GetTanhMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [257], dtype: float16}
        expect: {min_bytes: 1024, max_bytes: 2056}
      - arch: DAV_3510
        given: {shape: [127], dtype: float32}
        expect: {min_bytes: 256, max_bytes: 508}
      - arch: DAV_3510
        given: {shape: [128, 0], dtype: int8, reuse_source: true}
        refused: true
      - arch: DAV_2201
        given: {shape: [31, 1], dtype: int8}
        expect: {min_bytes: 1024, max_bytes: 1024}
        warns: true
