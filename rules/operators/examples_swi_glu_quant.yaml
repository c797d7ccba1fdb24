# yaml-language-server: $schema=../../schemas/rules.schema.json
examples:
  op.swi_glu_quant:
    - arch: Ascend950PR_9599
      given: {shape: [8192, 19456], dtype: float32, dst_type: int4}
      expect: {tiling_key: 306, block_dim: 72, data: {basicRowLenHeadCore: 1, basicColLen: 9728, dstType: 29}}
      warns: pass ones of the shape [1, 9728]
    - arch: Ascend950PR_9579
      as_vendor: true
      given: {shape: [0, 1, 2, 1, 1, 1, 1, 1536], dtype: float16, smooth_scales_shape: [160], group_index_shape: [160]}
      expect: {block_dim: 1, workspace_bytes: 16777248, data: {rowLen: 0, basicRowLenHeadCore: 0, realCoreNum: 1}}
      warns: no scale for each column
    - arch: Ascend910_9382
      as_vendor: true
      given: {shape: [8458, 2048], dtype: float32, quant_mode: dynamic_msd}
      expect: {tiling_key: 304, data: {basicRowLenHeadCore: 7, headCoreNum: 10}}
      warns: the key of a static kernel
    - arch: Ascend910B3
      as_vendor: true
      given: {shape: [32, 32, 27648], dtype: float32, group_index_shape: [160], activate_left: true}
      expect: {tiling_key: 306, data: {groupLen: 1, hasGroup: 0, basicColLen: 7808, activateLeft: 1}}
      warns: [ignores group_index, does not fit UB]
    # Derived: a float32 row with a scale and an offset for each column takes 29 bytes a column, and 96 more.
    - arch: Ascend910B3
      given: {shape: [64, 13504], dtype: float32, smooth_scales_shape: [1, 6752], quant_mode: static}
      expect: {tiling_key: 305, data: {basicRowLenHeadCore: 1, basicColLen: 6752}}
      warns: reads offsets
    - arch: Ascend910B3
      given: {shape: [64, 13568], dtype: float32, smooth_scales_shape: [1, 6784], quant_mode: static}
      refused: a row of 6784 does not fit UB
    - arch: Ascend910B3
      as_vendor: true
      given: {shape: [64, 13568], dtype: float32, smooth_scales_shape: [1, 6784], quant_mode: static}
      expect: {tiling_key: 305, data: {basicRowLenHeadCore: 1, basicColLen: 6784}}
      warns: the kernel allocates 196832 bytes
    # Derived: only the number of axes of smooth_scales reaches the tiling.
    - arch: Ascend910B3
      as_vendor: true
      given: {shape: [516, 1024], dtype: bfloat16, smooth_scales_shape: [1, 1024], quant_mode: static}
      expect: {tiling_key: 205}
      warns: give [1, 512]
    # The kernels read a row of scales, and with static ones a row of offsets, for each group.
    - arch: Ascend910B3
      given: {shape: [516, 1024], dtype: float16, smooth_scales_shape: [512], group_index_shape: [512]}
      refused: no scale for each column; give [512, 512]
    - arch: Ascend910B3
      given: {shape: [516, 1024], dtype: float16, smooth_scales_shape: [1, 512], offsets_shape: [1], quant_mode: static}
      refused: reads more offsets than
    - {arch: Ascend910B1, given: {shape: [9728], dtype: float16}, refused: has no rows}
    - {arch: Ascend910B1, given: {shape: [6145, 3], dtype: bfloat16}, refused: a multiple of 2}
    - {arch: Ascend950PR_9579, given: {shape: [16, 74], dtype: float32, dst_type: int4}, refused: a multiple of 4}
    - {arch: Ascend910B1, given: {shape: [17, 73, 8], dtype: float32, group_list_type: 3}, refused: running totals}
    - arch: Ascend950PR_9579
      given: {shape: [10063, 80], dtype: float16, smooth_scales_shape: [1025, 40], group_index_shape: [1025]}
      refused: does not end in a group count
    - arch: Ascend950PR_9599
      given: {shape: [47, 6720], dtype: float32, smooth_scales_shape: [38, 3360], group_index_shape: [39]}
      refused: smooth_scales_shape [38, 3360] is not for 39 groups
    - arch: Ascend910_9382
      given: {shape: [3120, 32], dtype: bfloat16, smooth_scales_shape: [13, 16], offsets_shape: [1, 16],
        group_index_shape: [13]}
      refused: offsets_shape [1, 16] is not for 13 groups
    # Derived: rounding up adds 47 to the rows, which makes 2^32.
    - {arch: Ascend910B1, given: {shape: [4294967249, 32], dtype: float16}, refused: in 32 bits}
