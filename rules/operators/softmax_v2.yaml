# yaml-language-server: $schema=../../schemas/rules.schema.json
# The shape folds to (outer, r, inner) around the axis. With an inner of 1 the r elements of a softmax are a row;
# otherwise they are a column.
tables:
  op.softmax_v2:
    about: The whole host tiling of the SoftmaxV2 operator.
    include: [promise.cores_cover_work, promise.block_dim_within_cores, op.buffers_within_ub]
    archs: [DAV_3510]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    inputs:
      shape: shape
      dtype: [float16, bfloat16, float32]
      axis: signed int = -1
      half_to_float: {type: bool, default: false, about: The output is float32.}
      batch_invariant: {type: bool, default: false, about: The run has deterministic level 3.}
    context:
      shape: input[0].shape
      dtype: input[0].dtype
      axis: attr[0].item
      half_to_float: attr[1].bool
      batch_invariant: deterministic_level == 3
      workspace_bytes: whole
    require:
      - that: dtype == float16 or not half_to_float
        message: half_to_float takes float16, not {dtype}; leave it out
      - that: rank <= MOST_AXES
        message: the shape {shape} has more than {MOST_AXES} axes; merge those before or after the axis
      - that: 0 not in shape
        message: the shape {shape} holds no elements; give each axis a length of 1 or more
      - that: prod(shape) <= INT64_MAX
        message: the vendor counts elements in an int64, and {shape} overflows it; use a smaller shape
      - that: -rank <= axis < rank
        message: the shape {shape} has no axis {axis}; give one from {-rank} to {rank - 1}
    values:
      MOST_AXES: 8
      INT64_MAX: 9223372036854775807
      FLOAT_BYTES: sizeof(float32)

      x_shape: shape if len(shape) > 0 else (1,)
      rank: len(x_shape)
      r: x_shape[axis]
      outer: prod(x_shape[:axis]) if r > 1 else 1
      inner: prod(x_shape[axis:][1:]) if r > 1 else prod(x_shape)
      by_rows: inner == 1 and (axis in (-1, rank - 1) or not batch_invariant)

      x_bytes: sizeof(dtype)
      y_bytes: FLOAT_BYTES if half_to_float else x_bytes
      register_floats: arch.vector_register_bytes // FLOAT_BYTES

      per_core(tiles): ceil_div(tiles, chip.vector_cores)
      cores_for(tiles): ceil_div(tiles, per_core(tiles))
      # A sum of n terms first adds those past this power of two to those before it.
      fold_point(n): floor_pow2(n - 1) if n > 1 else 0
      last_piece(length, piece): length - (ceil_div(length, piece) - 1) * piece
      # Columns go in groups. A tile takes as many groups as fit, unless that would leave cores idle.
      tile_columns(group, groups_that_fit): >-
        group * min(groups_that_fit, ceil_div(inner, group), per_core(outer * ceil_div(inner, group)))
    outputs:
      workspace_bytes: arch.system_workspace_bytes
    templates:
      short_rows:
        about: Short rows are transposed, so that each lane of a register holds one.
        when: inner == 1 and r <= LONGEST_ROW and not batch_invariant and not is_middling and rows_that_fit > 0
        ensure:
          - that: (tiles - 1) * rows < outer <= tiles * rows
            message: "{tiles} tiles of {rows} do not cover the {outer} rows exactly"
        values:
          LONGEST_ROW: 16
          is_middling: 5 * chip.vector_cores <= outer <= 160 * chip.vector_cores
          block_elements: arch.block_bytes // y_bytes
          padded_r: align_up(r, block_elements)
          # The input, the output and a float32 copy, twice each, and one statistic.
          row_bytes: 2 * padded_r * (x_bytes + y_bytes + FLOAT_BYTES) + FLOAT_BYTES
          rows_that_fit: align_down(chip.usable_ub_bytes // row_bytes, register_floats)
          rows: align_up(min(outer, rows_that_fit), register_floats)
          tiles: ceil_div(outer, rows)
          work: tiles
          core_work: per_core(tiles)
          kernel_bytes: rows * row_bytes
        outputs: {tiling_key: 500, block_dim: cores_for(tiles)}
        struct: SoftmaxV2ArSmallRTilingData
        data:
          int64 totalA0Len: outer
          int64 totalRLen: r
          int64 totalTiles: tiles
          int64 tilesPerCore: per_core(tiles)
          int64 tileA0Len: rows
          int64 tileA0Tail: last_piece(outer, rows)
          int64 rTileBase: block_elements
          int64 rAligned: padded_r

      whole_rows:
        about: A tile holds whole rows.
        when: by_rows and r <= LONGEST_ROW and rows_that_fit > 0
        values:
          LONGEST_ROW: 16384
          RESERVED_BYTES: 1024
          padded_r: align_up(r, arch.block_bytes // x_bytes)
          registers: ceil_div(r, register_floats)
          partial_sum_bytes: align_up(fold_point(registers) * FLOAT_BYTES, arch.block_bytes) if registers > 2 else 0
          # The input and the output, twice each, and a float32 copy.
          row_bytes: padded_r * (2 * x_bytes + 2 * y_bytes + FLOAT_BYTES) + partial_sum_bytes
          rows_that_fit: (chip.usable_ub_bytes - RESERVED_BYTES) // row_bytes
          rows: min(rows_that_fit, per_core(outer))
          work: outer
          core_work: per_core(outer)
          kernel_bytes: rows * row_bytes
        outputs: {tiling_key: 1000, block_dim: cores_for(outer)}
        struct: SoftmaxV2ARTilingData
        data:
          int64 a: outer
          int64 r: r
          int64 rAligned: padded_r
          int64 ubFactor: rows
          int64 aBlockFactor: per_core(outer)
          int64 rLoopCount: ceil_div(padded_r, register_floats)
          int64 binaryTmpSize: rows * partial_sum_bytes

      cut_rows:
        about: A row is too long for UB, and is read in pieces.
        when: by_rows and elements_that_fit > 0
        ensure:
          - that: (pieces - 1) * piece < r <= pieces * piece
            message: "{pieces} pieces of {piece} do not cover a row of {r} exactly"
        values:
          # The maximum, the sum, and the partial sums.
          RESERVED_BYTES: 32 + 32 + 2048
          # Three copies of the input, two of the output and one in float32.
          elements_that_fit: (chip.usable_ub_bytes - RESERVED_BYTES) // (3 * x_bytes + 2 * y_bytes + FLOAT_BYTES)
          # That many elements fill whole blocks at any element size.
          piece: min(r, align_down(elements_that_fit, arch.block_bytes))
          pieces: ceil_div(r, piece)
          work: outer
          core_work: per_core(outer)
          kernel_bytes: >-
            3 * whole_blocks(piece * x_bytes) + 2 * whole_blocks(piece * y_bytes) + whole_blocks(piece * FLOAT_BYTES)
            + RESERVED_BYTES
          whole_blocks(bytes): align_up(bytes, arch.block_bytes)
        outputs: {tiling_key: 2000, block_dim: cores_for(outer)}
        struct: SoftmaxV2ArRecomputeTilingData
        data:
          int64 a: outer
          int64 r: r
          int64 ubFactor: piece
          int64 ubFactorTail: r % piece
          int64 aBlockFactor: per_core(outer)
          int64 aLoopCountCeil: pieces
          int64 basicBlockLoop: fold_point(pieces)
          int64 mainFoldCount: r // piece - fold_point(pieces)

      whole_columns:
        about: A tile holds whole columns.
        when: groups_that_fit > 0
        ensure:
          - that: columns >= group and columns % group == 0
            message: a tile of {columns} columns is not whole groups of {group}
        values:
          SUM_ROWS: 8
          group: arch.vector_register_bytes // x_bytes
          # Two copies of the input, three in float32, and two statistics.
          column_bytes: r * (2 * x_bytes + 3 * FLOAT_BYTES) + 2 * FLOAT_BYTES
          groups_that_fit: chip.usable_ub_bytes // column_bytes // group
          columns: tile_columns(group, groups_that_fit)
          tiles: outer * ceil_div(inner, columns)
          work: tiles
          core_work: per_core(tiles)
          kernel_bytes: columns * column_bytes

          # The sum goes SUM_ROWS rows at a step. If one step does it, every field from binaryAddK on is 0.
          folds: r > SUM_ROWS
          pitch: columns if folds else 0
          head_rows: fold_point(r) if folds else 0
          folded_rows: r - head_rows if folds else 0
          head_steps: head_rows // SUM_ROWS
          folded_steps: ceil_div(folded_rows, SUM_ROWS)
          last_step_row: max(folded_steps - 1, 0) * SUM_ROWS
          # A row that the last step lacks is read from just past the tile.
          tail_offset(row): min(head_rows + last_step_row + row, r) * pitch
        outputs: {tiling_key: 10000, block_dim: cores_for(tiles)}
        struct: SoftmaxV2ARATilingData
        data:
          int64 totalA1Len: outer
          int64 totalRLen: r
          int64 totalA0Len: inner
          int64 totalTiles: tiles
          int64 tilesPerCore: per_core(tiles)
          int64 usedCoreNums: block_dim
          int64 a1Outer: outer
          int64 tileA1Len: 1
          int64 tileA1Tail: outer
          int64 a0Outer: ceil_div(inner, columns)
          int64 tileA0Len: columns
          int64 tileA0Tail: last_piece(inner, columns)
          # Rounds that add four partial sums into one, and whether two are then left.
          uint16 binaryAddK: floor_log2(head_steps) // 2
          uint16 binaryAddLast: floor_log2(head_steps) % 2
          uint16 binaryAddInnerLoop: head_steps
          uint16 remainderLoopCount: folded_steps
          uint16 quotientLoopCount: head_steps - folded_steps
          uint16 remainderTailCount: folded_rows - last_step_row
          remainderOffset: head_rows * pitch
          baseLineOffset: SUM_ROWS * pitch
          validNumInXUb: r * pitch
          quotientTailOffset: last_step_row * pitch
          remainderTailOffset: tail_offset(0)
          remainderTailOffset0: tail_offset(0)
          remainderTailOffset1: tail_offset(1)
          remainderTailOffset2: tail_offset(2)
          remainderTailOffset3: tail_offset(3)
          remainderTailOffset4: tail_offset(4)
          remainderTailOffset5: tail_offset(5)
          remainderTailOffset6: tail_offset(6)
          remainderTailOffset7: tail_offset(7)

      cut_columns:
        about: A column is too long for UB, and is read in pieces.
        when: groups_that_fit > 0
        require:
          - that: r <= (INT64_MAX - 2 * FLOAT_BYTES) // (2 * x_bytes + 3 * FLOAT_BYTES)
            message: the vendor sizes a whole column in an int64, and {r} elements overflow it; use a shorter axis
        ensure:
          - that: columns >= group and columns % group == 0
            message: a tile of {columns} columns is not whole groups of {group}
        values:
          PIECE_ROWS: 128
          WORKING_FLOATS: 11
          pieces: ceil_div(r, PIECE_ROWS)
          # A partial sum is kept for each level of the tree that adds the pieces.
          levels: floor_log2(fold_point(pieces)) + 1
          group: arch.block_bytes // x_bytes
          column_bytes: 2 * PIECE_ROWS * (x_bytes + FLOAT_BYTES) + (WORKING_FLOATS + levels) * FLOAT_BYTES
          groups_that_fit: chip.usable_ub_bytes // column_bytes // group
          columns: tile_columns(group, groups_that_fit)
          tiles: outer * ceil_div(inner, columns)
          work: tiles
          core_work: per_core(tiles)
          kernel_bytes: columns * column_bytes
        outputs: {tiling_key: 20000, block_dim: cores_for(tiles)}
        struct: SoftmaxV2ARARecomputeTilingData
        data:
          int64 totalRLen: r
          int64 totalA0Len: inner
          int64 totalTiles: tiles
          int64 tilesPerCore: per_core(tiles)
          int64 usedCoreNums: block_dim
          int64 tileA0Outer: ceil_div(inner, columns)
          int64 tileA0Len: columns
          int64 tileA0Tail: last_piece(inner, columns)
          int64 binAddRFactor: PIECE_ROWS
          int64 binAddRLoop: r // PIECE_ROWS
          int64 binAddRTotalLoop: pieces
          int64 binAddRTail: last_piece(r, PIECE_ROWS)
          int64 binAddBasicBlockLoop: fold_point(pieces)
          int64 binAddMainFoldCount: r // PIECE_ROWS - fold_point(pieces)
          int64 binAddCacheBufferCount: levels
          int64 binAddResultCacheID: levels - 1
    examples:
      - arch: Ascend950PR_9599
        given: {shape: [4, 256, 2048], dtype: float16, half_to_float: true}
        expect: {template: whole_rows, tiling_key: 1000, block_dim: 69, workspace_bytes: 16777216,
          data: {a: 1024, r: 2048, rAligned: 2048, ubFactor: 7, aBlockFactor: 15, rLoopCount: 32, binaryTmpSize: 448}}
      - arch: Ascend950PR_9579
        given: {shape: [8192, 128256], dtype: float16}
        expect: {template: cut_rows, tiling_key: 2000, block_dim: 56,
          data: {ubFactor: 17984, ubFactorTail: 2368, aLoopCountCeil: 8, basicBlockLoop: 4, mainFoldCount: 3}}
