# yaml-language-server: $schema=../../schemas/rules.schema.json
examples:
  op.add:
    - arch: Ascend950PR_9599
      given: {shape: [], other_shape: [8, 4096], dtype: float32}
      expect: {tiling_key: 8, block_dim: 43, data: {dimLen: 32768, tileNum: 384, scalarFlag: 1}}
    - arch: Ascend950PR_9579
      given: {shape: [1024, 4096], other_shape: [1024, 1], dtype: bool}
      expect: {tiling_key: 0, block_dim: 43, data: {ubFormer: 8, blockFormer: 3, blockTail: 2, elemNum: 36096}}
    - arch: Ascend950PR_9599
      given: {shape: [2, 1, 2, 1, 2, 1], other_shape: [2, 2, 1, 4, 1, 216], dtype: float32}
      expect: {tiling_key: 1, block_dim: 2, data: {shapeLen: 6, outputStrides: [6912, 3456, 1728, 432, 216, 1]}}
    - arch: Ascend950PR_9579
      given: {shape: [512, 2, 1, 32], other_shape: [512, 1, 2, 32], dtype: float16}
      expect: {tiling_key: 5, block_dim: 12, data: {ubFormer: 45, ubTail: 17, elemNum: 5760}}
    - arch: Ascend950PR_9579
      given: {shape: [1, 2, 1, 2, 16], other_shape: [16, 2, 2, 2, 1], dtype: bfloat16}
      expect: {tiling_key: 6, block_dim: 1, data: {shapeLen: 5, ubFormer: 45, ubTail: 16}}
    - arch: Ascend950PR_9599
      given: {shape: [847, 1], dtype: float32, other_shape: [1, 96], other_dtype: bfloat16}
      expect: {tiling_key: 0, block_dim: 10, data: {ubFormer: 93, ubTail: 10, elemNum: 8960}}
      warns: swapping them gives another key
    - arch: Ascend950PR_9599
      given: {shape: [1, 2, 1, 512], dtype: float32, other_shape: [2, 2, 2, 1], other_dtype: uint8}
      refused: does not mix float32 with uint8
    - arch: Ascend950PR_950z
      given: {shape: [16, 16, 4096, 0], other_shape: [4096, 0], dtype: complex64}
      refused: holds no elements
    - arch: Ascend950PR_9599
      given: {shape: [64, 128, 4096], other_shape: [1, 256, 4096], dtype: bfloat16}
      refused: does not broadcast
    # Derived: 2^31 by 2^32 is 2^63 elements.
    - arch: Ascend950PR_9599
      given: {shape: [2147483648, 1], other_shape: [4294967296], dtype: int8}
      refused: counts elements in an int64

  op.select:
    - arch: Ascend950PR_9579
      given: {condition_shape: [1, 1, 1], shape: [2, 2, 2], dtype: bfloat16}
      expect: {template: one_axis, tiling_key: 8, block_dim: 1, data: {dimLen: 8, tileNum: 512, scalarFlag: 1}}
    - arch: Ascend950PR_9599
      given: {condition_shape: [2, 1, 4096], shape: [2, 2, 4096], dtype: float32}
      expect: {tiling_key: 3, block_dim: 4, data: {ubSplitAxis: 1, ubFormer: 1, elemNum: 5120}}
    - arch: Ascend950PR_9599
      as_vendor: true
      given: {condition_shape: [4], shape: [8, 512], dtype: float16}
      expect: {tiling_key: 65550, block_dim: 4, data: {aSize: 4, bSize: 128}}
      warns: make their leading axes equal
    # Derived: no words are fewer than the threads, so one core takes them.
    - arch: Ascend950PR_9599
      as_vendor: true
      given: {condition_shape: [0], shape: [0, 512], dtype: float16}
      expect: {tiling_key: 65550, block_dim: 1, data: {aSize: 0, bSize: 128, perCoreElements: 0}}
      warns: there is no kernel to launch
    - arch: Ascend950PR_9579
      given: {condition_shape: [4, 4, 1, 2, 1], shape: [4, 4, 8, 2], dtype: float16}
      refused: more axes than the data
    - arch: Ascend950PR_9599
      given: {condition_shape: [1, 2, 1, 2], shape: [2, 1, 2, 1, 2], dtype: bool}
      refused: does not match the data
    - arch: Ascend950PR_9599
      given: {condition_shape: [1, 3, 1, 3, 1, 3, 1, 3, 1], shape: [2, 3, 2, 3, 2, 3, 2, 3, 2], dtype: float32}
      refused: 9 axes remain
    # Derived: 2^31 runs of 2^32 words are 2^63 words.
    - arch: Ascend950PR_9599
      given: {condition_shape: [2147483648], shape: [2147483648, 4294967296], dtype: int64}
      refused: int64 sizes overflow
