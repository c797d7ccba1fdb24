# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  deep_norm.rows:
    include: [norm.rows, norm.not_empty, norm.mean_variance, norm.basic_block]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    inputs:
      dtype: [float16, float32]
      reuse_source: bool = false
      basic_block: bool = false
    values:
      TILE_ROWS: 8
      LONGEST_ROW: 255 * BLOCK_FLOATS
      longest_padded_row: align_down(LONGEST_ROW, BLOCK_BYTES // sizeof(dtype))
      least_bytes: scratch_bytes(h)

  deep_norm.support:
    include: [norm.support, norm.float32_reuse]
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113, DAV_5102]

tables:
  deep_norm.size:
    about: Least and most scratch space DeepNorm can use.
    include: [deep_norm.rows, deep_norm.support, norm.warn_unpadded]
    # The vendor sizes these, but no workspace gives them a tiling.
    require:
      - that: h <= LONGEST_ROW
        message: DeepNorm has no tiling for rows of {h}; keep the last axis to {longest_padded_row} or less
        vendor: warns
      - that: 1 <= original_length <= given_h
        message: original_length ({original_length}) must lie within the padded row; give 1 to {given_h}
        vendor: warns
      - that: not basic_block or original_length == h
        message: a basic block cannot hold padding ({original_length} padded to {h}); clear basic_block
        vendor: warns
    outputs:
      min_bytes: least_bytes
      max_bytes: scratch_bytes(rows * h)
    reproduces:
      - functions: [GetDeepNormMaxMinTmpSize]
        parameters: [srcShape, typeSize, isReuseSource, isBasicBlock]
        returns: [maxValue, minValue]
    examples:
      - {arch: DAV_3510, given: {shape: [8, 48, 1024], dtype: float16}, expect: {min_bytes: 15360, max_bytes: 4721664}}
      - {arch: DAV_2201, given: {shape: [8, 32, 352], dtype: float32}, expect: {min_bytes: 6272, max_bytes: 1083392}}
      - arch: DAV_5102
        as_vendor: true
        given: {shape: [1, 2, 2048], dtype: float16}
        expect: {min_bytes: 24640, max_bytes: 49216}
        warns: has no tiling for rows of 2048

  deep_norm.tiling:
    about: How DeepNorm splits its rows to fit a workspace.
    include: [deep_norm.rows, norm.row_tiler, norm.row_promises, deep_norm.support]
    require:
      - that: given_h == padded_h
        message: the last axis ({given_h}) does not fill whole {arch.block_bytes}-byte blocks; pad it to {padded_h}
      - that: h <= LONGEST_ROW
        message: DeepNorm has no tiling for rows of {h}; keep the last axis to {longest_padded_row} or less
      - that: 1 <= original_length <= h
        message: original_length ({original_length}) must lie within the padded row; give 1 to {h}
      - that: not basic_block or original_length == h
        message: a basic block cannot hold padding ({original_length} padded to {h}); clear basic_block
      - that: workspace_bytes >= least_bytes
        message: a workspace of {workspace_bytes} bytes is below the minimum; give workspace_bytes {least_bytes} or more
    values:
      most_rows: min(rows_that_fit(workspace_floats, h), rows)
      pass_rows:
        - when: basic_block and most_rows >= TILE_ROWS
          then: align_down(most_rows, TILE_ROWS)
        - otherwise: most_rows
    struct: DeepNormTiling
    reproduces:
      - functions: [GetDeepNormTilingInfo]
        parameters: [srcShape, originSrcShape: shape, stackBufferSize, typeSize, isReuseSource, isBasicBlock]
        require:
          - that: len(originSrcShape) >= 3 and originSrcShape[:2] == srcShape[:2]
            message: originSrcShape is {originSrcShape}; give [B, S, original H] with the B and S of {srcShape}
        inputs:
          original_length: originSrcShape[2]
    examples:
      - arch: DAV_3510
        given: {shape: [8, 2, 512], dtype: float16, basic_block: true, workspace_bytes: 49152}
        expect: {bsCurLength: 7, loopRound: 2, meanVarTailSize: 2}
      - arch: DAV_3510
        given: {shape: [1, 4, 2016], dtype: float32, original_length: 2007, workspace_bytes: 67360}
        expect: {bsCurLength: 2, loopRound: 2, meanVarTailSize: 0}
      - arch: DAV_2201
        given: {shape: [4, 16, 64], dtype: float16, reuse_source: true, basic_block: true, workspace_bytes: 99328}
        expect: {bsCurLength: 64, loopRound: 1, meanVarTailSize: 0}
        warns: only a float32 source can be reused
