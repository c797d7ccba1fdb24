# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  ascend_dequant.size:
    about: Least and most scratch space AscendDequant can use.
    include: [dequant.size, dequant.limits, check.has_elements]
    support:
      DAV_3510: [int32, float32]
      DAV_2002, DAV_2201, DAV_3003, DAV_3113: [int32]
      DAV_1001, DAV_3002: none
    warn:
      - unless: dtype in (int32, float32)
        message: the kernel is documented for int32 and float32 inputs only, not {dtype}; give the input's dtype
        fallback: true
    reproduces: [GetAscendDequantMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [1, 4096]}, expect: {min_bytes: 33056, max_bytes: 33056}}
      - {arch: DAV_2002, given: {shape: [4, 1024]}, expect: {min_bytes: 8480, max_bytes: 20768}}
      - arch: DAV_2201
        given: {shape: [32, 257]}
        expect: {min_bytes: 2344, max_bytes: 34212}
        warns: does not fill whole 32-byte blocks

  ascend_dequant.factors:
    about: Copies of its input, and the extra space, that AscendDequant keeps in scratch space.
    include: [dequant.factors]
    support:
      DAV_2002, DAV_2201, DAV_3003, DAV_3113, DAV_3510: any
      DAV_1001, DAV_3002: none
    reproduces: [GetAscendDequantTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        given: {shape: [128, 96]}
        expect: {live_copies: 1, extra_bytes: 168}
        warns: counts float32 elements
      - arch: DAV_2201
        given: {shape: [24, 1024]}
        expect: {live_copies: 1, extra_bytes: 1096}
        warns: counts float32 elements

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
      - {arch: DAV_3510, given: {shape: [32, 640]}, expect: {min_bytes: 5408, max_bytes: 84768}}
      - {arch: DAV_5102, given: {shape: [32, 256]}, expect: {min_bytes: 2336, max_bytes: 34080}}
      - arch: DAV_2201
        given: {shape: [16, 512]}
        expect: {min_bytes: 4384, max_bytes: 35104}
        warns: use ascend_dequant.size there

  dequantize.factors:
    about: Copies of its input, and the extra space, that Dequantize keeps in scratch space.
    include: [dequant.factors]
    support:
      DAV_3510: any
      DAV_2002, DAV_2201: use ascend_dequant.factors
      DAV_1001, DAV_3002: none
    reproduces:
      - functions: [GetDequantizeTmpBufferFactorSize]
        returns: [maxLiveNodeCnt, extraBuf]
    examples:
      - arch: DAV_3510
        given: {shape: [64, 192]}
        expect: {live_copies: 1, extra_bytes: 264}
        warns: counts float32 elements
      - arch: DAV_2201
        given: {shape: [8, 896]}
        expect: {live_copies: 1, extra_bytes: 968}
        warns: [counts float32 elements, use ascend_dequant.factors there]
