# yaml-language-server: $schema=../../schemas/rules.schema.json
# The axes that gamma covers make a row. Each core takes a run of rows, and works through them a tile at a time.
tables:
  op.add_rms_norm:
    about: The whole host tiling of the AddRmsNorm operator.
    include: [promise.cores_cover_work, promise.block_dim_within_cores, op.buffers_within_ub]
    archs:
      basic: [DAV_2002]
      merging: [DAV_2201]
      registers: [DAV_3510]
    # The operator is also built for DAV_3003 and DAV_3113, but no tiling was recorded there.
    unsupported: [DAV_1001, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    support:
      DAV_2002: [float16, float32]
    inputs:
      shape: shape
      gamma_shape: shape
      dtype: [float16, bfloat16, float32]
      epsilon: float = 1e-6
      mode: {type: [full, pre, post], default: full, about: "pre leaves out the output rstd, and post also the sum x."}
    context:
      shape: input[0, 1].shape
      gamma_shape: input[2].shape
      dtype: input[0, 1, 2].dtype
      epsilon: attr[0].float
      mode: full if output[1].elements > 0 else pre if output[2].elements > 0 else post
      workspace_bytes: whole
    require:
      - that: 1 <= len(shape) <= MOST_AXES
        message: the shape {shape} has {len(shape)} axes; give it 1 to {MOST_AXES}
      - that: 0 not in shape
        message: the shape {shape} holds no elements; give each axis a length of 1 or more
      - that: prod(shape) <= INT64_MAX
        message: the vendor counts elements in an int64, and {shape} overflows it; use a smaller shape
      - that: mode != full or gamma_shape == shape[-len(gamma_shape):]
        message: gamma_shape {gamma_shape} is not the end of the shape {shape}; give its last axes, such as {shape[-1:]}
      - that: mode == full or gamma_shape == (1, shape[-1])
        message: the mode {mode} takes gamma as one row; give gamma_shape {(1, shape[-1])}
      - that: row_axes <= len(shape)
        message: in the mode {mode} the vendor's tiling never returns for one axis; give the shape {(1, shape[0])}
      - that: epsilon >= 0
        message: epsilon is negative; give 0 or more
      - that: dtype != bfloat16 or not basic
        message: this architecture has no kernel for bfloat16; use float16 or float32
        vendor: warns
      - that: mode == full or not registers
        message: >-
          this architecture ignores the mode {mode}: it tiles {rows} of the {prod(shape[:-1])} rows,
          and its kernel writes rstd and x all the same; use the mode full
        vendor: warns
      - that: mode == full or half or registers
        message: the mode {mode} has no kernel for float32; use the mode full, or float16
        vendor: warns
    ensure:
      - that: as_vendor or rows * cols == prod(shape)
        message: "{rows} rows of {cols} are not the whole of {shape}"
    values:
      MOST_AXES: 8
      INT64_MAX: 9223372036854775807
      FLOAT_BYTES: 4
      USUAL_TILE_ROWS: 64
      LONGEST_MERGED_ROW: 2000

      generation:
        by_arch: {basic: 1, merging: 2, registers: 3}
      can_merge: generation == 2
      in_registers: generation == 3
      half: dtype != float32
      room: chip.usable_ub_bytes - 1024

      row_axes: len(gamma_shape) if mode == full or in_registers else 1
      rows: prod(shape[:-row_axes])
      cols: prod(gamma_shape)
      block_elements: arch.block_bytes // sizeof(dtype)
      padded_cols: align_up(cols, block_elements)
      core_rows: ceil_div(rows, chip.vector_cores)
      last_core_rows: last_piece(rows, core_rows)
      work: rows
      core_work: core_rows
      last_piece(length, piece): (length - 1) % piece + 1

      # A tile in queues of the input's dtype, its squares, and a float32 copy of narrower data.
      tile_bytes(elements, queues): elements * (queues * sizeof(dtype) + (2 if half else 1) * FLOAT_BYTES)

      longest_row: 12288 if half else 10240
      merges: can_merge and core_rows > 1 and padded_cols <= LONGEST_MERGED_ROW
      merged_cols: padded_cols if merges else 0
      is_small_batch: >-
        half and len(gamma_shape) == 1 and len(shape) in (2, 3) and shape[0] <= 512 and prod(shape[1:-1]) <= 8

      dtype_key:
        - when: dtype == float16
          then: 10
        - when: dtype == float32
          then: 20
        - otherwise: 30
      mode_key:
        - when: mode == pre
          then: 100
        - when: mode == post
          then: 1000
        - otherwise: 0
    outputs:
      block_dim: ceil_div(rows, core_rows)
      workspace_bytes: 16 * 1024 * 1024 + 256  # also where the library needs less
    templates:
      whole_rows_in_registers:
        when: in_registers and padded_cols <= 4 * register_floats * register_floats and rows_that_fit > 0
        values:
          register_floats: arch.vector_register_bytes // FLOAT_BYTES
          # The sum of squares first adds the elements past this power of two to those before it.
          fold_point: floor_pow2(padded_cols - 1)
          partial_sum_bytes: align_up(ceil_div(fold_point, register_floats) * FLOAT_BYTES, arch.block_bytes)
          gamma_bytes: padded_cols * sizeof(dtype)
          # Two inputs and two outputs, twice each; a float32 copy; and three statistics.
          row_bytes: 8 * gamma_bytes + (padded_cols + 3) * FLOAT_BYTES + partial_sum_bytes
          rows_that_fit: (room - 1024 - gamma_bytes) // row_bytes
          tile_rows: min(rows_that_fit, core_rows)
          # The kernel pads each of the statistics to whole registers.
          kernel_bytes: >-
            gamma_bytes + tile_rows * (8 * gamma_bytes + padded_cols * FLOAT_BYTES + partial_sum_bytes)
            + 3 * align_up(tile_rows, register_floats) * FLOAT_BYTES
        outputs: {tiling_key: 1000}
        struct: AddRMSNormRegbaseRFullLoadTilingData
        data:
          uint64 numRow: rows
          uint64 numCol: cols
          uint64 numColAlign: padded_cols
          uint64 blockFactor: core_rows
          uint64 rowFactor: tile_rows
          uint64 binAddQuotient: fold_point
          epsilon: epsilon
          avgFactor: float32_div(1, cols)

      cut_rows_in_registers:
        when: in_registers
        values:
          RESERVED_BYTES: 5120 + 2 * USUAL_TILE_ROWS * FLOAT_BYTES
          # Five queues, twice each, and two float32 copies of narrower data. The tile must leave a byte spare.
          element_bytes: 10 * sizeof(dtype) + (2 * FLOAT_BYTES if half else 0)
          piece: floor_pow2((room - RESERVED_BYTES - 1) // element_bytes)
          # Also rstd, twice; four levels of partial sums; and one register.
          kernel_bytes: piece * element_bytes + (2 * USUAL_TILE_ROWS + 4 * 256 + 64) * FLOAT_BYTES
        outputs: {tiling_key: 2000}
        struct: AddRMSNormRegbaseTilingData
        data:
          numRow: rows
          numCol: cols
          numColAlign: align_up(cols, 512 // sizeof(dtype))
          blockFactor: core_rows
          rowFactor: USUAL_TILE_ROWS
          ubFactor: piece
          epsilon: epsilon
          avgFactor: float32_div(1, cols)
          ubLoop: floor_pow2(cols // piece)
          colBuferLength: piece
          multiNNum: 0
          isNddma: 1 if cols < 512 else 0

      # From here on, the templates share the struct at the end.
      cut_rows:
        when: cols > longest_row
        ensure:
          - that: (pieces - 1) * tile_elements < cols <= pieces * tile_elements
            message: "{pieces} pieces of {tile_elements} do not cover a row of {cols} exactly"
        values:
          pieces: ceil_div(cols, 12096 if half else 9696)
          tile_rows: USUAL_TILE_ROWS
          tile_elements: align_up(ceil_div(cols, pieces), block_elements)
          # Also rstd and a block of sums for each row, and one repeat to reduce in.
          kernel_bytes: tile_bytes(tile_elements, 4) + tile_rows * (FLOAT_BYTES + arch.block_bytes) + arch.repeat_bytes
        outputs: {tiling_key: mode_key + dtype_key + 1}

      one_row_a_core:
        when: can_merge and core_rows == 1
        values: {tile_rows: USUAL_TILE_ROWS, tile_elements: longest_row, kernel_bytes: 191 * 1024}
        outputs: {tiling_key: mode_key + dtype_key + 3}

      merged_rows:
        when: merges
        ensure:
          - that: tile_rows >= 1
            message: a tile holds no row of {cols}
        values:
          tile_rows: room // (padded_cols * (18 if half else 24) + 260)
          tile_elements: tile_rows * padded_cols
          # Also a repeat to reduce in, and rstd, for each row.
          kernel_bytes: >-
            tile_bytes(tile_elements, 5) + tile_rows * arch.repeat_bytes + align_up(tile_rows, 8) * FLOAT_BYTES
        outputs: {tiling_key: mode_key + dtype_key + 2}

      several_rows:
        when: dtype == float16 and cols == padded_cols and tile_rows > 0
        values:
          tile_rows: (room - 256 - 2 * cols) // (16 * cols + 64)
          tile_elements: tile_rows * cols
          # Also gamma, two blocks for each row, and one repeat to reduce in.
          kernel_bytes: >-
            tile_bytes(tile_elements, 4) + cols * sizeof(dtype) + 2 * tile_rows * arch.block_bytes + arch.repeat_bytes
        outputs: {tiling_key: mode_key + dtype_key + 4}

      row_by_row:
        values:
          tile_rows: USUAL_TILE_ROWS
          tile_elements: longest_row
          kernel_bytes: tile_bytes(tile_elements, 3) + tile_rows * FLOAT_BYTES + arch.repeat_bytes
        outputs: {tiling_key: mode_key + dtype_key}

    struct: AddRMSNormTilingData
    data:
      num_row: rows
      num_col: cols
      block_factor: core_rows
      row_factor: tile_rows
      ub_factor: tile_elements
      epsilon: epsilon
      avg_factor: float32_div(1, cols)
      num_col_align: padded_cols
      last_block_factor: last_core_rows
      row_loop: ceil_div(core_rows, tile_rows)
      last_block_row_loop: ceil_div(last_core_rows, tile_rows)
      row_tail: last_piece(core_rows, tile_rows)
      last_block_row_tail: last_piece(last_core_rows, tile_rows)
      # A merged row as whole repeats, the elements left over, and blocks.
      mul_loop_fp32: merged_cols // 64
      mul_tail_fp32: merged_cols % 64
      dst_rep_stride_fp32: merged_cols // 8
      mul_loop_fp16: merged_cols // 128
      mul_tail_fp16: merged_cols % 128
      dst_rep_stride_fp16: merged_cols // 16
      is_performance: 1 if merges and is_small_batch else 0
    examples:
      - arch: Ascend910B1
        given: {shape: [512, 1536], gamma_shape: [1536], dtype: bfloat16}
        expect: {template: merged_rows, tiling_key: 32, block_dim: 47, workspace_bytes: 16777472,
          data: {block_factor: 11, row_factor: 6, ub_factor: 9216, row_tail: 5, mul_loop_fp32: 24, is_performance: 1}}
      - arch: Ascend910B3
        given: {shape: [5, 457, 4096], gamma_shape: [4096], dtype: bfloat16}
        expect: {template: row_by_row, tiling_key: 30, block_dim: 40,
          data: {num_row: 2285, block_factor: 58, last_block_factor: 23, epsilon: 1.0e-6, avg_factor: 0.000244140625}}
      - arch: Ascend950PR_9599
        given: {shape: [511, 1536], gamma_shape: [1536], dtype: float16}
        expect: {tiling_key: 1000, block_dim: 64, data: {blockFactor: 8, rowFactor: 8, binAddQuotient: 1024}}
