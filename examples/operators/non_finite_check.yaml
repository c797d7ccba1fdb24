# yaml-language-server: $schema=../../schemas/rules.schema.json
# The tensors are padded to whole blocks and laid end to end. The blocks are dealt out evenly, so a core's share may
# begin in one tensor and end in another.
structs:
  NonFiniteCheckTilingData:
    fields:
      - uint32 maxProcCount
      - uint32 tempValUbSize
      - int64 tensorDataCountList[256]
      - uint16 tensorStartList[64]
      - uint16 tensorEndList[64]
      - int64 tensorStartOffsetList[64]
      - int64 tensorEndOffsetList[64]

tables:
  my.non_finite_check:
    about: The host tiling of NonFiniteCheck, which looks for an infinity or a NaN in a list of tensors.
    archs: [DAV_2201, DAV_3510]
    include: [promise.block_dim_within_cores]
    inputs:
      sizes: {type: "list[256]", about: The elements of each tensor.}
      dtype: [float16, bfloat16, float32]
      flag_dtype: {type: [float32], default: float32}
    context:
      sizes: tensors[0].elements
      dtype: tensors[0].dtype
      flag_dtype: output[0].dtype
      workspace_bytes: whole
    require:
      - that: len(sizes) > 0 and 0 not in sizes
        message: there is no tensor, or an empty one, in the sizes {sizes}; give one or more, each with elements
      - that: chip.vector_cores <= MOST_CORES
        message: the tiling data has room for {MOST_CORES} cores, and this chip has {chip.vector_cores}
      - that: blocks < pow2(32)
        message: the vendor counts blocks in 32 bits, and {blocks} overflow them; check fewer tensors in one call
    ensure:
      - that: first_block(0) == 0 and first_block(block_dim) == blocks
        message: the cores take {first_block(block_dim)} of {blocks} blocks
      - that: blocks // block_dim >= 1
        message: some of {block_dim} cores get none of the {blocks} blocks
      - that: all(first_offsets[core] < sizes[first_tensors[core]] for core in count_up(0, block_dim))
        message: a core starts past the end of its first tensor
      - that: tile_elements > 0 and tile_elements % block_elements == 0
        message: a tile of {tile_elements} elements is not whole blocks
      - that: BUFFERS * tile_bytes + scratch_bytes <= chip.usable_ub_bytes
        message: the buffers take {BUFFERS * tile_bytes + scratch_bytes} bytes of {chip.usable_ub_bytes}
    values:
      MOST_CORES: 64
      BUFFERS: 2
      BLOCK_BYTES: arch.block_bytes
      REPEAT_BYTES: arch.repeat_bytes

      block_elements: BLOCK_BYTES // sizeof(dtype)
      tensor_blocks: (ceil_div(size, block_elements) for size in sizes)
      blocks: sum(tensor_blocks)
      tensor_starts: (sum(tensor_blocks[:tensor]) for tensor in count_up(0, len(sizes)))
      tensor_of(block): sum(1 for start in tensor_starts if start <= block) - 1
      offset_in(tensor, block): (block - tensor_starts[tensor]) * block_elements

      # Where the blocks do not divide, the first cores take one more.
      first_block(core): core * (blocks // block_dim) + min(core, blocks % block_dim)
      first_tensors: (tensor_of(first_block(core)) for core in count_up(0, block_dim))
      last_tensors: (tensor_of(first_block(core + 1) - 1) for core in count_up(0, block_dim))
      first_offsets: (offset_in(first_tensors[core], first_block(core)) for core in count_up(0, block_dim))
      last_offsets: (offset_in(last_tensors[core], first_block(core + 1)) - 1 for core in count_up(0, block_dim))

      # The reductions keep two elements of scratch space for each repeat of a tile.
      work_bytes: sizeof(float32 if dtype == bfloat16 else dtype)
      room: align_down(chip.usable_ub_bytes, BLOCK_BYTES) - BLOCK_BYTES
      tile_bytes: align_down(room * REPEAT_BYTES // (BUFFERS * REPEAT_BYTES + 2 * work_bytes), BLOCK_BYTES)
      tile_elements: tile_bytes // work_bytes
      scratch_bytes: align_up(ceil_div(2 * tile_bytes, REPEAT_BYTES) * work_bytes, BLOCK_BYTES)
    outputs:
      tiling_key:
        - when: dtype == float16
          then: 101
        - when: dtype == bfloat16
          then: 201
        - otherwise: 301
      block_dim: min(blocks, chip.vector_cores)
      workspace_bytes: 1
      schedule_mode: 1  # the cores wait for one another, so they must start together
    struct: NonFiniteCheckTilingData
    data:
      maxProcCount: tile_elements
      tempValUbSize: scratch_bytes
      tensorDataCountList: sizes
      tensorStartList: first_tensors
      tensorEndList: last_tensors
      tensorStartOffsetList: first_offsets
      tensorEndOffsetList: last_offsets
    examples:
      # From the vendor's unit test.
      - arch: Ascend910B1
        given: {sizes: [90], dtype: float16}
        expect: {tiling_key: 101, workspace_bytes: 1,
          data: {tensorStartOffsetList: [0, 16, 32, 48, 64, 80, 0], tensorEndOffsetList: [15, 31, 47, 63, 79, 95, 0]}}
      # Derived: 1 + 2 + 77 blocks on 40 cores. The first two cores each end in a later tensor than they start in.
      - arch: Ascend910B3
        given: {sizes: [5, 16, 616], dtype: float32}
        expect: {tiling_key: 301, block_dim: 40,
          data: {tensorStartList: [0, 1, 2], tensorEndList: [1, 2, 2], tensorStartOffsetList: [0, 8, 8],
            tensorEndOffsetList: [7, 7, 23]}}
      - {arch: Ascend950PR_9579, given: {sizes: [17], dtype: bfloat16}, expect: {tiling_key: 201, block_dim: 2}}
      - {arch: Ascend910B3, given: {sizes: [8, 0], dtype: float16}, refused: an empty one}
      - {arch: Ascend950PR_9599, given: {sizes: [8], dtype: float16}, refused: has room for 64 cores}
      - {arch: Ascend910B3, given: {sizes: [68719476736], dtype: float16}, refused: counts blocks in 32 bits}
