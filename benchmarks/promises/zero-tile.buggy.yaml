# A running sum over narrow slices, several side by side; a slice is loaded whole if it fits UB, else in parts.
tables:
  my.tiling:
    archs: [DAV_3510]
    inputs: {slices: int, length: int, width: int, group: int, dtype: [float16, float32]}
    require:
      - that: 1 <= slices <= 1048576 and 1 <= length <= 1048576 and 1 <= width <= 32 and 2 <= group <= 8
        message: give slices and length 1 to 1048576, width 1 to 32 and group 2 to 8
      - that: group * line_bytes * (2 if dtype == float16 else 1) <= 256
        message: a group must fit one vector register
    values:
      ub: chip.usable_ub_bytes
      CARRY_BYTES: 16896
      line_bytes: align_up(width * sizeof(dtype), 32)
      step_bytes: group * line_bytes * (3 if dtype == float16 else 1)
      whole: length <= ub // step_bytes
      core_slices: group * ceil_div(ceil_div(slices, group), chip.vector_cores)
      groups: (ub - CARRY_BYTES) // (length * step_bytes) if whole else 1
      tile: min(core_slices, group * groups)
      steps: length if whole else (ub - CARRY_BYTES) // step_bytes
    outputs:
      tile_slices: tile
      tile_steps: steps
      passes: ceil_div(core_slices, tile)
    examples:
      - {arch: Ascend950PR_9599, given: {slices: 1440, length: 100, width: 8, group: 2, dtype: float32}, expect: {tile_slices: 20, passes: 1}}
      - {arch: Ascend950PR_9599, given: {slices: 0, length: 1, width: 8, group: 2, dtype: float32}, refused: give slices}
      - {arch: Ascend950PR_9599, given: {slices: 8, length: 1, width: 32, group: 8, dtype: float32}, refused: one vector register}
    ensure:
      - that: tile >= 1 and steps >= 1 and groups * steps * step_bytes <= ub
        message: "the tile is empty, or overruns UB"
