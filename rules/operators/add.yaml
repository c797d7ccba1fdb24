# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  op.add:
    about: The whole host tiling of the Add operator, for contiguous inputs.
    include: [op.broadcast]
    archs: [DAV_3510]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    inputs:
      shape: {type: shape, about: The shape of x1.}
      dtype: [float16, bfloat16, float32, int8, uint8, int32, int64, bool, complex32, complex64]
      other_shape: {type: shape, about: The shape of x2.}
      other_dtype: dtype = dtype
    context:
      shape: input[0].shape
      dtype: input[0].dtype
      other_shape: input[1].shape
      other_dtype: input[1].dtype
      workspace_bytes: whole
    require:
      - that: dtype == other_dtype or is_mixed
        message: Add does not mix {dtype} with {other_dtype}; give one dtype, or float32 with float16 or bfloat16
    warn:
      - unless: not (both_broadcast and fills_blocks(dtype) != fills_blocks(other_dtype)) or has_long_rows
        message: >-
          both inputs are broadcast, but the vendor picks the tiling key by the dtype of the first alone;
          swapping them gives another key, so time both orders
    values:
      is_half(type): type in (float16, bfloat16)
      is_mixed: (is_half(dtype) and other_dtype == float32) or (dtype == float32 and is_half(other_dtype))
      both_broadcast: len(dims) > 1 and len(broadcast_inputs) == 2

      shapes: (shape, other_shape)
      input_dtype(i): dtype if i == 0 else other_dtype
      # Two inputs and the output are double-buffered; casts take the rest.
      buffers:
        - when: is_mixed or dtype == bool
          then: 7
        - when: is_half(dtype)
          then: 9
        - otherwise: 6
      ub_broadcast_buffers: buffers + 2
      widest_bytes: sizeof(float32) if is_half(dtype) else sizeof(dtype)
      narrowest_bytes: min(sizeof(dtype), sizeof(other_dtype))
    examples:
      - arch: Ascend950PR_950z
        given: {shape: [8, 4096, 1024], other_shape: [8, 4096, 1024], dtype: float16}
        expect: {template: one_axis, tiling_key: 8, block_dim: 8, workspace_bytes: 16777216,
          data: {dimLen: 33554432, tileNum: 7040, blockNum: 8, scalarFlag: 0}}
      - arch: Ascend950PR_9579
        given: {shape: [2, 512, 2048], dtype: float16, other_shape: [2048], other_dtype: float32}
        expect: {template: many_axes, tiling_key: 3, block_dim: 49,
          data: {ubSplitAxis: 0, ubFormer: 3, ubTail: 1, ubOuter: 342, blockFormer: 7, blockTail: 6, elemNum: 7040,
            outputDims: [1024, 2048], inputBrcStrides: [[2048, 1], [0, 1]]}}
