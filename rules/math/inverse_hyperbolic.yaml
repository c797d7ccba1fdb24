# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  acosh.factors:
    about: Copies of its input that Acosh keeps in scratch space.
    include: [elementwise.factors, support.floats]
    values:
      half_copies: 2
      float_copies: 1
    reproduces: [GetAcoshTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 1, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 2, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: int8}
        expect: {live_copies: 2, extra_bytes: 0}
        warns: true

  acosh.size:
    about: Least and most scratch space Acosh can use.
    include: [elementwise.size_call, elementwise.floats, elementwise.nonempty, support.floats]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    warn:
      - unless: min_bytes <= max_bytes
        message: the vendor's maximum ({max_bytes}) is below its minimum; allocate {min_bytes} bytes
    values:
      copies: acosh.factors(dtype=dtype).live_copies
      # The floor of the maximum counts elements, where the other operators count bytes.
      FLOOR_ELEMENTS: 256
    outputs:
      min_bytes: copies * REPEAT_BYTES
      max_bytes: max(copies * prod(shape), FLOOR_ELEMENTS) * sizeof(dtype)
    reproduces: [GetAcoshMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [9], dtype: float16}
        expect: {min_bytes: 512, max_bytes: 512}
      - arch: DAV_3510
        given: {shape: [19], dtype: float32}
        expect: {min_bytes: 256, max_bytes: 1024}
      - arch: DAV_2201
        given: {shape: [2, 0], dtype: float32}
        refused: true
      - arch: DAV_3510
        given: {shape: [1280], dtype: int8}
        expect: {min_bytes: 512, max_bytes: 2560}
        warns: true
      - arch: DAV_3510
        given: {shape: [2, 15], dtype: int8, reuse_source: true}
        expect: {min_bytes: 512, max_bytes: 256}
        warns: true

  asinh.factors:
    about: Copies of its input that Asinh keeps in scratch space.
    include: [elementwise.factors, support.floats]
    values:
      half_copies: 3
      float_copies: 3
    reproduces: [GetAsinhTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 3, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 3, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: int8}
        expect: {live_copies: 3, extra_bytes: 0}
        warns: true

  asinh.size:
    about: Least and most scratch space Asinh can use.
    include: [elementwise.size, support.floats]
    values:
      copies: asinh.factors(dtype=dtype).live_copies
    reproduces: [GetAsinhMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [15], dtype: float16}
        expect: {min_bytes: 768, max_bytes: 768}
      - arch: DAV_2201
        given: {shape: [320], dtype: float32}
        expect: {min_bytes: 768, max_bytes: 3840}
      - arch: DAV_2201
        given: {shape: [], dtype: int64}
        refused: true
      - arch: DAV_2201
        given: {shape: [384], dtype: int64}
        expect: {min_bytes: 768, max_bytes: 9216}
        warns: true

  atanh.factors:
    about: Copies of its input that Atanh keeps in scratch space.
    include: [elementwise.factors, support.floats]
    values:
      half_copies: 4
      float_copies: 1
    reproduces: [GetAtanhTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 1, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 4, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: int8}
        expect: {live_copies: 4, extra_bytes: 0}
        warns: true

  atanh.size:
    about: Least and most scratch space Atanh can use.
    include: [elementwise.size, support.floats]
    values:
      copies: atanh.factors(dtype=dtype).live_copies
    reproduces: [GetAtanhMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [8], dtype: float16}
        expect: {min_bytes: 1024, max_bytes: 1024}
      - arch: DAV_3510
        given: {shape: [17, 1], dtype: float32}
        expect: {min_bytes: 256, max_bytes: 256}
      - arch: DAV_3510
        given: {shape: [0], dtype: float32}
        refused: true
      - arch: DAV_3510
        given: {shape: [17], dtype: int8}
        expect: {min_bytes: 1024, max_bytes: 1024}
        warns: true
