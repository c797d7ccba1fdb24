# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  ascend_dequant.size:
    about: Least and most scratch space AscendDequant can use.
    include: [dequant.size, dequant.limits]
    support:
      DAV_3510: [int32, float32]
      DAV_2002, DAV_2201, DAV_3003, DAV_3113: [int32]
      DAV_1001, DAV_3002: none
    require:
      - that: prod(shape) > 0
        message: the shape {shape} holds no elements; give each axis a length of 1 or more
    warn:
      - unless: dtype in (int32, float32)
        message: the kernel is documented for int32 and float32 inputs only, not {dtype}; give the input's dtype
        fallback: true
    reproduces: [GetAscendDequantMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [2]}
        expect: {min_bytes: 304, max_bytes: 304}
      - arch: DAV_2201
        given: {shape: [24, 30], dtype: float16}
        expect: {min_bytes: 528, max_bytes: 3288}
        warns: true
      - arch: DAV_3510
        given: {shape: [1, 1, 32, 99]}
        refused: true
      - arch: DAV_5102
        given: {shape: [0]}
        refused: true
      - arch: DAV_2201
        given: {shape: [19, 31], dtype: int64}
        expect: {min_bytes: 536, max_bytes: 2768}
        warns: true

  ascend_dequant.factors:
    about: Copies of its input, and the extra space, that AscendDequant keeps in scratch space.
    include: [dequant.factors]
    support:
      DAV_2002, DAV_2201, DAV_3003, DAV_3113, DAV_3510: any
      DAV_1001, DAV_3002: none
    reproduces: [GetAscendDequantTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {shape: [8]}
        expect: {live_copies: 2, extra_bytes: 72}
        warns: true
      - arch: DAV_3510
        given: {shape: [1, 2]}
        expect: {live_copies: 1, extra_bytes: 74}
        warns: true
      - arch: DAV_3510
        given: {shape: [5, 8, 55]}
        expect: {live_copies: 0, extra_bytes: 0}
        warns: true

  dequantize.size:
    about: Least and most scratch space Dequantize can use.
    include: [dequant.size, dequant.limits]
    support:
      DAV_3510: [int32, float32]
      DAV_2002, DAV_2201: use ascend_dequant.size
      DAV_1001, DAV_3002: none
    warn:
      - unless: dtype in (int32, float32)
        message: the kernel is documented for int32 and float32 inputs only, not {dtype}; give the input's dtype
        fallback: true
    reproduces: [GetDequantizeMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [6]}
        expect: {min_bytes: 336, max_bytes: 336}
      - arch: DAV_2201
        given: {shape: [8, 80], dtype: float16}
        expect: {min_bytes: 928, max_bytes: 3168}
        warns: true
      - arch: DAV_3510
        given: {shape: [8, 16, 1024]}
        refused: true
      - arch: DAV_2201
        given: {shape: [1], dtype: int8}
        expect: {min_bytes: 296, max_bytes: 296}
        warns: true

  dequantize.factors:
    about: Copies of its input, and the extra space, that Dequantize keeps in scratch space.
    include: [dequant.factors]
    support:
      DAV_3510: any
      DAV_2002, DAV_2201: use ascend_dequant.factors
      DAV_1001, DAV_3002: none
    reproduces:
      - functions: [GetDequantizeTmpBufferFactorSize]
        returns: {maxLiveNodeCnt: live_copies, extraBuf: extra_bytes}
    examples:
      - arch: DAV_2201
        given: {shape: [31]}
        expect: {live_copies: 2, extra_bytes: 72}
        warns: true
      - arch: DAV_2201
        given: {shape: [8, 21]}
        expect: {live_copies: 1, extra_bytes: 93}
        warns: true
      - arch: DAV_3510
        given: {shape: [8, 4, 72]}
        expect: {live_copies: 0, extra_bytes: 0}
        warns: true
