# Shares a flat run of elements over the cores, in shares that are multiples of 32.
tables:
  my.tiling:
    archs: [DAV_3510]
    inputs: {elements: int}
    require:
      - that: 1 <= elements <= 68719476736
        message: give 1 to 68719476736 elements
    values:
      cores: chip.vector_cores
      wanted: min(cores, ceil_div(elements, 1024))
      share: align_up(ceil_div(elements, wanted), 32)
      used_cores: wanted
    outputs:
      block_dim: used_cores
      int64 core_elements: share
    examples:
      - {arch: Ascend950PR_9599, given: {elements: 8192}, expect: {block_dim: 8, core_elements: 1024}}
      - {arch: Ascend950PR_9599, given: {elements: 0}, refused: give 1 to}
    ensure:
      - that: (used_cores - 1) * share < elements <= used_cores * share and used_cores <= cores
        message: "{used_cores} cores of {share} do not cover the {elements} elements exactly"
