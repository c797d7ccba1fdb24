# yaml-language-server: $schema=../../../schemas/rules.schema.json
# DAV_1001 and DAV_2002 write scales a block at a time, so they deal rows out in batches of a multiple of 8. The last
# core also takes the rows that are left over.
parts:
  dynamic_quant.in_batches:
    templates:
      batches:
        when: in_batches
        require:
          - that: cols % 32 == 0
            message: a row of {cols} does not fill whole blocks of int8; pad it to {align_up(cols, 32)}
          - that: not smooth
            message: this kernel ignores the smoothing factors; multiply by them beforehand
          # The host counts 2 bytes a column beside the batch, and the kernel takes 6.
          - that: buffer_bytes <= chip.usable_ub_bytes
            message: >-
              the vendor's batch of {batch_rows} rows of {cols} takes {buffer_bytes} bytes of {chip.usable_ub_bytes};
              pad the last axis to {cols + 32}, or use shorter rows
        ensure:
          - that: (block_dim * core_batches + batches % block_dim) * batch_rows + rows_left == rows
            message: the batches do not cover the {rows} rows exactly
          - that: batch_rows > 0 and batch_rows % ROW_STEP == 0
            message: the scales of {batch_rows} rows do not fill whole blocks
        values:
          ROW_STEP: 8
          LONGEST_ROW: 4096
          SPARE_BYTES: 10240

          cut: cols > LONGEST_ROW
          rows_that_fit: (chip.usable_ub_bytes - 2 * cols - SPARE_BYTES) // (5 * cols)
          tuned_rows:
            - when: cols < 64
              then: 192
            - when: cols < 512
              then: align_down(213 - 2 * cols // 7, ROW_STEP)
            - otherwise: 64
          batch_rows:
            - when: cut or rows_that_fit < ROW_STEP
              then: ROW_STEP
            - otherwise: min(align_down(rows_that_fit, ROW_STEP), tuned_rows, align_up(head_rows(block_dim), ROW_STEP))
          batches: rows // batch_rows
          core_batches: batches // block_dim
          rows_left: rows % batch_rows
          ragged: cut or rows_left > 0
          buffer_bytes: (5 * batch_rows + 6) * min(cols, LONGEST_ROW) + scale_bytes(batch_rows)
        outputs:
          uint64 tiling_key:
            - when: cut
              then: 11001
            - when: ragged
              then: 11000
            - otherwise: 10100
          block_dim: chip.vector_cores
          workspace_bytes: 0
        struct: DynamicQuantTilingData
        data:
          coreNum: block_dim
          sizeH: cols
          sizeX: cols
          sizeZOut: cols
          numCopyRow: batch_rows
          sizeCopyRow: batch_rows
          numHeadCore: batches % block_dim
          # The vendor subtracts from the rows in place of the cores, and wraps. No kernel uses the result.
          numTailCore: (batch_rows - batches % block_dim) % pow2(32)
          numHeadTimes: core_batches + 1
          numTailTimes: core_batches
          numLastTailRow: rows_left
          alignType: 1 if ragged else 0
          innerLoopEle: LONGEST_ROW if cut else 0
          innerLoopTimes: cols // LONGEST_ROW if cut else 0
          innerLoopTail: cols % LONGEST_ROW if cut else 0
