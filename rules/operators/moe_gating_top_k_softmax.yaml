# yaml-language-server: $schema=../../schemas/rules.schema.json
# A row holds one token's score for each expert. Each core takes a run of rows, and works through them a tile at a time.
tables:
  op.moe_gating_top_k_softmax:
    about: The whole host tiling of the MoeGatingTopKSoftmax operator.
    include: [promise.cores_cover_work, promise.block_dim_within_cores, promise.tiles_cover_share,
      op.buffers_within_ub]
    archs: [DAV_2201]
    unsupported: [DAV_1001, DAV_2002, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    inputs:
      shape: shape
      dtype: [float16, bfloat16, float32]
      k: int
      finished_shape: optional shape  # makes no difference
    context:
      shape: input[0].shape
      dtype: input[0].dtype
      k: attr[0].int
      finished_shape: input[1].shape
      workspace_bytes: whole
    require:
      - that: len(shape) in (2, 3)
        message: the shape {shape} has {len(shape)} axes; give it 2 or 3, with the experts last
      - that: 1 <= min(shape) and max(shape) < pow2(31)
        message: an axis of {shape} is empty or overflows an int32; give lengths from 1 to {pow2(31) - 1}
      - that: rows + core_rows <= pow2(32)
        message: the vendor splits the rows in 32 bits, and {rows} rows overflow them; use fewer rows
      - that: 1 <= k <= min(experts, LARGEST_K)
        message: the operator cannot take the top {k} of {experts} experts; give k from 1 to {min(experts, LARGEST_K)}
      - that: not given(finished_shape) or finished_shape == shape[:-1]
        message: finished holds a flag for each row; give finished_shape {shape[:-1]}, or leave it out
    values:
      LARGEST_K: 1024
      SORT_RUN: 32  # elements that one instruction sorts
      INDEX_BYTES: 4
      FLOAT_BYTES: 4
      FLAG_BYTES: arch.block_bytes  # a row's finished flag takes a whole block

      rows: prod(shape[:-1])
      experts: shape[-1]
      cols: align_up(experts, SORT_RUN)
      core_rows: ceil_div(rows, chip.vector_cores)
      last_core_rows: last_piece(rows, core_rows)
      work: rows
      core_work: core_rows
      last_piece(length, piece): (length - 1) % piece + 1
      # The fewest passes that the limit allows, made as even as they can be.
      even_tile(most_rows): ceil_div(core_rows, ceil_div(core_rows, most_rows))
      whole_blocks(bytes): align_up(bytes, arch.block_bytes)

      work_dtype: float16 if dtype == float16 else float32
      work_bytes: sizeof(work_dtype)
      # The tiling rests on the vendor's own sizes and structs, also for rows that it only tries, or leaves unpadded.
      topk_bytes(m, n): topk.size(shape=(m, n), dtype=work_dtype, index_given=true, as_vendor=true).max_bytes
      dtype_key:
        - when: dtype == float32
          then: 0
        - when: dtype == float16
          then: 1
        - otherwise: 2
    outputs:
      block_dim: ceil_div(rows, core_rows)
      workspace_bytes: 0
    templates:
      few_experts:
        about: Short rows, without the library's SoftMax and TopK.
        when: experts < 8 or experts <= 1024 and experts % 8 == 0 and k <= 8
        values:
          RESERVED_BYTES: 96
          # Six buffers of scores, two of flags, and the source rows.
          row_bytes: 6 * cols * FLOAT_BYTES + 2 * FLAG_BYTES + whole_blocks(k * INDEX_BYTES)
          tile_rows: even_tile((chip.usable_ub_bytes - RESERVED_BYTES) // row_bytes)
          tile_work: tile_rows
          tiles: ceil_div(core_rows, tile_rows)
          # In the kernel a flag takes one byte.
          kernel_bytes: tile_rows * (row_bytes - 2 * FLAG_BYTES) + 2 * whole_blocks(tile_rows) + RESERVED_BYTES
          # Sorting leaves values and indices by turns, so this sets every other bit, k times.
          value_mask: (pow2(2 * k) - 1) // 3
        outputs:
          tiling_key:
            - when: experts <= 8
              then: 9 + dtype_key
            - when: experts <= 64
              then: 12 + dtype_key
            - otherwise: 15 + dtype_key
        struct: MoeGatingTopKSoftmaxPerfTilingData
        data:
          tilingKey: tiling_key
          row: rows
          col: experts
          colBytesAlign: whole_blocks(experts * FLOAT_BYTES) // FLOAT_BYTES  # counts elements
          colAlign: cols
          k: k
          kAlign: whole_blocks(k * INDEX_BYTES) // INDEX_BYTES
          blockNum: block_dim
          blockFormer: core_rows
          blockTail: last_core_rows
          ubLoopOfFormerBlock: tiles
          ubLoopOfTailBlock: ceil_div(last_core_rows, tile_rows)
          ubFormer: tile_rows
          ubTailOfFormerBlock: last_piece(core_rows, tile_rows)
          ubTailOfTailBlock: last_piece(last_core_rows, tile_rows)
          topKValuesMask: value_mask
          topKIndicesMask: 2 * value_mask
          bufferElemSize: tile_rows * cols

      whole_rows:
        when: experts <= LONGEST_ROW and one_row_bytes <= chip.usable_ub_bytes
        values:
          LONGEST_ROW: 98304
          # The scores, the source rows, the top values with their indices, and the flag.
          row_bytes: cols * (work_bytes + INDEX_BYTES) + top_bytes + FLAG_BYTES
          top_bytes: whole_blocks(k * work_bytes) + whole_blocks(k * INDEX_BYTES)
          softmax_bytes(m): softmax.size(shape=(m, cols), dtype=work_dtype, as_vendor=true).max_bytes
          # SoftMax and TopK run in turn, so they share their scratch space.
          tile_bytes(m): cols * INDEX_BYTES + m * row_bytes + max(softmax_bytes(m), topk_bytes(m, cols))
          one_row_bytes: tile_bytes(1)
          double_buffered: one_row_bytes <= chip.usable_ub_bytes // 2
          room: chip.usable_ub_bytes // 2 if double_buffered else chip.usable_ub_bytes
          rows_that_fit:
            # Each row adds as much to SoftMax's scratch as the first, so no more than these can fit.
            first_of: count_down(min(core_rows, room // (row_bytes + softmax_bytes(1))), 1)
            where: tile_bytes(candidate) <= room
          tile_rows: even_tile(rows_that_fit)
          tile_work: tile_rows
          tiles: ceil_div(core_rows, tile_rows)
          tail_rows: last_piece(core_rows, tile_rows)
          last_rows: last_piece(last_core_rows, tile_rows)
          # Only the queues are doubled. In the kernel a flag takes one byte, and a top value has the input's dtype.
          queue_bytes: >-
            tile_rows * (cols * (work_bytes + INDEX_BYTES) + whole_blocks(k * sizeof(dtype))
            + whole_blocks(k * INDEX_BYTES)) + whole_blocks(tile_rows)
          kernel_bytes: >-
            (2 if double_buffered else 1) * queue_bytes + cols * INDEX_BYTES
            + max(softmax_bytes(tile_rows), topk_bytes(tile_rows, cols))
        outputs: {tiling_key: 2 * dtype_key + (1 if double_buffered else 0)}
        struct: MoeGatingTopKSoftmaxEKFullLoadTilingData
        data:
          tilingKey: tiling_key
          row: rows
          col: experts
          colAlign: cols
          k: k
          kAlignB16: whole_blocks(k * 2)  # these two count bytes
          kAlignB32: whole_blocks(k * 4)
          blockNum: block_dim
          blockFormer: core_rows
          blockTail: last_core_rows
          ubLoopOfFormerBlock: tiles
          ubLoopOfTailBlock: ceil_div(last_core_rows, tile_rows)
          ubFormer: tile_rows
          ubTailOfFormerBlock: tail_rows
          ubTailOfTailBlock: last_rows
          formerSoftmaxTilingData:
            softmax.tiling(shape=(tile_rows, cols), dtype=work_dtype, as_vendor=true,
              workspace_bytes=softmax_bytes(tile_rows))
          formerBlockTailSoftmaxTilingData:
            softmax.tiling(shape=(tail_rows, cols), dtype=work_dtype, as_vendor=true,
              workspace_bytes=softmax_bytes(tail_rows))
          tailBlockTailSoftmaxTilingData:
            softmax.tiling(shape=(last_rows, cols), dtype=work_dtype, as_vendor=true,
              workspace_bytes=softmax_bytes(last_rows))
          formerTopkTilingData:
            topk.tiling(shape=(tile_rows, cols), dtype=work_dtype, k=k, index_given=true, as_vendor=true)
          formerBlockTailTopkTilingData:
            topk.tiling(shape=(tail_rows, cols), dtype=work_dtype, k=k, index_given=true, as_vendor=true)
          tailBlockTailTopkTilingData:
            topk.tiling(shape=(last_rows, cols), dtype=work_dtype, k=k, index_given=true, as_vendor=true)

      cut_rows:
        about: Each piece of a row is sorted together with the best k so far.
        ensure:
          - that: piece % SORT_RUN == 0 and (pieces - 1) * piece + tail == experts
            message: "{pieces} pieces of {piece}, the last of {tail}, do not cover {experts} experts in whole runs"
        warn:
          - unless: tail * work_bytes % arch.block_bytes == 0
            message: >-
              the last piece of a row ({tail}) does not fill whole blocks, so the vendor's host code logs an error;
              the kernel pads that piece itself, so the tiling is good
            vendor: warns
        values:
          RESERVED_BYTES: FLAG_BYTES + 96
          room: chip.usable_ub_bytes // 2 - RESERVED_BYTES
          kept: align_up(k, SORT_RUN)
          softmax_bytes(n): softmax_flash_v2.size(shape=(n,), dtype=work_dtype, update=true, as_vendor=true).max_bytes
          # The scores; the values and indices to sort; and the source rows, where bfloat16 is also widened.
          buffer_bytes(n): >-
            n * work_bytes + (kept + n) * (work_bytes + INDEX_BYTES) + (n if dtype == bfloat16 else kept) * INDEX_BYTES
          # The buffers and TopK's scratch grow evenly, so no more runs than these can fit.
          run_bytes: buffer_bytes(SORT_RUN) - buffer_bytes(0) + topk_bytes(1, SORT_RUN)
          most_runs: (room - buffer_bytes(0) - topk_bytes(1, kept)) // run_bytes
          longest_piece:
            first_of: count_down(most_runs * SORT_RUN, SORT_RUN)
            where: buffer_bytes(candidate) + max(softmax_bytes(candidate), topk_bytes(1, kept + candidate)) <= room
          # The fewest equal shares that fit. Both divisions round down, so a short piece may be left over.
          shares: experts // (longest_piece + 1) + 1
          piece: align_down(experts // shares, SORT_RUN)
          pieces: ceil_div(experts, piece)
          tail: last_piece(experts, piece)
          padded_tail: align_up(tail, SORT_RUN)
          tile_work: 1  # a row at a time
          tiles: core_rows
          # The queues twice, a block for each of three statistics, and the scratch space once.
          kernel_bytes: >-
            2 * (buffer_bytes(piece) + FLAG_BYTES) + 3 * arch.block_bytes
            + max(softmax_bytes(piece), topk_bytes(1, kept + piece))
        outputs: {tiling_key: 6 + dtype_key}
        struct: MoeGatingTopKSoftmaxKFullLoadTilingData
        data:
          tilingKey: tiling_key
          row: rows
          col: experts
          k: k
          kAlign: kept
          blockNum: block_dim
          blockFormer: core_rows
          blockTail: last_core_rows
          ubLoop: pieces
          ubFormer, ubFormerAlign: piece
          ubTail: tail
          ubTailAlign: padded_tail
          ubFormerSoftmaxTilingData:
            softmax_flash_v2.tiling(shape=(piece,), dtype=work_dtype, update=true, as_vendor=true,
              workspace_bytes=softmax_bytes(piece))
          ubTailSoftmaxTilingData:
            softmax_flash_v2.tiling(shape=(tail,), dtype=work_dtype, update=true, as_vendor=true,
              workspace_bytes=softmax_bytes(tail))
          topkFormerTilingData:
            topk.tiling(shape=(1, kept + piece), dtype=work_dtype, k=kept, index_given=true, as_vendor=true)
          topkTailTilingData:
            topk.tiling(shape=(1, kept + padded_tail), dtype=work_dtype, k=kept, index_given=true, as_vendor=true)
    examples:
      - arch: Ascend910B1
        given: {shape: [332, 256], dtype: bfloat16, k: 8}
        expect: {template: few_experts, tiling_key: 17, block_dim: 48, workspace_bytes: 0,
          data: {blockFormer: 7, blockTail: 3, ubFormer: 7, topKValuesMask: 21845, bufferElemSize: 1792}}
      - arch: Ascend910B3
        given: {shape: [627, 512], dtype: float32, k: 10}
        expect: {template: whole_rows, tiling_key: 1, block_dim: 40,
          data: {blockFormer: 16, ubLoopOfFormerBlock: 2, ubFormer: 8, kAlignB32: 64,
            tailBlockTailSoftmaxTilingData: {splitM: 3}, formerTopkTilingData: {allDataSize: 4096}}}
