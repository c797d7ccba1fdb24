# yaml-language-server: $schema=../../schemas/rules.schema.json
examples:
  op.softmax_v2:
    - arch: Ascend950PR_9579
      given: {shape: [32, 16], dtype: float32}
      expect: {tiling_key: 500, block_dim: 1, data: {tileA0Len: 64, tileA0Tail: 32, rTileBase: 8, rAligned: 16}}
    - arch: Ascend950PR_9579
      given: {shape: [25, 2, 64], dtype: float16, axis: -2}
      expect: {tiling_key: 10000, block_dim: 25, data: {totalTiles: 25, tileA1Tail: 25, tileA0Len: 128, tileA0Tail: 64}}
    - arch: Ascend950PR_9599
      given: {shape: [3, 198, 200], axis: 1, dtype: float32}
      expect: {tiling_key: 10000, block_dim: 12,
        data: {tileA0Len: 64, binaryAddK: 2, binaryAddLast: 0, remainderLoopCount: 9, remainderTailCount: 6,
          remainderTailOffset0: 12288, remainderTailOffset7: 12672}}
    - arch: Ascend950PR_9599
      given: {shape: [1, 1024, 1, 64], dtype: float32, axis: -3}
      expect: {tiling_key: 20000, block_dim: 8,
        data: {tileA0Len: 8, binAddBasicBlockLoop: 4, binAddMainFoldCount: 4, binAddCacheBufferCount: 3}}
    - {arch: Ascend950PR_9579, given: {shape: [65536], dtype: bfloat16, half_to_float: true}, refused: takes float16}
    - arch: Ascend950PR_9579
      given: {shape: [1, 1, 1, 1, 1, 8, 1, 4, 1], dtype: float16, axis: 2, half_to_float: true, batch_invariant: true}
      refused: more than 8 axes
    - {arch: Ascend950PR_9579, given: {shape: [16, 0], dtype: float16, half_to_float: true}, refused: holds no elements}
    - arch: Ascend950PR_9579
      given: {shape: [4, 256, 1], dtype: float16, axis: 6, half_to_float: true}
      refused: has no axis 6
    # Derived: 2^63 elements; and a column of 2^59 at 20 bytes each.
    - {arch: Ascend950PR_9579, given: {shape: [2147483648, 4294967296], dtype: float32}, refused: counts elements}
    - {arch: Ascend950PR_9579, given: {shape: [576460752303423488, 2], dtype: float32, axis: 0}, refused: whole column}
