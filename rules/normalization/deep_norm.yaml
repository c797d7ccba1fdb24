# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  deep_norm.rows:
    include: [norm.rows, norm.not_empty, norm.mean_variance]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    inputs:
      dtype: [float16, float32]
      reuse_source: bool = false
      basic_block: bool = false
    require:
      - that: not basic_block or h % REPEAT_FLOATS == 0
        message: a basic block needs H to be a multiple of {REPEAT_FLOATS}; pad it to {align_up(h, REPEAT_FLOATS)}
      - that: not basic_block or rows % TILE_ROWS == 0
        message: a basic block needs B x S to be a multiple of {TILE_ROWS}; pad it to {align_up(rows, TILE_ROWS)}
    values:
      TILE_ROWS: 8
      LONGEST_ROW: 255 * BLOCK_FLOATS
      least_bytes: scratch_bytes(h)

tables:
  deep_norm.size:
    about: Least and most scratch space DeepNorm can use.
    include: [deep_norm.rows, norm.support, norm.float32_reuse]
    warn:
      - unless: h == padded_h
        message: the last axis ({h}) does not fill whole 32-byte blocks; pad it to {padded_h}
      - unless: h <= LONGEST_ROW
        message: DeepNorm has no tiling for rows of {h}; keep the last axis to {LONGEST_ROW} or less
    outputs:
      min_bytes: least_bytes
      max_bytes: scratch_bytes(rows * h)
    reproduces:
      - functions: [GetDeepNormMaxMinTmpSize]
        parameters: {srcShape: shape, typeSize: int, isReuseSource: bool, isBasicBlock: bool}
        inputs:
          shape: srcShape
          dtype: dtype_of_size(typeSize)
          reuse_source: isReuseSource
          basic_block: isBasicBlock
        returns: {maxValue: max_bytes, minValue: min_bytes}
    examples:
      - arch: DAV_3510
        given: {shape: [3, 3, 56], dtype: float32}
        expect: {min_bytes: 800, max_bytes: 6176}
      - arch: DAV_3510
        given: {shape: [8, 48, 1024], dtype: float16}
        expect: {min_bytes: 15360, max_bytes: 4721664}
      - arch: DAV_3510
        given: {shape: [7, 2, 0], dtype: float32}
        refused: true
      - arch: DAV_2201
        given: {shape: [2, 2, 65], dtype: float32, basic_block: true}
        refused: true
      - arch: DAV_3510
        given: {shape: [8, 9, 528, 2], dtype: float16, basic_block: true}
        refused: true
      - arch: DAV_3113
        given: {shape: [1, 435, 128], dtype: float32, reuse_source: true, basic_block: true}
        refused: true
      - arch: DAV_1001
        given: {shape: [4, 2, 24], dtype: float16}
        expect: {min_bytes: 352, max_bytes: 2368}
        warns: true
      - arch: DAV_5102
        given: {shape: [1, 2, 2048], dtype: float16}
        expect: {min_bytes: 24640, max_bytes: 49216}
        warns: true

  deep_norm.tiling:
    about: How DeepNorm splits its rows to fit a workspace.
    include: [deep_norm.rows, norm.row_tiler, norm.support, norm.float32_reuse]
    require:
      - that: h == padded_h
        message: the last axis ({h}) does not fill whole 32-byte blocks; pad it to {padded_h}
      - that: h <= LONGEST_ROW
        message: DeepNorm has no tiling for rows of {h}; keep the last axis to {LONGEST_ROW} or less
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
        parameters:
          srcShape: shape
          originSrcShape: shape
          stackBufferSize: int
          typeSize: int
          isReuseSource: bool
          isBasicBlock: bool
        require:
          - that: len(originSrcShape) >= 3 and originSrcShape[:2] == srcShape[:2]
            message: originSrcShape is {originSrcShape}; give [B, S, original H] with the B and S of {srcShape}
        inputs:
          shape: srcShape
          original_length: originSrcShape[2]
          dtype: dtype_of_size(typeSize)
          reuse_source: isReuseSource
          basic_block: isBasicBlock
          workspace_bytes: stackBufferSize
    examples:
      - arch: DAV_3510
        given: {shape: [1, 8, 16], original_length: 3, dtype: float16, workspace_bytes: 320}
        expect: {bLength: 1, sLength: 8, hLength: 16, originalHLength: 3, inputXSize: 128, meanVarSize: 8,
          numberOfTmpBuf: 3, meanTmpTensorPos: 0, meanTmpTensorSize: 8, varianceTmpTensorPos: 8,
          varianceTmpTensorSize: 8, tmpBufSize: 80, oneTmpSize: 16, firstTmpStartPos: 16, secondTmpStartPos: 32,
          thirdTmpStartPos: 48, loopRound: 8, inputRoundSize: 16, inputTailSize: 0, inputTailPos: 128,
          meanVarRoundSize: 1, meanVarTailSize: 0, meanVarTailPos: 8, bshCurLength: 16, bsCurLength: 1,
          lastDimValueBack: 0.333333343}
      - arch: DAV_2201
        given: {shape: [2, 24, 64], original_length: 64, dtype: float32, basic_block: true, workspace_bytes: 6784}
        expect: {oneTmpSize: 512, thirdTmpStartPos: 1024, loopRound: 6, inputTailSize: 0, inputTailPos: 3072}
      - arch: DAV_2201
        given: {shape: [4, 64, 7], original_length: 7, dtype: float16, workspace_bytes: 2143}
        refused: true
      - arch: DAV_2201
        given: {shape: [2, 3, 1280], original_length: 1280, dtype: float32, workspace_bytes: 9812}
        refused: true
      - arch: DAV_2201
        given: {shape: [8, 128, 8], original_length: 1, dtype: float32, basic_block: true, workspace_bytes: 1024}
        refused: true
      - arch: DAV_2201
        given: {shape: [1, 128, 0], original_length: 1088, dtype: float32, basic_block: true, workspace_bytes: 16384}
        refused: true
      - arch: DAV_3510
        given: {shape: [8, 128, 2048], original_length: 2034, dtype: float16, basic_block: true,
          workspace_bytes: 9399158}
        refused: true
      - arch: DAV_2002
        given: {shape: [8, 36, 4096, 16], original_length: 4096, dtype: float16, workspace_bytes: 5465888}
        refused: true
      - arch: DAV_3002
        given: {shape: [2, 48, 1152], original_length: 0, dtype: float32, reuse_source: true,
          workspace_bytes: 1771008}
        refused: true
      - arch: DAV_3002
        given: {shape: [8, 61, 1280], original_length: 1267, dtype: float16, basic_block: true,
          workspace_bytes: 3730304}
        refused: true
      - arch: DAV_3002
        given: {shape: [1, 1, 64], original_length: 64, dtype: float16, reuse_source: true, basic_block: true,
          workspace_bytes: 131072}
        refused: true
