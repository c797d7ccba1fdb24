# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  op.abs:
    about: The whole host tiling of the Abs operator.
    include: [op.elementwise]
    archs: [DAV_3510]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    inputs:
      shape: shape
      dtype: [float16, bfloat16, float32, int8, int16, int32, int64, complex32, complex64]
    context:
      shape: input[0].shape
      dtype: input[0].dtype
      workspace_bytes: whole
    values:
      is_complex: dtype in (complex32, complex64)
      # The kernel works on bfloat16 as float32.
      buffers: 6 if dtype == bfloat16 else 4
      widest_bytes: sizeof(float32) if dtype == bfloat16 else sizeof(dtype)
      # The magnitude of a complex number is half its size.
      narrowest_bytes: sizeof(dtype) // 2 if is_complex else sizeof(dtype)
    outputs:
      tiling_key:
        - when: dtype == bfloat16
          then: 101
        - when: is_complex
          then: 103
        - otherwise: 102
    examples:
      - arch: Ascend950PR_9599
        given: {shape: [4, 4096, 8192], dtype: bfloat16}
        expect: {tiling_key: 101, block_dim: 72, workspace_bytes: 16777216,
          data: {dim0: 134217728, coreNum: 72, ubFormer: 10496}}
      - arch: Ascend950PR_9579
        given: {shape: [2, 32000], dtype: float32}
        expect: {tiling_key: 102, block_dim: 42, data: {dim0: 64000, coreNum: 56, ubFormer: 15872}}
