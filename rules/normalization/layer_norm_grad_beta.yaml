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
      - arch: DAV_3510
        given: {shape: [2, 1, 16], original_length: 4, dtype: float16}
        expect: {min_bytes: 256, max_bytes: 512}
      - arch: DAV_3510
        given: {shape: [8, 65, 8], original_length: 4, dtype: float32}
        expect: {min_bytes: 64, max_bytes: 33280}
      - arch: DAV_3510
        given: {shape: [2, 127, 640], original_length: 0, dtype: float16}
        refused: true
      - arch: DAV_2201
        given: {shape: [7, 0, 32], original_length: 32, dtype: float16, reuse_source: true}
        refused: true
      - arch: DAV_2201
        given: {shape: [3, 38, 113], original_length: 113, dtype: float16}
        expect: {min_bytes: 1808, max_bytes: 206112}
        warns: true

  layer_norm_grad_beta.tiling:
    about: How LayerNormGradBeta splits its rows to fit a workspace.
    include: [norm.layer_tiling, layer_norm_grad_beta.buffers, norm.support, norm.float32_reuse]
    require:
      - that: workspace_bytes >= row_bytes
        message: a workspace of {workspace_bytes} bytes is below the minimum; give workspace_bytes {row_bytes} or more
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
      - arch: DAV_3510
        given: {shape: [2, 3, 8], original_length: 2, dtype: float32, workspace_bytes: 96}
        expect: {stackBufferSize: 24, bLength: 2, sLength: 3, hLength: 8, originalHLength: 2, bshLength: 48,
          bsLength: 6, oneCalSize: 24, numberOfTmpBuf: 1, loopRound: 2, inputTailSize: 0, inputTailPos: 48,
          bsTailSize: 0, bshCurLength: 24, bsCurLength: 3, gammaTempTensorPos: 0, betaTempTensorPos: 0,
          inputDyTmpTensorPos: 0, resForGammaTmpTensorPos: 0, reserved: 0}
      - arch: DAV_3510
        given: {shape: [8, 1, 16], original_length: 3, dtype: float16, workspace_bytes: 4096}
        expect: {stackBufferSize: 1024, bLength: 8, sLength: 1, hLength: 16, originalHLength: 3}
      - arch: DAV_3510
        given: {shape: [1, 17, 48], original_length: 48, dtype: float32, workspace_bytes: 279}
        refused: true
      - arch: DAV_3510
        given: {shape: [0, 27, 1280], original_length: 1279, dtype: float16, reuse_source: true,
          workspace_bytes: 4096}
        refused: true
      - arch: DAV_5102
        given: {shape: [2, 2, 40], original_length: 0, dtype: float32, workspace_bytes: 704}
        refused: true
      - arch: DAV_2201
        given: {shape: [8, 8, 271], original_length: 271, dtype: float16, workspace_bytes: 12480}
        expect: {stackBufferSize: 3120, bLength: 8, hLength: 271, bshLength: 17344, bsLength: 64}
        warns: true
