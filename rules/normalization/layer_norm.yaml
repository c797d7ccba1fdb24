# yaml-language-server: $schema=../../schemas/rules.schema.json
# The LayerNorm that returns a mean and a variance. The one that returns rstd is in layer_norm_rstd.yaml.
tables:
  layer_norm.size:
    about: Least and most scratch space LayerNorm can use.
    include: [norm.layer_size, norm.mean_variance, norm.support, norm.float32_reuse]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    uses_api_reserve: true
    outputs:
      min_bytes: scratch_bytes(h)
      max_bytes: scratch_bytes(rows * h)
    reproduces: [GetLayerNormMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [2, 9, 16], original_length: 11, dtype: float32}
        expect: {min_bytes: 384, max_bytes: 3648}
      - arch: DAV_2201
        given: {shape: [2, 7, 32], original_length: 32, dtype: float16}
        expect: {min_bytes: 512, max_bytes: 5504}
      - arch: DAV_3113
        given: {shape: [8, 128, 0], original_length: 9, dtype: float32}
        refused: true
      - arch: DAV_3002
        given: {shape: [3, 8, 19], original_length: 19, dtype: float16}
        expect: {min_bytes: 480, max_bytes: 5664}
        warns: true

  layer_norm.tiling:
    about: How LayerNorm splits its rows to fit a workspace.
    include: [norm.layer_tiling, norm.row_tiler, norm.support, norm.float32_reuse]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    uses_api_reserve: true
    require:
      - that: workspace_bytes >= least_bytes
        message: a workspace of {workspace_bytes} bytes holds no row; give workspace_bytes {least_bytes} or more
    values:
      least_bytes: (statistics_floats + copies * h) * FLOAT_BYTES
      pass_rows: min(rows_that_fit(workspace_floats, h), rows)
    struct: LayerNormTiling
    # The vendor keeps the misspelled name as an alias.
    reproduces: [GetLayerNormNDTilingInfo, GetLayerNormNDTillingInfo]
    examples:
      - arch: DAV_2201
        given: {shape: [3, 1, 8], original_length: 5, dtype: float32, workspace_bytes: 704}
        expect: {bLength: 3, sLength: 1, hLength: 8, originalHLength: 5, inputXSize: 24, meanVarSize: 3,
          numberOfTmpBuf: 3, meanTmpTensorPos: 0, meanTmpTensorSize: 8, varianceTmpTensorPos: 8,
          varianceTmpTensorSize: 8, tmpBufSize: 176, oneTmpSize: 24, firstTmpStartPos: 0, secondTmpStartPos: 24,
          thirdTmpStartPos: 48, loopRound: 1, inputRoundSize: 24, inputTailSize: 0, inputTailPos: 24,
          meanVarRoundSize: 3, meanVarTailSize: 0, meanVarTailPos: 3, bshCurLength: 24, bsCurLength: 3,
          lastDimValueBack: 0.200000003}
      - arch: DAV_2201
        given: {shape: [1, 7, 16], original_length: 15, dtype: float16, workspace_bytes: 256}
        expect: {bLength: 1, sLength: 7, hLength: 16, originalHLength: 15, inputXSize: 112}
      - arch: DAV_2201
        given: {shape: [8, 1, 0], original_length: 2047, dtype: float16, workspace_bytes: 96}
        refused: true
      - arch: DAV_3510
        given: {shape: [8, 17, 1], original_length: 1, dtype: float32, workspace_bytes: 1792}
        expect: {bLength: 8, sLength: 17, hLength: 1, inputXSize: 136, numberOfTmpBuf: 3}
        warns: true
