# yaml-language-server: $schema=../../../schemas/rules.schema.json
# DAV_3510 computes in vector registers. Its kernel is a C++ template, and the key holds the template's arguments.
parts:
  dynamic_quant.in_registers:
    values:
      WHOLE_ROWS: 0
      CUT_ROWS: 1
      GROUPED_WHOLE_ROWS: 2
      GROUPED_CUT_ROWS: 3
      EMPTY: 6
      SHARED_ROWS: 12
      key(double_buffer, kernel, has_smooth, symmetrical):
        key_of:
          - {bool: double_buffer}
          - {uint: kernel, bits: 4, values: [{from: 0, to: 12}]}
          - {bool: has_smooth}
          - {bool: symmetrical}

      HIFLOAT8_MAX: 32768.0
      row_bytes: (13 if smooth else 11) * padded_cols
      register_piece: align_down((room - RESERVED_BYTES) // (12 if smooth else 8), PIECE_STEP)
      piece_buffer_bytes: 2 * (5 if smooth else 3) * register_piece
      workspace_for(cores): arch.system_workspace_bytes + cores * sizeof(float32)
    templates:
      empty:
        when: in_registers and prod(shape) == 0
        values:
          buffer_bytes: 0
        outputs:
          uint64 tiling_key: key(false, EMPTY, false, false)
          block_dim: 1

      shared_rows:
        about: Few and very long rows, each sliced among several cores. The fields that count rows count columns here.
        when: in_registers and not grouped and rows <= chip.vector_cores // 2 and row_bytes >= 4 * room
        ensure:
          - that: head_slices * head_cols + (row_cores - head_slices) * tail_cols == cols and tail_cols >= 1
            message: "{row_cores} slices do not cover a row of {cols} exactly"
        values:
          row_cores: chip.vector_cores // rows
          step: 2 if dst_type == int4 else 1  # a slice is whole bytes
          steps: cols // step
          head_cols: ceil_div(steps, row_cores) * step
          tail_cols: steps // row_cores * step
          head_slices: (steps - 1) % row_cores + 1
          buffer_bytes: piece_buffer_bytes + 6 * 256
        outputs:
          uint64 tiling_key: key(true, SHARED_ROWS, smooth, true)
          block_dim: row_cores * rows
          workspace_bytes: workspace_for(block_dim)
          schedule_mode: 1  # the cores of a row wait for one another, so they must start together
        struct: DynamicQuantTilingDataArch35
        data:
          coreNum: block_dim
          rowLen: cols
          headCoreNum: row_cores
          rowPerHeadCore: head_cols
          rowPerTailCore: tail_cols
          multiRowNumHeadCore: head_slices
          multiRowNumTailCore: 1
          innerLoopEle: register_piece
          innerLoopTimes: head_cols // register_piece
          innerLoopTail: head_cols % register_piece
          hasSmooth: 1 if smooth else 0
          dstTypeMax: HIFLOAT8_MAX

      register_rows:
        about: Each core takes its own rows, in pieces if one does not fit.
        ensure:
          - that: deals_out(rows, block_dim, head_cores, head_rows(cores), tail_rows(cores))
            message: "{block_dim} cores do not share the {rows} rows exactly"
          - that: tile_rows >= 1
            message: a tile holds no row
        values:
          cores: chip.vector_cores
          head_cores: rows % cores
          cut: row_bytes > room
          doubled: cut or 2 * row_bytes <= room
          copies: 2 if doubled else 1
          tile_rows: 1 if cut else min(room // (copies * row_bytes), MOST_TILE_ROWS)
          kernel:
            - when: grouped
              then: GROUPED_CUT_ROWS if cut else GROUPED_WHOLE_ROWS
            - otherwise: CUT_ROWS if cut else WHOLE_ROWS
          buffer_bytes:
            - when: cut
              then: piece_buffer_bytes + 2 * 256
            - otherwise: >-
                copies * (tile_rows * (2 * padded_cols + output_row_bytes) + scale_bytes(tile_rows)
                + (2 * padded_cols if smooth else 0))
        outputs:
          uint64 tiling_key: key(doubled, kernel, smooth, true)
          workspace_bytes: workspace_for(block_dim)
        struct: DynamicQuantTilingDataArch35
        data:
          coreNum: block_dim
          rowLen: cols
          headCoreNum: head_cores
          rowPerHeadCore: head_rows(cores)
          rowPerTailCore: tail_rows(cores)
          multiRowNumHeadCore: min(tile_rows, head_rows(cores))
          multiRowNumTailCore: min(tile_rows, tail_rows(cores))
          innerLoopEle: register_piece if cut else 0
          innerLoopTimes: cols // register_piece if cut else 0
          innerLoopTail: cols % register_piece if cut else 0
          groupNum: groups
          hasSmooth: 1 if smooth else 0
          dstTypeMax: HIFLOAT8_MAX
