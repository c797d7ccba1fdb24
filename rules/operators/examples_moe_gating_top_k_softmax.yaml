# yaml-language-server: $schema=../../schemas/rules.schema.json
examples:
  op.moe_gating_top_k_softmax:
    - arch: Ascend910B3
      given: {shape: [2599, 64], dtype: float16, k: 6}
      expect: {tiling_key: 13, block_dim: 40, data: {ubFormer: 65, ubTailOfTailBlock: 64, topKIndicesMask: 2730}}
    - arch: Ascend910_9382
      given: {shape: [128, 8], dtype: float32, k: 2}
      expect: {tiling_key: 9, block_dim: 43, data: {colBytesAlign: 8, colAlign: 32, kAlign: 8, bufferElemSize: 96}}
    - arch: Ascend910_9382
      given: {shape: [4096, 7520], dtype: float16, k: 1}
      expect: {tiling_key: 2, data: {ubFormer: 1, ubLoopOfFormerBlock: 86, ubLoopOfTailBlock: 54}}
    - arch: Ascend910_9382
      given: {shape: [128, 129280], dtype: bfloat16, k: 889, finished_shape: [128]}
      expect: {template: cut_rows, tiling_key: 8, block_dim: 43,
        data: {kAlign: 896, ubLoop: 56, ubFormer: 2336, ubTail: 800, topkTailTilingData: {allDataSize: 1696}}}
      warns: false
    - arch: Ascend910_9382
      as_vendor: true
      given: {shape: [1040, 8184], dtype: float16, k: 435, finished_shape: [1040]}
      expect: {tiling_key: 7, data: {ubLoop: 4, ubFormer: 2720, ubTail: 24, ubTailSoftmaxTilingData: {splitK: 24}}}
      warns: the kernel pads that piece itself
    - {arch: Ascend910B3, given: {shape: [72], dtype: float32, k: 9}, refused: give it 2 or 3}
    - {arch: Ascend910B3, given: {shape: [512, 2147483648], dtype: float16, k: 4}, refused: overflows an int32}
    - {arch: Ascend910B3, given: {shape: [17, 2048], dtype: float32, k: 1025}, refused: give k from 1 to 1024}
    - arch: Ascend910B3
      given: {shape: [4, 32], dtype: float16, k: 4, finished_shape: [5]}
      refused: a flag for each row
    # Derived: 2^32 rows, which the vendor counts as 0.
    - {arch: Ascend910B3, given: {shape: [65536, 65536, 8], dtype: float16, k: 2}, refused: in 32 bits}
