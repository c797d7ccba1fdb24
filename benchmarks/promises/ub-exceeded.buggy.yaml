# Sizes a strip of 64 lines for a padding gradient: an input, an output and float32 work buffers.
tables:
  my.tiling:
    archs: [DAV_2201]
    inputs: {height: int, width: int, dtype: [float16, bfloat16, float32]}
    require:
      - that: 1 <= height <= 64 and 64 < width <= 1048576
        message: give a height of 1 to 64 and a width of 65 to 1048576
    values:
      ub: chip.usable_ub_bytes
      parts: 6 if dtype == bfloat16 else 3
      strip: align_down(align_down((ub - 32768) // parts // 64, 32) // sizeof(dtype), 16)
      work_buffers: 1 if dtype == float32 else 2
      buffer_bytes: 64 * strip * (2 * sizeof(dtype) + 4 * work_buffers)
    outputs:
      strip_cols: strip
      passes: ceil_div(width, strip)
      ub_used_bytes: buffer_bytes
    examples:
      - {arch: Ascend910B3, given: {height: 32, width: 416, dtype: float32}, expect: {strip_cols: 208, passes: 2}}
      - {arch: Ascend910B3, given: {height: 65, width: 416, dtype: float32}, refused: give a height}
    ensure:
      - that: buffer_bytes <= ub and strip >= 1
        message: "the buffers take {buffer_bytes} bytes of {ub}"
