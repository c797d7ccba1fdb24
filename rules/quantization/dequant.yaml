# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  ascend_dequant.size:
    about: Least and most scratch space AscendDequant can use.
    include: [dequant.size, dequant.limits, check.has_elements, kernel.of_3510]
    no_kernel: [DAV_1001, DAV_3002]
    support:
      DAV_3510: [int32, float32]
      DAV_2002, DAV_2201, DAV_3003, DAV_3113: [int32]
      DAV_1001, DAV_3002: none
    require:
      - that: dtype == int32 or dtype == float32 and builds_3510_kernel
        message: the kernel does not take {dtype} inputs on this architecture; give int32, the dtype of the input
        vendor: warns
    reproduces: [GetAscendDequantMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [1, 4096]}, expect: {min_bytes: 33056, max_bytes: 33056}}
      - {arch: DAV_2002, given: {shape: [4, 1024]}, expect: {min_bytes: 8480, max_bytes: 20768}}
      - arch: DAV_2201
        as_vendor: true
        given: {shape: [32, 257]}
        expect: {min_bytes: 2344, max_bytes: 34212}
        warns: does not fill whole 32-byte blocks
      # Derived: rows of 264 floats, 1 or 32 of them, and 264 + 72 floats for the scales.
      - {arch: DAV_2201, given: {shape: [32, 257]}, expect: {min_bytes: 2400, max_bytes: 35136}, warns: pad it to 264}

  ascend_dequant.factors:
    about: Copies of its input, and the extra space, that AscendDequant keeps in scratch space.
    include: [dequant.factors]
    no_kernel: [DAV_1001, DAV_3002]
    support:
      DAV_2002, DAV_2201, DAV_3003, DAV_3113, DAV_3510: any
      DAV_1001, DAV_3002: none
    reproduces: [GetAscendDequantTmpBufferFactorSize]
    examples:
      - arch: DAV_2201
        as_vendor: true
        given: {shape: [128, 96]}
        expect: {live_copies: 1, extra_bytes: 168}
        warns: counts float32 elements
      - arch: DAV_2201
        as_vendor: true
        given: {shape: [24, 1024]}
        expect: {live_copies: 1, extra_bytes: 1096}
        warns: counts float32 elements
      # Derived: 96 + 72 floats.
      - {arch: DAV_2201, given: {shape: [128, 96]}, expect: {live_copies: 1, extra_bytes: 672}}

  dequantize.size:
    about: Least and most scratch space Dequantize can use.
    include: [dequant.size, dequant.limits, check.warn_if_empty]
    no_kernel: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    support:
      DAV_3510: [int32, float32]
      DAV_2002, DAV_2201: use ascend_dequant.size
      DAV_1001, DAV_3002: none
    require:
      - that: dtype in (int32, float32)
        message: the kernel takes int32 and float32 inputs only, not {dtype}; give the input's dtype
        vendor: warns
    reproduces: [GetDequantizeMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [32, 640]}, expect: {min_bytes: 5408, max_bytes: 84768}}
      - {arch: DAV_5102, given: {shape: [32, 256]}, expect: {min_bytes: 2336, max_bytes: 34080}}
      - arch: DAV_2201
        as_vendor: true
        given: {shape: [16, 512]}
        expect: {min_bytes: 4384, max_bytes: 35104}
        warns: use ascend_dequant.size there

  dequantize.factors:
    about: Copies of its input, and the extra space, that Dequantize keeps in scratch space.
    include: [dequant.factors]
    no_kernel: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    support:
      DAV_3510: any
      DAV_2002, DAV_2201: use ascend_dequant.factors
      DAV_1001, DAV_3002: none
    reproduces:
      - functions: [GetDequantizeTmpBufferFactorSize]
        returns: [maxLiveNodeCnt, extraBuf]
    examples:
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [64, 192]}
        expect: {live_copies: 1, extra_bytes: 264}
        warns: counts float32 elements
      - arch: DAV_2201
        as_vendor: true
        given: {shape: [8, 896]}
        expect: {live_copies: 1, extra_bytes: 968}
        warns: [counts float32 elements, use ascend_dequant.factors there]
