# Sums runs along rows; the kernel pads each row of a tile to 32 bytes inside one fixed buffer.
tables:
  my.tiling:
    archs: [DAV_3510]
    inputs: {rows: int, dtype: [float16, float32]}
    require:
      - that: 1 <= rows <= 16777216
        message: give 1 to 16777216 rows
    values:
      room: chip.usable_ub_bytes - 512 - 24576
      buffer_bytes: align_down(room // 2 // (3 if dtype == float16 else 1), 32)
      core_rows: ceil_div(rows, chip.vector_cores)
      pass_rows: min(core_rows, 128)
      pass_cols: align_down(buffer_bytes // pass_rows // sizeof(dtype), 32 // sizeof(dtype))
    outputs:
      block_dim: ceil_div(rows, core_rows)
      int32 tile_height: pass_rows
      int32 tile_width: pass_cols
    examples:
      - {arch: Ascend950PR_9599, given: {rows: 72, dtype: float32}, expect: {block_dim: 72, tile_width: 28608}}
      - {arch: Ascend950PR_9599, given: {rows: 0, dtype: float32}, refused: give 1 to}
    ensure:
      - that: pass_rows * align_up(pass_cols * sizeof(dtype), 32) <= buffer_bytes and pass_cols >= 2
        message: "the padded tile overruns its {buffer_bytes} bytes"
