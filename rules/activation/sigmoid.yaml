# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  sigmoid.size:
    about: Least and most scratch space Sigmoid can use.
    include: [elementwise.size]
    support:
      DAV_1001, DAV_2002, DAV_2201, DAV_3003, DAV_3113, DAV_3510: [float16, float32]
      DAV_3002: none
    values:
      copies: 1
    reproduces: [GetSigmoidMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [255], dtype: float32}
        expect: {min_bytes: 256, max_bytes: 1020}
      - arch: DAV_2201
        given: {shape: [8, 2], dtype: float16}
        expect: {min_bytes: 256, max_bytes: 256}
      - arch: DAV_2201
        given: {shape: [], dtype: int8, reuse_source: true}
        refused: true
      - arch: DAV_2201
        given: {shape: [256], dtype: int64}
        expect: {min_bytes: 256, max_bytes: 2048}
        warns: true

  silu.size:
    about: Scratch space for Silu, which needs none.
    include: [elementwise.size_call, elementwise.floats, elementwise.no_scratch, support.floats_with_kirins]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    reproduces: [GetSiluTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [5], dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [23], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [224, 2], dtype: int64, reuse_source: true}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: true

  swish.size:
    about: Scratch space for Swish, which needs none.
    include: [elementwise.size_call, elementwise.floats, elementwise.no_scratch, support.floats]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    reproduces: [GetSwishTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [7], dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_2201
        given: {shape: [8, 191], dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [1, 65], dtype: int8}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: true
