tables:
  my.gating:
    about: Rows of logits through SoftMax, split over the cores.
    archs: [DAV_2201, DAV_3510]
    inputs:
      shape: shape
      dtype: [float16, float32]
      scale: float = 1.0
    require:
      - that: len(shape) > 0 and prod(shape) > 0
        message: the shape {shape} holds no elements; give each axis a length of 1 or more
    values:
      cols: align_up(shape[-1], 32)
      core_rows: ceil_div(prod(shape[:-1]), chip.vector_cores)
      rows:
        largest: {from: 1, to: core_rows}
        buffers:
          x: {shape: [candidate, cols], dtype: dtype, copies: 4}
        scratch:
          - {table: softmax.size, use: max, shape: [candidate, cols], dtype: dtype}
        otherwise: 0
      scratch_bytes: softmax.size(shape=(rows, cols), dtype=dtype).max_bytes
    outputs:
      block_dim: ceil_div(prod(shape[:-1]), core_rows)
    templates:  # the first that applies
      whole_rows:
        when: rows > 0
        outputs: {tiling_key: 1}
        struct: GatingTiling
        data:
          rows: rows
          scale: scale
          softmax: softmax.tiling(shape=(rows, cols), dtype=dtype, workspace_bytes=scratch_bytes)
      cut_rows:
        outputs: {tiling_key: 2}
        struct: GatingCutTiling
        data:
          int64 pieces: ceil_div(cols, 4096)
    examples:
      # A row takes 4 * 1024 bytes of buffers and 1312 of scratch, and the budget is 188,160.
      - arch: Ascend910B3
        given: {shape: [4096, 256], dtype: float32}
        expect: {template: whole_rows, block_dim: 40, data: {rows: 34, softmax: {splitM: 34}}}
      - arch: Ascend950PR_9599
        given: {shape: [8, 32768], dtype: float32}
        expect: {template: cut_rows, block_dim: 8, data: {pieces: 8}}
      - arch: Ascend910B3
        given: {shape: [0, 256], dtype: float32}
        refused: holds no elements
