# yaml-language-server: $schema=../schemas/rules.schema.json
# Promises that most tilings make. A table takes one with `include`, and defines the names under `needs`.
# Work is counted in any one unit, such as rows or elements.
parts:
  promise.cores_cover_work:
    needs:
      work: all the work
      core_work: the share of each core but the last
      block_dim: the cores that are launched
    ensure:
      - that: work <= block_dim * core_work
        message: "{block_dim} cores with {core_work} each do not cover all {work}"
      - that: work - (block_dim - 1) * core_work >= 1
        message: the last of {block_dim} cores of {core_work} is left {work - (block_dim - 1) * core_work} of {work}

  promise.block_dim_within_cores:
    needs:
      block_dim: the cores that are launched
    ensure:
      - that: 1 <= block_dim <= chip.vector_cores
        message: block_dim is {block_dim}, and the chip has {chip.vector_cores} vector cores
      - that: block_dim <= 65535
        message: block_dim is {block_dim}, and a launch takes at most 65535

  promise.tiles_cover_share:
    needs:
      core_work: the share of a core
      tile_work: the work in each tile but the last
      tiles: the tiles in a share
    ensure:
      - that: core_work <= tiles * tile_work
        message: "{tiles} tiles of {tile_work} do not cover a share of {core_work}"
      - that: core_work - (tiles - 1) * tile_work >= 1
        message: the last of {tiles} tiles of {tile_work} is left {core_work - (tiles - 1) * tile_work} of {core_work}
