# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  antiquantize.size:
    about: Scratch space for AntiQuantize, which needs none.
    include: [antiquant.common, antiquant.float4_output, check.warn_if_empty]
    no_kernel: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    support:
      DAV_3510:
        dtype: [int8, hifloat8, float8_e5m2, float8_e4m3fn, float4_e2m1, float4_e1m2]
        output_dtype: [float16, bfloat16, float32]
      DAV_2002, DAV_2201: use ascend_antiquant.size
      DAV_1001, DAV_3002: none
    warn:
      - unless: columns % block_lanes == 0
        message: >-
          the last axis ({columns}) does not fill whole {arch.block_bytes}-byte blocks;
          pad it to {align_up(columns, block_lanes)}
    values:
      BLOCK_BITS: arch.block_bytes * 8
      block_lanes: BLOCK_BITS // bitsof(dtype)
      columns: prod(shape[-1:])
    outputs:
      min_bytes: 0
      max_bytes: 0
    reproduces: [GetAntiQuantizeMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [2, 2048], dtype: int8, scale_shape: [1], output_dtype: bfloat16}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [256, 32], dtype: float4_e2m1, scale_shape: [1, 32], output_dtype: bfloat16}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: does not fill whole 32-byte blocks

  antiquantize.factors:
    about: Copies of its input that AntiQuantize keeps in scratch space, which are none.
    include: [antiquant.common, antiquant.float4_output, check.warn_if_empty]
    no_kernel: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    support:
      DAV_3510:
        dtype: [int8, hifloat8, float8_e5m2, float8_e4m3fn, float4_e2m1, float4_e1m2]
        output_dtype: [float16, bfloat16, float32]
      DAV_2002, DAV_2201: use ascend_antiquant.factors
      DAV_1001, DAV_3002: none
    outputs:
      live_copies: 0
      extra_bytes: 0
    reproduces:
      - functions: [GetAntiQuantizeTmpBufferFactorSize]
        parameters: {srcShape: shape, scaleShape: shape, inputDataType: dtype, outputDataType: dtype}
        inputs:
          shape: srcShape
          dtype: inputDataType
          scale_shape: scaleShape
          output_dtype: outputDataType
        returns: [maxLiveNodeCount, extraBuf]
    examples:
      - arch: DAV_3510
        given: {shape: [128, 32], dtype: float8_e5m2, scale_shape: [4, 32], output_dtype: bfloat16}
        expect: {live_copies: 0, extra_bytes: 0}
