# yaml-language-server: $schema=../../../schemas/rules.schema.json
# DAV_2201 computes on float32 copies in UB. Its keys are plain numbers.
parts:
  dynamic_quant.in_ub:
    values:
      # Elements of a tile in the template many_rows: at most 255 repeats of 64.
      most_tile_elements: min(align_down((room - 3392) // (15 if smooth else 11), 64), 255 * 64)
    templates:
      usual_rows:
        about: A kernel for the row lengths of common language models.
        when: in_ub and not given(group_shape) and dst_type == int8 and cols in (4096, 5120, 10240) and 4 <= rows <= 384
        ensure:
          - that: 1 <= last_core_rows <= core_rows
            message: the last core is left {last_core_rows} rows, and the others take {core_rows}
        values:
          TILE_ELEMENTS: 16384
          tile_rows: TILE_ELEMENTS // cols
          tiles: ceil_div(rows, tile_rows)
          core_rows: ceil_div(tiles, block_dim) * tile_rows
          last_core_rows: rows - (block_dim - 1) * core_rows
          buffer_bytes: (9 * tile_rows + (4 if smooth else 0)) * cols + scale_bytes(tile_rows) + 544
        outputs:
          uint64 tiling_key: 100
          block_dim: ceil_div(tiles, ceil_div(tiles, chip.vector_cores))
        struct: DynamicQuantTilingData
        data:
          coreNum: block_dim
          rowLen: cols
          headCoreNum: block_dim - 1
          rowPerHeadCore: core_rows
          rowPerTailCore: last_core_rows
          multiRowNumHeadCore: tile_rows
          multiRowNumTailCore: tile_rows
          hasSmooth: 1 if smooth else 0

      many_rows:
        about: Computes all the rows of a tile at once, and fills a tile before it takes another core.
        when: in_ub and not given(group_shape) and 128 <= cols <= most_tile_elements and cols % 8 == 0
        ensure:
          - that: deals_out(rows, block_dim, rows % block_dim, core_rows + 1, core_rows) and core_rows >= 1
            message: "{block_dim} cores do not share the {rows} rows exactly"
          - that: 1 <= tile_rows <= MOST_SCALES
            message: a tile has {tile_rows} rows, and the kernel has room for {MOST_SCALES} scales
        values:
          MOST_SCALES: 192
          tile_rows: min(most_tile_elements // cols, rows)
          core_rows: tail_rows(block_dim)
          smooth_bytes: 4 * align_up(cols, 32) if smooth else 0
          buffer_bytes: >-
            11 * align_up(tile_rows * cols, 32) + smooth_bytes + 3 * scale_bytes(MOST_SCALES) + 64 + RESERVED_BYTES
        outputs:
          uint64 tiling_key: 10
          block_dim: min(rows // tile_rows, chip.vector_cores)
        struct: DynamicQuantTilingData
        data:
          coreNum: block_dim
          rowLen: cols
          headCoreNum: rows % block_dim
          rowPerHeadCore: core_rows + 1  # the kernel takes one off for the tail
          multiRowNumHeadCore: tile_rows
          multiRowNumTailCore: tile_rows
          hasSmooth: 1 if smooth else 0
          ubSize: chip.usable_ub_bytes

      row_by_row:
        about: Computes one row at a time, in pieces if it does not fit.
        when: in_ub
        ensure:
          - that: deals_out(rows, block_dim, rows % block_dim, head_rows(block_dim), tail_rows(block_dim))
            message: "{block_dim} cores do not share the {rows} rows exactly"
          - that: not cut or 1 <= piece <= cols
            message: a row of {cols} is cut into pieces of {piece}
        values:
          column_bytes: 17 if smooth else 11
          group_bytes: scale_bytes(groups)
          rows_that_fit: room // (column_bytes * padded_cols + group_bytes)
          cut: rows_that_fit == 0
          doubled: not grouped and (column_bytes + 2) * padded_cols < room
          tile_rows: min(max(rows_that_fit, 1), MOST_TILE_ROWS)
          piece: align_down(room // 19, PIECE_STEP) if cut else 0
          # With pieces, the scales take whatever is left, and need a block.
          buffer_bytes:
            - when: cut
              then: (13 if grouped else 18 if smooth else 14) * piece + group_bytes + 64 + RESERVED_BYTES
            - otherwise: >-
                tile_rows * ((4 if doubled else 2) * padded_cols + output_row_bytes) + scale_bytes(tile_rows)
                + (10 if smooth else 4) * padded_cols + 4 * align_up(cols, 64) + group_bytes + 512
        outputs:
          uint64 tiling_key:
            - when: grouped
              then: 8 if cut else 7
            - when: cut
              then: 6
            - otherwise: (2 if doubled else 0) + (1 if dtype == float16 else 0)
        struct: DynamicQuantTilingData
        data:
          coreNum: block_dim
          rowLen: cols
          headCoreNum: rows % block_dim
          rowPerHeadCore: head_rows(block_dim)
          rowPerTailCore: tail_rows(block_dim)
          multiRowNumHeadCore: min(tile_rows, head_rows(block_dim))
          multiRowNumTailCore: min(tile_rows, tail_rows(block_dim))
          innerLoopEle: piece
          innerLoopTimes: cols // piece if cut else 0
          innerLoopTail: cols % piece if cut else 0
          groupNum: groups
          alignGroupNum: align_up(groups, 8)
          hasSmooth: 1 if smooth else 0
          ubSize: chip.usable_ub_bytes
