# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  fmod.factors:
    about: Copies of its input that Fmod keeps in scratch space.
    include: [elementwise.factors, support.floats]
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113]
    values:
      # Fmod truncates the quotient. For float16 it also holds three float32 tensors, of two copies each.
      trunc_copies: trunc.factors(dtype=dtype).live_copies
      half_copies: trunc_copies + 6
      float_copies: trunc_copies
    reproduces: [GetFmodTmpBufferFactorSize]
    examples:
      - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 8, extra_bytes: 0}}
      - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 1, extra_bytes: 0}}

  fmod.size:
    about: Least and most scratch space Fmod can use.
    include: [elementwise.size, support.floats]
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113]
    values:
      copies: fmod.factors(dtype=dtype).live_copies
    reproduces: [GetFmodMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [16, 256], dtype: float16}, expect: {min_bytes: 2048, max_bytes: 65536}}
      - {arch: DAV_2201, given: {shape: [8, 17, 32], dtype: float32}, expect: {min_bytes: 256, max_bytes: 17408}}
      - {arch: DAV_1001, given: {shape: [768], dtype: float32}, refused: no such kernel}
