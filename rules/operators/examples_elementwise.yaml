# yaml-language-server: $schema=../../schemas/rules.schema.json
examples:
  op.abs:
    - arch: Ascend950PR_9599
      given: {shape: [2, 8, 4], dtype: complex64}
      expect: {tiling_key: 103, block_dim: 1, data: {dim0: 64, coreNum: 1, ubFormer: 7936}}
    - {arch: Ascend950PR_9599, given: {shape: [64, 0, 4096], dtype: complex64}, refused: holds no elements}
    # Derived: 2^57 elements of 64 bits are 2^63 bits.
    - {arch: Ascend950PR_9599, given: {shape: [268435456, 536870912], dtype: int64}, refused: counts the bits}
