# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  gelu.size:
    about: Least and most scratch space Gelu, FasterGelu and FasterGeluV2 can use.
    include: [elementwise.dtype, elementwise.floats, elementwise.nonempty, support.floats_with_kirins]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    inputs:
      shape: shape
    values:
      # These are float32 whatever the input's type.
      tensors: 3
    outputs:
      min_bytes: tensors * REPEAT_BYTES
      max_bytes: tensors * max(prod(shape) * sizeof(float32), REPEAT_BYTES)
    signature:
      parameters: [srcShape, typeSize]
    reproduces:
      - functions: {GetGeluMinTmpSize: min_bytes, GetGeluMaxTmpSize: max_bytes}
      - functions: [GetGeluMaxMinTmpSize]
        returns: [maxValue, minValue]
    examples:
      - {arch: DAV_2201, given: {shape: [128, 128], dtype: float16}, expect: {min_bytes: 768, max_bytes: 196608}}
      - {arch: DAV_3510, given: {shape: [31, 64], dtype: float32}, expect: {min_bytes: 768, max_bytes: 23808}}
      - arch: DAV_3002
        given: {shape: [4, 2048], dtype: float16}
        expect: {min_bytes: 768, max_bytes: 98304}
        warns: no such kernel
