tables:
  my.scale:
    about: Multiplies each element by a number, a tile at a time.
    archs: [DAV_2201, DAV_3510]
    inputs:
      shape: shape
      dtype: [float16, float32]
    require:
      - that: elements > 0
        message: the shape {shape} holds no elements
    values:
      BUFFERS: 4  # in and out, twice each
      elements: prod(shape)
      core_elements: align_up(ceil_div(elements, chip.vector_cores), 32)
    outputs:
      tiling_key: 1 if dtype == float16 else 2
      block_dim: ceil_div(elements, core_elements)
    struct: ScaleTiling
    data:
      uint64 elements: elements
      uint64 coreElements: core_elements
      tileElements: align_down(chip.usable_ub_bytes // BUFFERS, 32) // sizeof(dtype)
    examples:
      # Derived: 40 cores take 25,600 elements each.
      - arch: Ascend910B3
        given: {shape: [1000, 1024], dtype: float16}
        expect: {tiling_key: 1, block_dim: 40, data: {coreElements: 25600}}
      - arch: Ascend910B3
        given: {shape: [0], dtype: float32}
        refused: holds no elements
