# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  reduce_xor_sum.size:
    about: Scratch space for ReduceXorSum.
    include: [elementwise.nonempty]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113]
    support:
      DAV_2002, DAV_2201, DAV_3510: [int16]
      DAV_1001, DAV_3002: none
    inputs:
      shape: shape
      dtype: {type: [int16], default: int16}
      reuse_source: bool = false
    values:
      REPEAT_BYTES: arch.repeat_bytes
      copies: 2 if reuse_source else 3
    outputs:
      min_bytes: copies * max(prod(shape) * sizeof(dtype), REPEAT_BYTES)
      max_bytes: min_bytes
    reproduces:
      - functions: [GetReduceXorSumMaxMinTmpSize]
        parameters: [srcShape, typeSize, isReuseSource]
        inputs:
          dtype: int16 if typeSize == 2 else dtype_of_size(typeSize)
        returns: [maxValue, minValue]
    examples:
      - {arch: DAV_2201, given: {shape: [16, 321], dtype: int16}, expect: {min_bytes: 30816, max_bytes: 30816}}
      - {arch: DAV_3510, given: {shape: [8, 4096], dtype: int16}, expect: {min_bytes: 196608, max_bytes: 196608}}
