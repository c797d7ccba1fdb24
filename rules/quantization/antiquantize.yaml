# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  antiquantize.size:
    about: Scratch space for AntiQuantize, which needs none.
    include: [antiquant.common]
    outputs:
      min_bytes: 0
      max_bytes: 0
    reproduces: [GetAntiQuantizeMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [2, 64], dtype: int8, scale_shape: [64], output_dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}

  antiquantize.factors:
    about: Copies of its input that AntiQuantize keeps in scratch space, which are none.
    include: [antiquant.common]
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
        returns: {maxLiveNodeCount: live_copies, extraBuf: extra_bytes}
    examples:
      - arch: DAV_2201
        given: {shape: [47, 1], dtype: int8, scale_shape: [1], output_dtype: float16}
        expect: {live_copies: 0, extra_bytes: 0}
