# yaml-language-server: $schema=../../schemas/rules.schema.json
# AscendQuant and Quantize pass through one float16 tensor, whatever the input's type.
parts:
  quant.size:
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    inputs:
      shape: shape
      dtype: dtype
    require:
      - that: len(shape) > 0 and prod(shape) > 0
        message: the shape {shape} holds no elements; give one axis or more, each of length 1 or more
    values:
      BLOCK_BYTES: arch.block_bytes
      REPEAT_BYTES: arch.repeat_bytes
    outputs:
      min_bytes: 2 * REPEAT_BYTES
      max_bytes: max(align_up(prod(shape) * sizeof(float16), BLOCK_BYTES), min_bytes)
    signature:
      parameters: [srcShape, typeSize]
      returns: [maxValue, minValue]

  quant.factors:
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    outputs:
      live_copies: 2
      extra_bytes: 0
    signature:
      returns: [maxLiveNodeCount, extraBuf]

tables:
  ascend_quant.size:
    about: Least and most scratch space AscendQuant can use.
    include: [quant.size]
    support:
      DAV_3510: [float16, bfloat16, float32]
      DAV_1001, DAV_2002, DAV_2201, DAV_3003, DAV_3113: [float16, float32]
      DAV_3002: none
    warn:
      - unless: dtype in (float16, bfloat16, float32)
        message: the kernel is documented for float16, bfloat16 and float32 only, not {dtype}; cast the input
        fallback: true
      - unless: prod(shape) % block_lanes == 0
        message: >-
          the 8-bit output ({prod(shape)} elements) does not fill whole {arch.block_bytes}-byte blocks;
          pad the input to {align_up(prod(shape), block_lanes)} elements
    values:
      block_lanes: BLOCK_BYTES // sizeof(int8)
    reproduces: [GetAscendQuantMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [8, 2048], dtype: float16}, expect: {min_bytes: 512, max_bytes: 32768}}
      - {arch: DAV_2201, given: {shape: [4, 8192], dtype: float32}, expect: {min_bytes: 512, max_bytes: 65536}}
      - arch: DAV_2201
        given: {shape: [255, 24], dtype: float32}
        expect: {min_bytes: 512, max_bytes: 12256}
        warns: does not fill whole 32-byte blocks

  ascend_quant.factors:
    about: Copies of its input that AscendQuant keeps in scratch space.
    include: [quant.factors]
    support:
      DAV_1001, DAV_2002, DAV_2201, DAV_3003, DAV_3113, DAV_3510: any
      DAV_3002: none
    reproduces: [GetAscendQuantTmpBufferFactorSize]
    examples:
      - {arch: DAV_2201, expect: {live_copies: 2, extra_bytes: 0}}

  quantize.size:
    about: Least and most scratch space Quantize can use.
    include: [quant.size]
    support:
      DAV_3510: [float16, bfloat16, float32]
      DAV_1001, DAV_2002, DAV_2201: use ascend_quant.size
      DAV_3002: none
    warn:
      - unless: dtype in (float16, bfloat16, float32)
        message: the kernel is documented for float16, bfloat16 and float32 only, not {dtype}; cast the input
        fallback: true
      - unless: shape[-1] % block_lanes == 0
        message: >-
          a row of the 8-bit output ({shape[-1]} elements) does not fill whole {arch.block_bytes}-byte blocks;
          pad the last axis to {align_up(shape[-1], block_lanes)}
    values:
      block_lanes: BLOCK_BYTES // sizeof(int8)
    reproduces: [GetQuantizeMaxMinTmpSize]
    examples:
      - {arch: DAV_3510, given: {shape: [128, 128], dtype: float16}, expect: {min_bytes: 512, max_bytes: 32768}}
      - {arch: DAV_3510, given: {shape: [8, 8192], dtype: float32}, expect: {min_bytes: 512, max_bytes: 131072}}
      - arch: DAV_3510
        given: {shape: [16385], dtype: float32}
        expect: {min_bytes: 512, max_bytes: 32800}
        warns: does not fill whole 32-byte blocks

  quantize.factors:
    about: Copies of its input that Quantize keeps in scratch space.
    include: [quant.factors]
    support:
      DAV_3510: any
      DAV_1001, DAV_2002, DAV_2201: use ascend_quant.factors
      DAV_3002: none
    reproduces: [GetQuantizeTmpBufferFactorSize]
    examples:
      - {arch: DAV_3113, expect: {live_copies: 2, extra_bytes: 0}}
