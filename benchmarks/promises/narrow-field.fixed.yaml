# Shares the rows of a normalisation over the cores, and stores the distance between two cores' first elements.
tables:
  my.tiling:
    archs: [DAV_2201]
    inputs: {rows: int, cols: int}
    require:
      - that: 1 <= rows <= 2147483647 and 1 <= cols <= 2147483647
        message: give rows and columns of 1 to 2147483647
    values:
      used_cores: ceil_div(rows, ceil_div(rows, chip.vector_cores))
      share: ceil_div(rows, used_cores)
      stride: share * cols
    outputs:
      block_dim: used_cores
      core_rows: share
      uint64 core_stride: stride
    examples:
      - {arch: Ascend910B3, given: {rows: 4000, cols: 1024}, expect: {block_dim: 40, core_stride: 102400}}
      - {arch: Ascend910B3, given: {rows: 0, cols: 1024}, refused: give rows and columns}
    ensure:
      - that: 1 <= stride <= 18446744073709551615
        message: "the stride, {stride}, does not fit its field"
