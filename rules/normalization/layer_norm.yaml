# yaml-language-server: $schema=../../schemas/rules.schema.json
# The LayerNorm that returns a mean and a variance. The one that returns rstd is in layer_norm_rstd.yaml.
tables:
  layer_norm.size:
    about: Least and most scratch space LayerNorm can use.
    include: [norm.layer_size, norm.mean_variance, norm.kernels, norm.support, norm.float32_reuse]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    uses_api_reserve: [DAV_1001, DAV_2002, DAV_2201]
    outputs:
      min_bytes: scratch_bytes(h)
      max_bytes: scratch_bytes(rows * h)
    reproduces: [GetLayerNormMaxMinTmpSize]
    examples:
      - {arch: DAV_2201, given: {shape: [8, 16, 96], dtype: float16}, expect: {min_bytes: 2176, max_bytes: 148480}}
      - {arch: DAV_2002, given: {shape: [8, 4, 256], dtype: float32}, expect: {min_bytes: 3328, max_bytes: 98560}}
      - arch: DAV_2002
        as_vendor: true
        given: {shape: [8, 34, 129], dtype: float32, reuse_source: true}
        expect: {min_bytes: 3264, max_bytes: 282880}
        warns: does not fill whole 32-byte blocks

  layer_norm.tiling:
    about: How LayerNorm splits its rows to fit a workspace.
    include: [norm.layer_tiling, norm.row_tiler, norm.row_promises, norm.kernels, norm.support, norm.float32_reuse]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    uses_api_reserve: [DAV_1001, DAV_2002, DAV_2201]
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
        given: {shape: [7, 4, 256], dtype: float16, workspace_bytes: 65536}
        expect: {bsCurLength: 21, loopRound: 1, meanVarTailSize: 7}
      - arch: DAV_3510
        given: {shape: [2, 64, 64], dtype: float32, original_length: 60, workspace_bytes: 99328}
        expect: {bsCurLength: 128, loopRound: 1, meanVarTailSize: 0}
      # Derived: three float32 copies of one row take 12288 bytes.
      - {arch: DAV_2201, given: {shape: [2, 8, 1024], dtype: float16, workspace_bytes: 8192}, refused: holds no row}
