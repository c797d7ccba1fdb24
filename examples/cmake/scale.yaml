# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  my.scale:
    about: Multiplies each element by a number, a tile at a time.
    archs: [DAV_2201, DAV_3510]
    inputs:
      shape: shape
      dtype: [float16, float32]
      factor: float = 1.0
    context:  # where the operator gets each input
      shape: input[0].shape
      dtype: input[0].dtype
      factor: attr[0].float
    require:
      - that: elements > 0
        message: the shape {shape} holds no elements
    values:
      BUFFERS: 4  # in and out, twice each
      elements: prod(shape)
      core_elements: align_up(ceil_div(elements, chip.vector_cores), 32)
      tile_elements:
        largest: {from: 32, to: 65536, step: 32}
        buffers:
          tile: {shape: [candidate], dtype: dtype, copies: BUFFERS}
    outputs:
      tiling_key: 1 if dtype == float16 else 2
      block_dim: ceil_div(elements, core_elements)
    struct: ScaleTiling
    data:
      uint64 elements: elements
      uint64 coreElements: core_elements
      tileElements: tile_elements
      factor: factor
    examples:
      # Derived: 40 cores take 25,600 elements each, and 188,160 free bytes hold four tiles of 23,520.
      - arch: Ascend910B3
        given: {shape: [1000, 1024], dtype: float16}
        expect: {tiling_key: 1, block_dim: 40, data: {coreElements: 25600, tileElements: 23520}}
      - arch: Ascend910B3
        given: {shape: [0], dtype: float32}
        refused: holds no elements
