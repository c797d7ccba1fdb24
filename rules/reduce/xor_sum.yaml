# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  reduce_xor_sum.size:
    about: Scratch space for ReduceXorSum.
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    support:
      DAV_2002, DAV_2201, DAV_3510: [int16]
      DAV_1001, DAV_3002: none
    inputs:
      shape: shape
      dtype: {type: [int16], default: int16}
      reuse_source: bool = false
    require:
      - that: len(shape) > 0 and prod(shape) > 0
        message: the shape {shape} holds no elements; give one axis or more, each of length 1 or more
    values:
      REPEAT_BYTES: 256
      copies: 2 if reuse_source else 3
    outputs:
      min_bytes: copies * max(prod(shape) * sizeof(dtype), REPEAT_BYTES)
      max_bytes: min_bytes
    reproduces:
      - functions: [GetReduceXorSumMaxMinTmpSize]
        parameters: {srcShape: shape, typeSize: int, isReuseSource: bool}
        inputs:
          shape: srcShape
          dtype: int16 if typeSize == 2 else dtype_of_size(typeSize)
          reuse_source: isReuseSource
        returns: {maxValue: max_bytes, minValue: min_bytes}
    examples:
      - arch: DAV_3510
        given: {shape: [6]}
        expect: {min_bytes: 768, max_bytes: 768}
      - arch: DAV_2201
        given: {shape: [255, 0]}
        refused: true
