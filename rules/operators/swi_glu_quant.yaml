# yaml-language-server: $schema=../../schemas/rules.schema.json
# The rows are dealt out evenly. Where they do not divide, the first cores, the head, take one row more than the tail.
tables:
  op.swi_glu_quant:
    about: The whole host tiling of the SwiGluQuant operator.
    include: [promise.block_dim_within_cores, op.buffers_within_ub]
    archs: [DAV_2201, DAV_3510]
    # The operator is also built for DAV_3003 and DAV_3113, but no tiling was recorded there.
    unsupported: [DAV_1001, DAV_2002, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    inputs:
      shape: shape
      dtype: [float16, bfloat16, float32]
      smooth_scales_shape: {type: optional shape, about: "With one axis, or left out, static scales are per tensor."}
      offsets_shape: optional shape
      group_index_shape: {type: optional shape, about: Its last axis counts the groups.}
      activate_left: bool = false
      quant_mode: {type: [static, dynamic, dynamic_msd], default: dynamic}
      group_list_type: {type: int, default: 0, about: "0 if group_index holds running totals, 1 if it holds counts."}
      dst_type: {type: [int8, int4], default: int8}
    context:
      shape: input[0].shape
      dtype: input[0].dtype
      smooth_scales_shape: input[1].shape
      offsets_shape: input[2].shape
      group_index_shape: input[3].shape
      activate_left: attr[0].bool
      quant_mode: attr[1].string
      group_list_type: attr[2].int
      dst_type: attr[3].dtype
      workspace_bytes: whole
    require:
      - that: len(shape) >= 2
        message: the shape {shape} has no rows; give it 2 axes or more
      - that: shape[-1] > 0 and shape[-1] % last_axis_step == 0
        message: for {dst_type} the last axis must be a multiple of {last_axis_step} above 0, not {shape[-1]}; pad it
      - that: rows <= pow2(32) - chip.vector_cores and shape[-1] < pow2(32)
        message: the vendor counts rows and columns in 32 bits, and {shape} overflows them; use a smaller shape
      - that: group_list_type in (0, 1)
        message: there is no group_list_type {group_list_type}; give 0 for running totals or 1 for counts
      - that: not has_groups or len(group_index_shape) > 0 and 1 <= groups <= MOST_GROUPS
        message: group_index_shape {group_index_shape} does not end in a group count; give 1 to {MOST_GROUPS}
      - that: groups == 1 or smooth_scales_shape[:1] == (groups,)
        message: smooth_scales_shape {smooth_scales_shape} is not for {groups} groups; make that its first axis
      - that: groups == 1 or not given(offsets_shape) or offsets_shape[:1] == (groups,)
        message: offsets_shape {offsets_shape} is not for {groups} groups; make that its first axis
      - that: quant_mode != dynamic_msd
        message: the vendor gives dynamic_msd the key of a static kernel; use the quant_mode dynamic or static
        vendor: warns
      - that: >-
          not (per_column and given(smooth_scales_shape))
          or smooth_scales_shape[-1:] == (cols,) and prod(smooth_scales_shape) >= groups * cols
        message: smooth_scales_shape {smooth_scales_shape} has no scale for each column; give {(groups, cols)}
        vendor: warns
      - that: quant_mode == dynamic or not given(offsets_shape) or prod(offsets_shape) >= prod(read_shape)
        message: the kernel reads more offsets than offsets_shape {offsets_shape} holds; give {read_shape}
        vendor: warns
      - that: rows_that_fit > 0 and allocated_bytes(1) <= chip.usable_ub_bytes + arch.reserved_ub_bytes
        message: >-
          a row of {cols} does not fit UB, and the kernel has no loop over pieces of one;
          keep the last axis within the 8192 that the vendor documents
        vendor: warns
    ensure:
      - that: head_cores * head_rows + (block_dim - head_cores) * tail_rows == rows
        message: "{head_cores} cores with {head_rows} rows and the rest with {tail_rows} do not cover the {rows} rows"
      - that: rows == 0 or tail_rows >= 1
        message: some of the {block_dim} cores get none of the {rows} rows
    warn:
      - unless: has_groups or not given(group_index_shape)
        message: the vendor ignores group_index without smooth_scales; give smooth_scales_shape too
      - unless: given(smooth_scales_shape)
        message: the kernel reads smooth_scales even if it is left out; pass ones of the shape {read_shape}
      - unless: quant_mode == dynamic or given(offsets_shape)
        message: the static kernel reads offsets even if it is left out; pass zeros of the shape {read_shape}
    values:
      MOST_GROUPS: 1024
      MOST_TILE_ROWS: 255
      ELEMENT_BYTES: 25  # the vendor's estimate, over all of the kernel's buffers
      CACHE_LINE_BYTES: 512
      FLOAT_BYTES: 4

      rows: prod(shape[:-1])
      cols: shape[-1] // 2
      last_axis_step: 4 if dst_type == int4 else 2
      has_groups: given(smooth_scales_shape) and given(group_index_shape)
      groups: group_index_shape[-1] if has_groups else 1
      per_tensor: not given(smooth_scales_shape) or len(smooth_scales_shape) == 1
      # The dynamic kernel reads a scale for each column, whatever shape the scales have.
      per_column: quant_mode == dynamic or not per_tensor
      read_shape: (groups, cols) if per_column else (groups,)

      head_cores: rows % block_dim
      head_rows: tail_rows + 1 if head_cores > 0 else tail_rows
      tail_rows: rows // block_dim
      room: chip.usable_ub_bytes // ELEMENT_BYTES
      padded_cols: align_up(cols, arch.block_bytes // sizeof(dtype))
      rows_that_fit: room // padded_cols
      tile_rows: min(max(rows_that_fit, 1), MOST_TILE_ROWS)

      whole_blocks(bytes): align_up(bytes, arch.block_bytes)
      group_bytes: whole_blocks(groups * FLOAT_BYTES)
      float_row_bytes: padded_cols * FLOAT_BYTES
      smoothing_bytes:
        - when: quant_mode == dynamic
          then: float_row_bytes
        # Scales and offsets.
        - when: per_tensor
          then: 2 * group_bytes
        - otherwise: 2 * float_row_bytes
      # For each of n rows: both halves, two float32 copies, the output and a scale. Once: a work row and a constant.
      allocated_bytes(n): >-
        n * (2 * padded_cols * sizeof(dtype) + 2 * float_row_bytes + whole_blocks(cols)) + whole_blocks(n * FLOAT_BYTES)
        + float_row_bytes + arch.block_bytes + group_bytes + smoothing_bytes
      kernel_bytes: allocated_bytes(min(tile_rows, head_rows))

      dtype_key:
        - when: dtype == float16
          then: 100
        - when: dtype == bfloat16
          then: 200
        - otherwise: 300
      mode_key:
        - when: quant_mode == dynamic
          then: 6
        - when: per_tensor
          then: 4
        - otherwise: 5
    outputs:
      tiling_key: dtype_key + mode_key
      block_dim: min(max(rows, 1), chip.vector_cores)
      workspace_bytes: arch.system_workspace_bytes + block_dim * arch.block_bytes
      schedule_mode: 1  # all cores start together
    struct: SwiGluQuantTilingData
    data:
      groupLen: groups
      rowLen: rows
      colLen: cols
      rowLenPerHeadCore: head_rows
      rowLenPerTailCore: tail_rows
      basicRowLenHeadCore: min(tile_rows, head_rows)
      basicRowLenTailCore: min(tile_rows, tail_rows)
      basicColLen: cols if rows_that_fit > 0 else align_down(room, CACHE_LINE_BYTES // sizeof(dtype))
      headCoreNum: head_cores
      realCoreNum: block_dim
      activateLeft: 1 if activate_left else 0
      int64 groupListType: group_list_type
      int64 dstType: 29 if dst_type == int4 else 2  # the vendor's numbers for these dtypes
      int64 hasGroup: 1 if has_groups else 0
      tilingKey: tiling_key
    examples:
      - arch: Ascend910B3
        given: {shape: [516, 1024], dtype: bfloat16, smooth_scales_shape: [1, 512], quant_mode: static}
        expect: {tiling_key: 205, block_dim: 40, workspace_bytes: 16778496,
          data: {rowLenPerHeadCore: 13, rowLenPerTailCore: 12, headCoreNum: 36, basicColLen: 512, dstType: 2}}
        warns: pass zeros of the shape [1, 512]
      - arch: Ascend950PR_9579
        given: {shape: [2133, 6144], dtype: float16, smooth_scales_shape: [32], offsets_shape: [32],
          group_index_shape: [32], quant_mode: static, group_list_type: 1}
        expect: {tiling_key: 104, block_dim: 56, data: {groupLen: 32, hasGroup: 1, basicRowLenHeadCore: 3}}
