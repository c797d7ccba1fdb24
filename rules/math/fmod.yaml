# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  fmod.factors:
    about: Copies of its input that Fmod keeps in scratch space.
    include: [elementwise.factors, support.floats]
    values:
      # Fmod truncates the quotient. For float16 it also holds three float32 tensors, of two copies each.
      trunc_copies: trunc.factors(dtype=dtype).live_copies
      half_copies: trunc_copies + 6
      float_copies: trunc_copies
    reproduces: [GetFmodTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 1, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 8, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: int8}
        expect: {live_copies: 8, extra_bytes: 0}
        warns: true

  fmod.size:
    about: Least and most scratch space Fmod can use.
    include: [elementwise.size, support.floats]
    values:
      copies: fmod.factors(dtype=dtype).live_copies
    reproduces: [GetFmodMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [17], dtype: float16}
        expect: {min_bytes: 2048, max_bytes: 2048}
      - arch: DAV_3510
        given: {shape: [1, 15], dtype: float32}
        expect: {min_bytes: 256, max_bytes: 256}
      - arch: DAV_1001
        given: {shape: [], dtype: int8}
        refused: true
      - arch: DAV_2201
        given: {shape: [512, 1], dtype: int8}
        expect: {min_bytes: 2048, max_bytes: 4096}
        warns: true
