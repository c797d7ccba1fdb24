# yaml-language-server: $schema=../../../schemas/rules.schema.json
# DynamicQuant scales each row by its greatest magnitude. Three generations of chips each have their own kernels, and a
# file with their templates. This file has what they share.
tables:
  my.dynamic_quant:
    about: The host tiling of DynamicQuant.
    archs:
      in_batches: [DAV_1001, DAV_2002]
      in_ub: [DAV_2201]
      in_registers: [DAV_3510]
    include:
      - dynamic_quant.in_batches
      - dynamic_quant.in_ub
      - dynamic_quant.in_registers
      - promise.block_dim_within_cores
    inputs:
      shape: shape
      dtype:
        by_arch:
          in_batches: [float16]
          in_ub: [float16, bfloat16]
          in_registers: [float16, bfloat16]
      dst_type:
        by_arch:
          in_batches: [int8]
          in_ub: [int8, int4]
          in_registers: [int8, int4, hifloat8, float8_e4m3fn, float8_e5m2]
        default: int8
      smooth_shape: {type: optional shape, about: "A factor for each column, in a row for each group if there are groups."}
      group_shape: {type: optional shape, about: Its last axis counts the groups of rows.}
      # These change no figure. The glue fills them, so that a call whose tensors disagree is refused.
      smooth_dtype: dtype = dtype
      group_dtype: {type: [int32], default: int32}
      y_shape: shape = shape
      y_dtype: dtype = dst_type
      scale_shape: shape = shape[:-1]
      scale_dtype: {type: [float32], default: float32}
    context:
      shape: input[0].shape
      dtype: input[0].dtype
      dst_type: attr[0].dtype
      smooth_shape: input[1].shape
      smooth_dtype: input[1].dtype
      group_shape: input[2].shape
      group_dtype: input[2].dtype
      y_shape: output[0].shape
      y_dtype: output[0].dtype
      scale_shape: output[1].shape
      scale_dtype: output[1].dtype
      workspace_bytes: whole
    require:
      - that: len(shape) >= 2
        message: the shape {shape} has no rows; give it 2 axes or more
      - that: prod(shape) > 0 or in_registers
        message: the shape {shape} holds no elements; give each axis a length of 1 or more
      - that: rows + chip.vector_cores <= pow2(32) and cols < pow2(27)
        message: the vendor counts rows and their bytes in 32 bits, and {shape} overflows them; use a smaller shape
      - that: dst_type != int4 or cols % 2 == 0
        message: two int4 share a byte, so a row of {cols} cannot be stored; make the last axis even
      - that: not grouped or len(group_shape) > 0 and 1 <= groups <= MOST_GROUPS
        message: group_shape {group_shape} does not end in a group count; give 1 to {MOST_GROUPS}
      - that: not smooth or smooth_shape == factors_shape and smooth_dtype == dtype
        message: the smoothing factors are {smooth_dtype} {smooth_shape}; make them {dtype} {factors_shape}
      - that: y_shape == shape and y_dtype == dst_type
        message: y is {y_dtype} {y_shape}; make it {dst_type} {shape}
      - that: scale_shape == shape[:-1]
        message: scale_shape is {scale_shape}; make it {shape[:-1]}, one for each row
    ensure:
      - that: buffer_bytes <= chip.usable_ub_bytes
        message: the kernel's buffers take {buffer_bytes} bytes of {chip.usable_ub_bytes}
    values:
      MOST_GROUPS: 1024
      MOST_TILE_ROWS: 255
      PIECE_STEP: 128  # a row that does not fit is cut into pieces of a multiple of this
      RESERVED_BYTES: 1024

      rows: prod(shape[:-1])
      cols: shape[-1]
      smooth: given(smooth_shape)
      grouped: smooth and given(group_shape)
      groups: group_shape[-1] if grouped else 0
      factors_shape: (groups, cols) if grouped else (cols,)

      room: chip.usable_ub_bytes - RESERVED_BYTES
      padded_cols: align_up(cols, 16)
      output_row_bytes: align_up(cols, 64 if dst_type == int4 else 32)  # the kernels take a byte for an int4 too
      scale_bytes(count): align_up(count * sizeof(float32), arch.block_bytes)
      # The rows are dealt out evenly. Where they do not divide, the first cores, the head, take one more.
      head_rows(cores): ceil_div(rows, cores)
      tail_rows(cores): rows // cores
      deals_out(work, cores, head_cores, head, tail): >-
        cores * tail + head_cores == work and head_cores <= cores and (head_cores == 0 or head == tail + 1)
    outputs:  # a template may have its own
      block_dim: min(rows, chip.vector_cores)
      workspace_bytes: arch.system_workspace_bytes
    examples:
      - arch: Ascend910B3
        given: {shape: [1, 128, 1024], dtype: bfloat16, smooth_shape: [1024]}
        expect: {template: many_rows, tiling_key: 10}
      - arch: Ascend950PR_9599
        given: {shape: [1, 128, 1024], dtype: float16, smooth_shape: [1024]}
        expect: {template: register_rows, tiling_key: 97}
