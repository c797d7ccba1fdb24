# yaml-language-server: $schema=../../schemas/rules.schema.json
# BatchNorm normalizes down the batch: the input is B rows of S x H columns, and a pass takes a strip of columns.
# The vendor passes two shapes, and reads B from the original one and S and H from the padded one.
parts:
  batch_norm.columns:
    include: [norm.units, norm.any_dtype]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    inputs:
      shape: {type: shape, about: "[B, S, H], with S x H padded to whole 32-byte blocks and B not padded."}
      reuse_source: bool = false  # makes no difference
      basic_block: bool = false
    require:
      - that: len(shape) == 3
        message: the shape must be [B, S, H]; give [{prod(shape[:1])}, 1, {prod(shape[1:])}]
      - that: not basic_block or given_columns % REPEAT_FLOATS == 0
        message: a basic block needs S x H in multiples of {REPEAT_FLOATS}; pad it to {align_up(columns, REPEAT_FLOATS)}
      - that: not basic_block or batch % TILE_ROWS == 0
        message: a basic block needs B to be a multiple of {TILE_ROWS}, not {batch}; clear basic_block
    values:
      COPIES: 3
      TILE_ROWS: 8
      batch: shape[0]
      # Rows lie whole blocks apart, but the vendor takes them as given.
      columns: given_columns if as_vendor else padded_columns
      given_columns: shape[1] * shape[2]
      padded_columns: align_up(given_columns, BLOCK_BYTES // sizeof(dtype))

      # Work copies of a strip, then a mean and a variance for every column.
      scratch_bytes(width): COPIES * buffer_bytes(batch * width) + 2 * buffer_bytes(columns)
      narrowest_strip:
        - when: basic_block
          then: REPEAT_FLOATS
        - when: sizeof(dtype) == 2
          then: 2 * BLOCK_FLOATS
        - otherwise: BLOCK_FLOATS

  batch_norm.limits:
    include: [norm.no_bfloat16]
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    require:
      - that: not basic_block or columns < BASIC_BLOCK_LIMIT
        message: a basic block needs S x H below {BASIC_BLOCK_LIMIT}, not {columns}; clear basic_block
        vendor: warns
    values:
      BASIC_BLOCK_LIMIT: 2048

tables:
  batch_norm.size:
    about: Least and most scratch space BatchNorm can use.
    include: [batch_norm.columns, norm.support, batch_norm.limits, check.warn_if_empty]
    warn:
      - unless: given_columns == padded_columns
        message: S x H ({given_columns}) does not fill whole {BLOCK_BYTES}-byte blocks; pad it to {padded_columns}
    ensure:
      - that: min_bytes <= max_bytes
        message: max_bytes ({max_bytes}) is below min_bytes, as S x H is under {narrowest_strip}; allocate {min_bytes}
        vendor: warns
    outputs:
      min_bytes: scratch_bytes(narrowest_strip)
      max_bytes: scratch_bytes(columns)
    reproduces:
      - functions: [GetBatchNormMaxMinTmpSize]
        parameters: [srcShape, originSrcShape: shape, typeSize, isReuseSource, isBasicBlock = false]
        require:
          - that: len(srcShape) >= 3 and len(originSrcShape) >= 1
            message: srcShape is {srcShape} and originSrcShape is {originSrcShape}; give [B, S, H] for both
        warn:
          - unless: prod(srcShape[3:]) == 1
            message: the vendor reads only the first three axes of {srcShape}; merge the axes to [B, S, H]
          - unless: typeSize > 0
            message: typeSize is 0, which the vendor does not check and sizes like 8; give 2 or 4
        inputs:
          shape: (originSrcShape[0], srcShape[1], srcShape[2])
          dtype: dtype_of_size(typeSize) if typeSize > 0 else int64
        returns: [maxValue, minValue]
    examples:
      - {arch: DAV_3510, given: {shape: [32, 8, 512], dtype: float16}, expect: {min_bytes: 38912, max_bytes: 1605632}}
      - {arch: DAV_2201, given: {shape: [17, 32, 256], dtype: float32}, expect: {min_bytes: 67168, max_bytes: 1736704}}
      - arch: DAV_2002
        as_vendor: true
        given: {shape: [8, 32, 64], dtype: float16, reuse_source: true, basic_block: true}
        expect: {min_bytes: 22528, max_bytes: 212992}
        warns: a basic block needs S x H below 2048

  batch_norm.tiling:
    about: How BatchNorm splits its columns to fit a workspace.
    include: [batch_norm.columns, norm.not_empty, norm.workspace, norm.support, batch_norm.limits,
      check.count_in_32_bits]
    require:
      - that: given_columns == padded_columns
        message: S x H ({given_columns}) does not fill whole {BLOCK_BYTES}-byte blocks; pad it to {padded_columns}
      - that: workspace_bytes >= least_bytes
        message: a workspace of {workspace_bytes} bytes is too small; give workspace_bytes {least_bytes} or more
    ensure:
      - that: 1 <= shCurLength and loopRound * shCurLength + meanVarTailSize == columns
        message: '{loopRound} strips of {shCurLength} and a tail of {meanVarTailSize} do not cover {columns} columns'
      - that: (thirdTmpStartPos + oneTmpSize) * FLOAT_BYTES <= workspace_bytes
        message: a strip of {shCurLength} columns does not fit the workspace
    values:
      HALF_BLOCK_LANES: arch.block_bytes // 2
      single: sizeof(dtype) == FLOAT_BYTES

      # float32 statistics go straight to the outputs.
      mean_floats: align_up(columns, BLOCK_FLOATS)
      statistics_floats: 0 if single else 2 * mean_floats
      strip_step:
        - when: basic_block
          then: REPEAT_FLOATS
        - when: single
          then: BLOCK_FLOATS
        - otherwise: HALF_BLOCK_LANES
      # This is the size's minimum, except for 1-byte and 8-byte elements, whose minimum holds only half a step.
      least_bytes: scratch_bytes(strip_step)

      strip: min(align_down((workspace_floats - statistics_floats) // COPIES // batch, strip_step), columns)
      pass_floats: batch * strip
      tail_columns: columns % strip
    struct: BatchNormTiling
    outputs:
      originalBLength: batch
      meanVarSize: columns
      meanTmpTensorPos: 0
      varianceTmpTensorPos: mean_floats
      tmpBufSize: workspace_floats
      oneTmpSize: pass_floats
      firstTmpStartPos: statistics_floats
      secondTmpStartPos: statistics_floats + pass_floats
      thirdTmpStartPos: statistics_floats + 2 * pass_floats
      loopRound: columns // strip
      inputTailSize: batch * tail_columns
      inputTailPos: columns - tail_columns
      meanVarTailSize: tail_columns
      meanVarTailPos: columns - tail_columns
      bshCurLength: pass_floats
      shCurLength: strip
      float32 firstDimValueBack: float32_div(1, batch)
      # The last three count blocks.
      castHalfRepStride: REPEAT_FLOATS // HALF_BLOCK_LANES
      shCurLengthBlockNum: strip // BLOCK_FLOATS
      castHalfOutRepStride: columns // HALF_BLOCK_LANES
    reproduces:
      - functions: [GetBatchNormNDTilingInfo]
        parameters:
          - srcShape
          - originSrcShape: shape
          - stackBufferByteSize
          - typeSize
          - isReuseSource
          - isBasicBlock = false
        require:
          - that: len(srcShape) == len(originSrcShape) == 3
            message: srcShape is {srcShape} and originSrcShape is {originSrcShape}; give [B, S, H] for both
        warn:
          - unless: typeSize > 0
            message: typeSize is 0, which the vendor does not check and sizes like 8; give 2 or 4
        inputs:
          shape: (originSrcShape[0], srcShape[1], srcShape[2])
          dtype: dtype_of_size(typeSize) if typeSize > 0 else int64
    examples:
      - arch: DAV_2201
        given: {shape: [8, 8, 32], dtype: float16, workspace_bytes: 53248}
        expect: {shCurLength: 256, loopRound: 1, meanVarTailSize: 0}
      - arch: DAV_3510
        given: {shape: [8, 2, 384], dtype: float32, workspace_bytes: 65536}
        expect: {shCurLength: 680, loopRound: 1, meanVarTailSize: 88}
      - {arch: DAV_3510, given: {shape: [64, 12, 16], dtype: float16, workspace_bytes: 13792}, refused: is too small}
