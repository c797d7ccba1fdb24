# yaml-language-server: $schema=../../schemas/rules.schema.json
# What AscendAntiQuant and AntiQuantize have in common. The input is [K, N], or [N, K] if it is transposed.
parts:
  antiquant.common:
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    inputs:
      shape: shape
      dtype: {type: dtype, about: Element type of the quantized input.}
      scale_shape: {type: shape, about: "One element scales the whole tensor; more scale each channel."}
      output_dtype: dtype
      transposed: {type: bool, default: false, about: "The input is [N, K], not [K, N]."}
    require:
      - that: input_has_kernel
        message: the kernel does not take {dtype} inputs on this architecture; give int8
        vendor: warns
      - that: output_has_kernel
        message: the kernel does not give {output_dtype} outputs on this architecture; make output_dtype float16
        vendor: warns
    values:
      narrow_float: dtype in (hifloat8, float8_e5m2, float8_e4m3fn, float4_e2m1, float4_e1m2)
      input_has_kernel:
        by_arch:
          DAV_1001: dtype == int8
          DAV_2002: dtype == int8
          DAV_2201: dtype in (int8, int4)
          DAV_3002: dtype == int8
          DAV_3003: dtype in (int8, int4)
          DAV_3113: dtype in (int8, int4)
          DAV_3510: dtype == int8 or narrow_float
          DAV_5102: dtype == int8 or narrow_float
      output_has_kernel:
        by_arch:
          DAV_1001: output_dtype == float16
          DAV_2002: output_dtype == float16
          DAV_2201: output_dtype in (float16, bfloat16)
          DAV_3002: output_dtype == float16
          DAV_3003: output_dtype in (float16, float32)
          DAV_3113: output_dtype in (float16, float32)
          DAV_3510: output_dtype in (float16, bfloat16, float32)
          DAV_5102: output_dtype in (float16, bfloat16, float32)
    signature:
      parameters: [srcShape, scaleShape, isTranspose: bool, inputDataType, outputDataType]
      inputs:
        transposed: isTranspose
      returns: [maxValue, minValue]

  antiquant.float4_output:
    require:
      - that: dtype not in (float4_e2m1, float4_e1m2) or output_dtype != float32
        message: the kernel cannot widen {dtype} to float32; make output_dtype float16 or bfloat16
        vendor: warns

  ascend_antiquant.buffers:
    include: [antiquant.common]
    values:
      BLOCK_FLOATS: arch.block_bytes // 4
      REPEAT_FLOATS: arch.repeat_bytes // 4
      FLOAT4_SCALE_ALIGNMENT: 32
      scales: prod(scale_shape)
      from_float4: dtype in (float4_e2m1, float4_e1m2)
      # With a single scale, the input is widened to float32 piece by piece. Every other case takes fixed_bytes.
      widens_input: scales == 1 and not from_float4 and output_dtype != float16

      fixed_bytes:
        - when: from_float4
          then: align_up(scales, FLOAT4_SCALE_ALIGNMENT) * sizeof(float16) if transposed else 0
        - when: output_dtype == float16
          then: 0
        # For each channel: a block of its scale, a block of its offset, and a repeat of the input.
        - when: transposed
          then: scales * (2 * BLOCK_FLOATS + REPEAT_FLOATS) * sizeof(float32)
        # The scales and the offsets, and a repeat of each of the K rows.
        - when: len(shape) > 0
          then: (2 * scales + shape[0] * REPEAT_FLOATS) * sizeof(float32)
        - otherwise:
            refuse: scaling each channel needs the number of rows; give the shape as [K, N]
