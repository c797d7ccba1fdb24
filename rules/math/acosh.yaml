# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  acosh.factors:
    about: Copies of its input that Acosh keeps in scratch space.
    include: [elementwise.factors, support.floats]
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113]
    values:
      half_copies: 2
      float_copies: 1
    reproduces: [GetAcoshTmpBufferFactorSize]
    examples:
      - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 2, extra_bytes: 0}}
      - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 1, extra_bytes: 0}}

  acosh.size:
    about: Least and most scratch space Acosh can use.
    include: [elementwise.size_call, elementwise.floats, elementwise.nonempty, support.floats, check.min_within_max]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113]
    values:
      copies: acosh.factors(dtype=dtype).live_copies
      # The floor of the maximum takes a repeat's bytes for a number of elements.
      FLOOR_ELEMENTS: arch.repeat_bytes
    outputs:
      min_bytes: copies * REPEAT_BYTES
      max_bytes: max(copies * prod(shape), FLOOR_ELEMENTS) * sizeof(dtype)
    reproduces: [GetAcoshMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [4096], dtype: float16}, expect: {min_bytes: 512, max_bytes: 16384}}
      - arch: DAV_3003
        as_vendor: true
        given: {shape: [32, 128], dtype: float32}
        expect: {min_bytes: 256, max_bytes: 16384}
      - {arch: DAV_3510, given: {shape: [48, 256], dtype: int64}, refused: takes float16 and float32 only}
