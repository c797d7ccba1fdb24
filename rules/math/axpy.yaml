# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  axpy.factors:
    about: Copies of its input that Axpy keeps in scratch space.
    include: [elementwise.factors, support.floats]
    values:
      half_copies: 4
      float_copies: 1
    reproduces: [GetAxpyTmpBufferFactorSize]
    examples:
      - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 4, extra_bytes: 0}}
      - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 1, extra_bytes: 0}}

  axpy.size:
    about: Least and most scratch space Axpy can use.
    include: [elementwise.size, support.floats]
    values:
      # float32 needs no scratch space, although the factors reserve a copy for it.
      copies: 0 if float_sized else axpy.factors(dtype=dtype).live_copies
    reproduces: [GetAxpyMaxMinTmpSize]
    examples:
      - {arch: DAV_2201, given: {shape: [64, 8192], dtype: float16}, expect: {min_bytes: 1024, max_bytes: 4194304}}
      - {arch: DAV_3510, given: {shape: [32, 319], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
      - {arch: DAV_3002, given: {shape: [], dtype: float32}, refused: holds no elements}
