# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  op.select:
    about: The whole host tiling of the Select operator.
    include: [op.broadcast]
    archs: [DAV_3510]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    inputs:
      condition_shape: shape
      shape: {type: shape, about: "The shape of x1, x2 and y."}
      dtype: [float16, bfloat16, float32, int8, uint8, int32, int64, bool]
    context:
      condition_shape: input[0].shape
      shape: input[1, 2].shape
      dtype: input[1, 2].dtype
      workspace_bytes: whole
    require:
      - that: len(condition_shape) <= len(x_shape)
        message: the condition {condition_shape} has more axes than the data {shape}; drop its trailing 1s
      - that: condition_matches or takes_simt
        message: the condition {condition_shape} does not match the data {shape}; give each axis the data's length, or 1
    values:
      x_shape: shape if len(shape) > 0 else (1,)
      # Unlike in NumPy, the condition gets its missing axes at the end.
      condition: condition_shape + (1 for i in count_up(len(condition_shape), len(x_shape)))
      condition_matches: all(condition[i] in (1, x_shape[i]) for i in count_up(0, len(x_shape)))
      takes_simt: select_simt.tiling(condition_shape=condition, shape=shape, dtype=dtype).capable

      shapes: (condition, x_shape, x_shape)
      input_dtype(i): bool if i == 0 else dtype
      buffers: 9
      ub_broadcast_buffers: 12
      widest_bytes: sizeof(dtype)
      narrowest_bytes: sizeof(bool)
    templates:
      # Tried before the templates of op.broadcast.
      simt:
        about: Each flag of the condition picks a long run of elements.
        when: takes_simt
        require:
          - that: run_words * WORD_BYTES <= INT64_MAX and run_words * prod(condition) <= INT64_MAX
            message: the vendor's int64 sizes overflow for {shape}; use a smaller shape
          - that: condition_matches
            message: the condition {condition_shape} and the data {shape} differ; make their leading axes equal
            vendor: warns
          - that: 0 not in shape
            message: the shape {shape} holds no elements, so there is no kernel to launch; skip the call
            vendor: warns
        # select_simt.tiling promises that the cores cover the words.
        ensure:
          - that: as_vendor or 1 <= block_dim <= chip.vector_cores
            message: block_dim is {block_dim}, and the chip has {chip.vector_cores} vector cores
          - that: local_memory_bytes + arch.min_data_cache_bytes <= chip.usable_ub_bytes
            message: "{local_memory_bytes} bytes of UB leave no room for the data cache"
        values:
          WORD_BYTES: 8
          run_words: select_simt.tiling(condition_shape=condition, shape=shape, dtype=dtype).bSize
        outputs:
          tiling_key: select_simt.tiling(condition_shape=condition, shape=shape, dtype=dtype).tilingKey
          block_dim: select_simt.tiling(condition_shape=condition, shape=shape, dtype=dtype).blockDim
          workspace_bytes: select_simt.tiling(condition_shape=condition, shape=shape, dtype=dtype).workspaceSize
          local_memory_bytes: select_simt.tiling(condition_shape=condition, shape=shape, dtype=dtype).localMemorySize
        data: select_simt.tiling(condition_shape=condition, shape=shape, dtype=dtype)
    examples:
      - arch: Ascend950PR_950z
        given: {condition_shape: [2, 4], shape: [2, 4, 8192], dtype: int8}
        expect: {template: simt, tiling_key: 65550, block_dim: 4, workspace_bytes: 32, local_memory_bytes: 122880,
          data: {threadNum: 2048, aSize: 8, bSize: 1024, perCoreElements: 2048}}
      - arch: Ascend950PR_9599
        given: {condition_shape: [1, 512, 4], shape: [256, 512, 4], dtype: int32}
        expect: {template: many_axes, tiling_key: 0, block_dim: 43, workspace_bytes: 16777216,
          data: {ubFormer: 3, elemNum: 6912, inputBrcDims: [[1, 2048], [256, 2048], [256, 2048]]}}
