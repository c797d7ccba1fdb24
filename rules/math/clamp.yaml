# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  clamp.common:
    archs:
      any_dtype: [DAV_3510, DAV_5102]
      float_only: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    require:
      - that: takes_any_dtype or dtype in (float16, float32)
        message: the kernel takes float16 and float32 only here, not {dtype}; cast the input to one of them
        vendor: warns
      - that: >-
          not takes_any_dtype
          or dtype in (int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32)
        message: the kernel takes integers of 8 to 64 bits, float16, bfloat16 and float32, not {dtype}; cast the input
        vendor: warns
    values:
      takes_any_dtype: {by_arch: {any_dtype: true, float_only: false}}

  clamp.support:
    support:
      DAV_3510: [int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32]
      DAV_2002, DAV_2201: [float16, float32]  # ClampMax and ClampMin only
      DAV_1001, DAV_3002: none

tables:
  clamp.factors:
    about: Copies of its input that Clamp, ClampMax and ClampMin keep in scratch space.
    include: [elementwise.factors_call, clamp.common, clamp.support]
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113]
    outputs:
      live_copies: 1
      extra_bytes: 0
    reproduces: [GetClampTmpBufferFactorSize]
    examples:
      - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 1, extra_bytes: 0}}

  clamp.size:
    about: Least and most scratch space Clamp, ClampMax and ClampMin can use.
    include: [elementwise.size_call, elementwise.nonempty, clamp.common, clamp.support]
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113]
    values:
      # The scratch space is a mask of one byte an element.
      repeat_elements: REPEAT_BYTES // sizeof(float32 if float_sized else float16)
    outputs:
      min_bytes: repeat_elements
      max_bytes: max(prod(shape), repeat_elements)
    reproduces: [GetClampMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [128, 512], dtype: float32}, expect: {min_bytes: 64, max_bytes: 65536}}
      - {arch: DAV_2201, given: {shape: [1, 16, 64, 32], dtype: float16}, expect: {min_bytes: 128, max_bytes: 32768}}
      - {arch: DAV_3002, given: {shape: [8, 768], dtype: float16}, refused: no such kernel}
