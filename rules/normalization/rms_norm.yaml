# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  rms_norm.rows:
    include: [norm.rows, norm.any_dtype, norm.basic_block]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    inputs:
      basic_block: bool = false
    require:
      - that: not basic_block or h < BASIC_BLOCK_LIMIT
        message: a basic block needs H below {BASIC_BLOCK_LIMIT}, not {h}; clear basic_block
    values:
      TILE_ROWS: 8
      BASIC_BLOCK_LIMIT: 2048
      # The squares, and a widened copy of a 2-byte input. Each row also has a sum; the sums fill whole blocks.
      copies: 2 if sizeof(dtype) == 2 else 1
      least_bytes: (copies * h + BLOCK_FLOATS) * FLOAT_BYTES

  rms_norm.support:
    include: [norm.no_bfloat16]
    support:
      DAV_2002, DAV_2201, DAV_3003, DAV_3113, DAV_3510: [float16, float32]
      DAV_1001, DAV_3002: none
    no_kernel: [DAV_1001, DAV_3002, DAV_5102]
    require:
      - that: not basic_block or original_length * sizeof(dtype) % BLOCK_BYTES == 0
        message: >-
          a basic block needs original_length ({original_length}) to fill whole {arch.block_bytes}-byte blocks;
          clear basic_block
        vendor: warns

tables:
  rms_norm.size:
    about: Least and most scratch space RmsNorm can use.
    include: [rms_norm.rows, rms_norm.support, check.warn_if_empty, norm.warn_unpadded]
    require:
      - that: 1 <= original_length <= given_h or given_h == 0
        message: original_length ({original_length}) must lie within the padded row; give 1 to {given_h}
        vendor: warns
    ensure:
      - that: min_bytes <= max_bytes
        message: max_bytes ({max_bytes}) is below min_bytes ({min_bytes}); allocate min_bytes
        vendor: warns
    values:
      # Padded as if they had the input's dtype.
      sums_floats: align_up(rows, BLOCK_BYTES // sizeof(dtype))
    outputs:
      min_bytes: least_bytes
      max_bytes: (copies * rows * h + sums_floats) * FLOAT_BYTES
    reproduces:
      - functions: [GetRmsNormMaxMinTmpSize]
        parameters: [srcShape, typeSize, isBasicBlock = false]
        warn:
          - unless: prod(srcShape[3:]) == 1
            message: the vendor reads only the first three axes of {srcShape}; merge the axes to [B, S, H]
        inputs:
          shape: srcShape[:3]
        returns: [maxValue, minValue]
    examples:
      - {arch: DAV_3510, given: {shape: [2, 24, 128], dtype: float16}, expect: {min_bytes: 1056, max_bytes: 49344}}
      - {arch: DAV_2201, given: {shape: [8, 21, 32], dtype: float32}, expect: {min_bytes: 160, max_bytes: 22176}}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [8, 8, 2040], dtype: float16}
        expect: {min_bytes: 16352, max_bytes: 1044736}
        warns: does not fill whole 32-byte blocks

  rms_norm.tiling:
    about: How RmsNorm splits its rows to fit a workspace.
    include: [rms_norm.rows, norm.not_empty, norm.workspace, rms_norm.support]
    require:
      - that: rows * h < pow2(32)
        message: the vendor counts elements in 32 bits, and {shape} overflows them; use a smaller shape
      - that: given_h == padded_h
        message: the last axis ({given_h}) does not fill whole {arch.block_bytes}-byte blocks; pad it to {padded_h}
      - that: 1 <= original_length <= h
        message: original_length ({original_length}) must lie within the padded row; give 1 to {h}
      - that: workspace_bytes >= least_bytes
        message: a workspace of {workspace_bytes} bytes holds no row; give workspace_bytes {least_bytes} or more
    ensure:
      - that: 1 <= mainBsLength <= rows and loopRound * mainBsLength + tailBsLength == rows
        message: '{loopRound} passes of {mainBsLength} and a tail of {tailBsLength} do not cover the {rows} rows'
      - that: layout_bytes <= workspace_bytes
        message: the tiling lays out {layout_bytes} bytes in a workspace of {workspace_bytes}; give it that many
        vendor: warns
    values:
      MOST_REPEATS: 255

      # Unlike the size, the tiling widens 1-byte and 8-byte inputs too, and takes one row even if it does not fit.
      row_floats: h if sizeof(dtype) == FLOAT_BYTES else 2 * h
      # A set of rows shares one block of sums. What is left after whole sets needs one more block.
      set_floats: BLOCK_FLOATS * row_floats + BLOCK_FLOATS
      spare_rows: max(workspace_floats % set_floats - BLOCK_FLOATS, 0) // row_floats
      rows_that_fit: workspace_floats // set_floats * BLOCK_FLOATS + spare_rows
      most_rows: min(max(rows_that_fit, 1), rows)

      pass_rows:
        - when: not basic_block
          then: min(most_rows, MOST_REPEATS)
        - when: most_rows >= TILE_ROWS
          then: align_down(most_rows, TILE_ROWS)
        - otherwise: most_rows
      tail_rows: rows % pass_rows
      layout_bytes: (mainBsLengthAlign + pass_rows * row_floats) * FLOAT_BYTES
    struct: RmsNormTiling
    outputs:
      bLength: shape[0]
      sLength: shape[1]
      hLength: h
      originalHLength: original_length
      float32 reciprocalOfHLength: float32_div(1, original_length)
      mainBshLength: pass_rows * h
      mainBsLength: pass_rows
      mainBsLengthAlign: align_up(pass_rows, BLOCK_FLOATS)
      loopRound: rows // pass_rows
      inputTailPos: (rows - tail_rows) * h
      tailBshLength: tail_rows * h
      tailBsLength: tail_rows
    reproduces:
      - functions: [GetRmsNormTilingInfo]
        parameters: [srcShape, originSrcShape: shape, stackBufferByteSize, typeSize, isBasicBlock = false]
        require:
          - that: len(originSrcShape) == 3 and originSrcShape[:2] == srcShape[:2]
            message: originSrcShape is {originSrcShape}; give [B, S, original H] with the B and S of {srcShape}
        warn:
          - unless: typeSize > 0
            message: typeSize is 0, which the vendor does not check and sizes like 8; give 2 or 4
        inputs:
          original_length: originSrcShape[2]
          dtype: dtype_of_size(typeSize) if typeSize > 0 else int64
    examples:
      - arch: DAV_3510
        given: {shape: [8, 48, 32], dtype: float16, workspace_bytes: 99840}
        expect: {mainBsLength: 255, loopRound: 1, tailBsLength: 129}
      - arch: DAV_3510
        given: {shape: [2, 32, 256], dtype: float32, original_length: 252, workspace_bytes: 131584}
        expect: {mainBsLength: 64, loopRound: 1, tailBsLength: 0}
      - arch: DAV_2002
        as_vendor: true
        given: {shape: [4, 36, 64], dtype: float32, original_length: 63, basic_block: true, workspace_bytes: 74880}
        expect: {mainBsLength: 144, loopRound: 1, tailBsLength: 0}
        warns: a basic block needs original_length
