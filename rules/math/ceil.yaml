# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  ceil.factors:
    about: Copies of its input that Ceil keeps in scratch space.
    include: [elementwise.factors, support.floats]
    no_kernel: [DAV_1001, DAV_3002]
    values:
      half_copies: 2
      float_copies: 1
    reproduces: [GetCeilTmpBufferFactorSize]

  ceil.size:
    about: Least and most scratch space Ceil can use.
    include: [elementwise.size, support.floats]
    no_kernel: [DAV_1001, DAV_3002]
    values:
      copies: ceil.factors(dtype=dtype).live_copies
    reproduces: [GetCeilMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [4, 128], dtype: float16, reuse_source: true}
        expect: {min_bytes: 512, max_bytes: 2048}
      - {arch: DAV_2201, given: {shape: [8, 64, 320], dtype: float32}, expect: {min_bytes: 256, max_bytes: 655360}}
      - {arch: DAV_3510, given: {shape: [0, 1024], dtype: float16}, refused: holds no elements}
