# Tables of the releases under other names, chosen so that each part of the first is included.
tables:
  my.ascend_antiquant.factors:
    include: [ascend_antiquant.buffers, antiquant.common]
    outputs: {live_copies: 1 if widens_input else 0, extra_bytes: 0 if widens_input else fixed_bytes}
  my.ascend_dequant.factors:
    include: [dequant.factors]
  my.ascend_dequant.size:
    include: [dequant.size, dequant.common]
  my.ascend_quant.factors:
    include: [quant.factors]
  my.batch_norm.size:
    include: [batch_norm.columns, norm.any_dtype]
    outputs: {min_bytes: scratch_bytes(narrowest_strip), max_bytes: scratch_bytes(columns)}
  my.bitwise_and.factors:
    include: [bitwise.factors, bitwise.common, elementwise.no_copies]
  my.bitwise_and.size:
    include: [bitwise.size]
  my.clamp.factors:
    include: [elementwise.factors_call, clamp.common]
    outputs: {live_copies: 1, extra_bytes: 0}
  my.concat.size:
    include: [sort.merging]
    outputs:
      min_bytes:
        by_arch: {records: 0, proposals: proposal_bytes}
      max_bytes: min_bytes
  my.cos.size:
    include: [elementwise.size, trig.reuse]
    values: {copies_without_reuse: cos.factors(dtype=dtype).live_copies}
  my.cos_config.factors:
    include: [trig.reduction_factors, trig.algorithm, cos_config.archs, elementwise.factors_call, trig.radian_reduction]
  my.deep_norm.size:
    include: [deep_norm.rows, norm.mean_variance]
    outputs: {min_bytes: least_bytes, max_bytes: scratch_bytes(rows * h)}
  my.digamma.factors:
    include: [elementwise.factors_call, digamma.common]
    outputs: {live_copies: float_copies if float_sized else half_copies, extra_bytes: 0}
  my.exp.factors:
    include: [elementwise.factors, exp.tensors]
    values: {half_copies: 2 * tensors_for_half, float_copies: tensors_for_float}
  my.fma.size:
    include: [in_registers.size, in_registers.floats, elementwise.dtype, elementwise.size_call, elementwise.nonempty,
      elementwise.no_scratch, elementwise.floats]
  my.group_norm.size:
    include: [group_norm.groups]
    outputs: {min_bytes: scratch_bytes(row_floats), max_bytes: scratch_bytes(input_floats)}
  my.hypot.factors:
    include: [elementwise.factors_call, elementwise.no_copies, hypot.dtypes]
    archs: [DAV_3510, DAV_5102]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
  my.layer_norm.tiling:
    include: [norm.layer_tiling, norm.row_tiler, norm.workspace]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    values: {least_bytes: (statistics_floats + copies * h) * FLOAT_BYTES, pass_rows: 'min(rows_that_fit(workspace_floats,
        h), rows)'}
    struct: LayerNormTiling
  my.layer_norm_grad.size:
    include: [norm.layer_size, layer_norm_grad.buffers]
    values: {register_bytes: 0 if in_place else 2 * buffer_bytes(h), pass_bytes(pass_rows): buffers * pass_rows * h *
        sizeof(dtype)}
    outputs:
      min_bytes:
        by_arch: {registers: register_bytes, passes: 'pass_bytes(min(rows, h))'}
      max_bytes:
        by_arch: {registers: register_bytes, passes: 'pass_bytes(max(rows, h))'}
  my.layer_norm_grad_beta.size:
    include: [norm.layer_size, layer_norm_grad_beta.buffers, norm.units, norm.rows, norm.not_empty, norm.layer]
    outputs: {min_bytes: row_bytes, max_bytes: rows * row_bytes}
  my.layer_norm_rstd.size:
    include: [layer_norm_rstd.rows]
    values: {partial_sum_floats: 'align_up(ceil_div(length, register_floats), 2 * register_floats)', register_bytes: (partial_sum_floats
        + (1 if compute_rstd else 2) * rows) * FLOAT_BYTES, variance_bytes: buffer_bytes(rows)}
    outputs:
      min_bytes:
        by_arch: {registers: register_bytes, passes: 'variance_bytes + normalize.size(shape=shape, dtype=dtype).min_bytes'}
      max_bytes:
        by_arch: {registers: register_bytes, passes: 'variance_bytes + normalize.size(shape=shape, dtype=dtype).max_bytes'}
  my.lgamma.factors:
    include: [elementwise.factors_call, lgamma.common]
    values:
      keeps_widened_tensors:
        by_arch: {whole_input: false, by_repeat: true}
    outputs: {live_copies: float_copies if float_sized else widened_tensors, extra_bytes: 0}
  my.log_softmax.size:
    include: [log_softmax.common]
    archs:
      whole_tile: [DAV_3510, DAV_5102]
      row_by_row: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    inputs: {reuse_source: bool = false}
    values:
      min_floats:
        by_arch: {whole_tile: 'max(whole_tile_floats, m * (stat_lanes + k))', row_by_row: plain_row_floats}
      max_floats:
        by_arch: {whole_tile: 'max(whole_tile_floats, m * plain_row_floats)', row_by_row: m * plain_row_floats}
    outputs: {min_bytes: min_floats * FLOAT_BYTES, max_bytes: max_floats * FLOAT_BYTES}
  my.logical_and.factors:
    include: [in_registers.factors, in_registers.any_dtype]
  my.power.factors:
    include: [power.common, power.vendor_dtype]
    inputs: {base_is_tensor: bool = true, exponent_is_tensor: bool = true}
    values: {two_tensors: base_is_tensor and exponent_is_tensor}
    outputs:
      live_copies:
        by_arch: {per_dtype: copies, in_float: float_bytes_per_element // sizeof(dtype)}
      extra_bytes:
        by_arch: {per_dtype: spare_bytes, in_float: 0}
  my.quantize.size:
    include: [quant.size]
  my.reduce_all.size:
    include: [reduce.logical, reduce.common]
  my.reduce_max.size:
    include: [reduce.extreme]
  my.reduce_min.size:
    include: [reduce.extreme, reduce.overwrite]
    values:
      traced: {by_arch: {with_integers: true, float_only: false}}
      kernel_bytes: reduce_min.kernel(shape=shape, dtype=dtype, pattern=pattern, reuse_source=reuse_source).touched_bytes
  my.reduce_mean.size:
    include: [reduce.adding]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    inputs:
      dtype: [float32]
    values: {takes_unpadded: false}
  my.rms_norm.size:
    include: [rms_norm.rows]
    values: {sums_floats: 'align_up(rows, BLOCK_BYTES // sizeof(dtype))'}
    outputs: {min_bytes: least_bytes, max_bytes: (copies * rows * h + sums_floats) * FLOAT_BYTES}
  my.round.size:
    include: [elementwise.size_call, elementwise.floats, elementwise.nonempty, elementwise.copies, round.archs]
    values: {copies: round.factors(dtype=dtype).live_copies}
  my.sigmoid.size:
    include: [elementwise.size, elementwise.copies]
    values: {copies: 1}
  my.sign.size:
    include: [elementwise.size_call, elementwise.copies, sign.common]
  my.sin_config.size:
    include: [trig.reduction_size, trig.algorithm, sin_config.archs]
  my.sincos.factors:
    include: [trig.reduction_factors, sincos.common]
  my.softmax_flash.tiling:
    include: [softmax_flash.common, softmax.tiler]
    values: {split_rows: usual_split}
  my.softmax_flash_v2.tiling:
    include: [softmax_flash_v2.common, softmax.tiler]
    values: {one_pass: passes <= 1 and tail_rows == 0, row_floats: padded_block_row_floats if blocked else loose_row_floats,
      wanted_rows: fit_basic_block(rows_that_fit) if blocked else rows_that_fit, split_rows: 'round_to_tiles(wanted_rows,
        block_lanes if broadcast_output else TILE_ROWS)'}
  my.softmax_flash_v3.tiling:
    include: [softmax_flash_v3.common, softmax.tiler]
    values: {split_rows: 'round_to_tiles(rows_that_fit, TILE_ROWS)'}
  my.softmax_grad.tiling:
    include: [softmax_grad.common, softmax.tiler, softmax.rows]
    values: {split_rows: usual_split}
  my.sum.size:
    include: [last_axis.common]
    inputs: {dtype: dtype}
    values: {sum_dtype: dtype}
    outputs: {min_bytes: partial_sum_bytes, max_bytes: min_bytes}
  my.topk.size:
    include: [topk.merging]
    inputs: {k: int = 1}
    values: {negated_element_bytes: 4}
    outputs: {min_bytes: scratch_bytes, max_bytes: min_bytes}
  my.transpose.size:
    include: [transpose.common]
    outputs:
      min_bytes: fractal_bytes if swaps_middle else max_bytes
      max_bytes:
      - {when: swaps_middle, then: strip_elements * sizeof(dtype)}
      - {when: permutes or kind == nd2nd_only, then: 0}
      - {otherwise: 2 * fractal_bytes}
  my.unpad.size:
    include: [pad.buffers, unpad.archs, pad.common]
    outputs: {min_bytes: least_bytes if needs_scratch else 0, max_bytes: most_bytes if needs_scratch else 0}
  my.unpad.tiling:
    include: [pad.tiler, unpad.archs]
    struct: UnPadTiling
    outputs: {srcHeight: height, srcWidth: width, tmpBuffer1BlockNum: tiles, tmpBuffer1RowNum: pass_elements, tmpBuffer2Offset: buffer_elements,
      widthTiling: pass_elements, widthFractal: whole_passes(width) + (1 if left_over(width) > 0 else 0), widthFractalTail: left_over(width)
        if left_over(width) > 0 else pass_elements}
  my.xor.size:
    include: [elementwise.size_call, elementwise.copies, xor.common]
