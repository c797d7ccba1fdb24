# yaml-language-server: $schema=../../schemas/rules.schema.json
# The gradients of gamma and beta. reuse_source makes no difference.
parts:
  layer_norm_grad_beta.buffers:
    needs:
      dtype: element type of the input
      h: length of a row
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    values:
      half: dtype == float16
      # Two rows of sums; for float16, also a widened row of each of the two inputs.
      row_bytes: (4 if half else 2) * h * FLOAT_BYTES

tables:
  layer_norm_grad_beta.size:
    about: Least and most scratch space LayerNormGradBeta can use.
    include: [norm.layer_size, layer_norm_grad_beta.buffers, norm.support, norm.float32_reuse]
    outputs:
      min_bytes: row_bytes
      max_bytes: rows * row_bytes
    reproduces: [GetLayerNormGradBetaMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [7, 32, 256], dtype: float16, original_length: 255}
        expect: {min_bytes: 4096, max_bytes: 917504}
      - {arch: DAV_2201, given: {shape: [8, 32, 128], dtype: float32}, expect: {min_bytes: 1024, max_bytes: 262144}}
      - arch: DAV_3002
        given: {shape: [8, 8, 256], dtype: float16}
        expect: {min_bytes: 4096, max_bytes: 262144}
        warns: no such kernel

  layer_norm_grad_beta.tiling:
    about: How LayerNormGradBeta splits its rows to fit a workspace.
    include: [norm.layer_tiling, layer_norm_grad_beta.buffers, norm.support, norm.float32_reuse]
    require:
      - that: workspace_bytes >= row_bytes
        message: a workspace of {workspace_bytes} bytes is below the minimum; give workspace_bytes {row_bytes} or more
    ensure:
      - that: 1 <= bsCurLength <= rows and loopRound * bsCurLength + bsTailSize == rows
        message: '{loopRound} passes of {bsCurLength} and a tail of {bsTailSize} do not cover the {rows} rows'
      - that: (inputDyTmpTensorPos + copies * oneCalSize) * FLOAT_BYTES <= workspace_bytes
        message: a pass of {bsCurLength} rows does not fit the workspace
    values:
      # float32 sums go straight to the outputs.
      sums_floats: 2 * h if half else 0
      copies: 2 if half else 1
      pass_rows: min((workspace_floats - sums_floats) // copies // h, rows)
      pass_floats: pass_rows * h
      tail_rows: rows % pass_rows
    struct: LayerNormGradBetaTiling
    outputs:
      stackBufferSize: workspace_floats
      bLength: shape[0]
      sLength: shape[1]
      hLength: h
      originalHLength: original_length
      bshLength: rows * h
      bsLength: rows
      oneCalSize: pass_floats
      numberOfTmpBuf: copies
      loopRound: rows // pass_rows
      inputTailSize: tail_rows * h
      inputTailPos: (rows - tail_rows) * h
      bsTailSize: tail_rows
      bshCurLength: pass_floats
      bsCurLength: pass_rows
      gammaTempTensorPos: 0
      betaTempTensorPos: h if half else 0
      inputDyTmpTensorPos: sums_floats
      resForGammaTmpTensorPos: sums_floats + pass_floats if half else 0
      reserved: 0
    reproduces: [GetLayerNormGradBetaNDTilingInfo]
    examples:
      - arch: DAV_2201
        given: {shape: [8, 16, 32], dtype: float16, workspace_bytes: 65536}
        expect: {bsCurLength: 128, loopRound: 1, bsTailSize: 0}
      - arch: DAV_2201
        given: {shape: [8, 9, 128], dtype: float32, workspace_bytes: 73728}
        expect: {bsCurLength: 72, loopRound: 1, bsTailSize: 0}
      - arch: DAV_1001
        given: {shape: [2, 16, 32], dtype: float16, original_length: 17, workspace_bytes: 0}
        refused: is below the minimum
