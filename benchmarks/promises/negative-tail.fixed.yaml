# Fills rows with a constant; when the rows are few, the columns are shared out over more cores.
tables:
  my.tiling:
    archs: [DAV_3510]
    inputs: {rows: int, cols: int, dtype: [int8, float16, float32, int64]}
    require:
      - that: 1 <= rows <= 1048576 and 1 <= cols <= 16777216
        message: give 1 to 1048576 rows and 1 to 16777216 columns
    values:
      cores: chip.vector_cores
      row_cores: min(rows, cores)
      wanted:
        first_of: count_up(1, 37)
        where: row_cores * candidate >= cores // 2 or align_up(cols, candidate) * sizeof(dtype) < 2048
      share: ceil_div(cols, wanted)
      col_cores: ceil_div(cols, share)
      last_share: cols - share * (col_cores - 1)
    outputs:
      block_dim: row_cores * col_cores
      uint64 core_cols: share
      uint64 last_core_cols: last_share
    examples:
      - {arch: Ascend950PR_9599, given: {rows: 4, cols: 9000, dtype: float32}, expect: {block_dim: 36, last_core_cols: 1000}}
      - {arch: Ascend950PR_9599, given: {rows: 0, cols: 8, dtype: float32}, refused: give 1 to}
    ensure:
      - that: 1 <= last_share <= share and row_cores * col_cores <= cores
        message: "the last of {col_cores} cores gets {last_share} columns"
