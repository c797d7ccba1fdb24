# yaml-language-server: $schema=../../../schemas/rules.schema.json
examples:
  my.dynamic_quant:
    # The keys and refusals of the vendor's unit tests.
    - {arch: Ascend910B3, given: {shape: [1, 128, 1023], dtype: float16, smooth_shape: [1023]}, expect: {tiling_key: 3}}
    - {arch: Ascend910B3, given: {shape: [1, 128, 1023], dtype: bfloat16, smooth_shape: [1023]}, expect: {tiling_key: 2}}
    - {arch: Ascend910B3, given: {shape: [1, 1, 11263], dtype: bfloat16, smooth_shape: [11263]}, expect: {tiling_key: 0}}
    - arch: Ascend910B3
      given: {shape: [1, 128, 1024], dtype: bfloat16, smooth_shape: [8, 1024], group_shape: [8]}
      expect: {tiling_key: 7}
    - arch: Ascend910B3
      given: {shape: [1, 128, 15000], dtype: bfloat16, smooth_shape: [8, 15000], group_shape: [8]}
      expect: {tiling_key: 8}
    - arch: Ascend910B3
      given: {shape: [1, 128, 5120], dtype: bfloat16, smooth_shape: [5120]}
      expect: {tiling_key: 100}
    - arch: Ascend950PR_9599
      given: {shape: [1, 1, 11264], dtype: bfloat16, smooth_shape: [11264]}
      expect: {tiling_key: 96}
    - arch: Ascend950PR_9599
      given: {shape: [33, 65, 27185], dtype: float16, smooth_shape: [27185]}
      expect: {tiling_key: 99}
    - {arch: Ascend950PR_9599, given: {shape: [1, 128, 0], dtype: float16}, expect: {tiling_key: 12}}
    - {arch: Ascend310P3, given: {shape: [8, 128], dtype: float16}, expect: {tiling_key: 10100}}
    - {arch: Ascend310P3, given: {shape: [8, 7168], dtype: float16}, expect: {tiling_key: 11001}}
    - {arch: Ascend910A, given: {shape: [10, 1088], dtype: float16}, expect: {tiling_key: 11000}}
    - {arch: Ascend910B3, given: {shape: [13312], dtype: bfloat16}, refused: has no rows}
    - arch: Ascend910B3
      given: {shape: [1, 128, 1024], dtype: bfloat16, smooth_shape: [1021]}
      refused: the smoothing factors are
    - {arch: Ascend910B3, given: {shape: [1, 128, 1024], dtype: bfloat16, y_dtype: float32}, refused: y is float32}

    # Recorded from the vendor's host code.
    - {arch: Ascend910B3, given: {shape: [1, 1, 15360], dtype: bfloat16, smooth_shape: [15360]}, expect: {tiling_key: 6}}
    - arch: Ascend310P3
      given: {shape: [4000, 32], dtype: float16}
      expect: {data: {numCopyRow: 192, numHeadCore: 4, numTailTimes: 2, numLastTailRow: 160}}
    - arch: Ascend950PR_9599
      given: {shape: [5, 131074], dtype: float16, dst_type: int4}
      expect: {tiling_key: 89, block_dim: 70, schedule_mode: 1,
        data: {headCoreNum: 14, rowPerHeadCore: 9364, rowPerTailCore: 9362, multiRowNumHeadCore: 3}}
    - arch: Ascend950PR_9599
      given: {shape: [1000, 4096], dtype: float16, smooth_shape: [8, 4096], group_shape: [8]}
      expect: {tiling_key: 101, workspace_bytes: 16777504, data: {headCoreNum: 64, multiRowNumHeadCore: 2}}

    # Derived: 16 rows of 3,072 take 5 bytes an element, 6 more for each column, and 64 for their scales.
    - {arch: Ascend310P3, given: {shape: [128, 3072], dtype: float16}, refused: takes 264256 bytes of 262144}
    - {arch: Ascend310P3, given: {shape: [8, 100], dtype: float16}, refused: pad it to 128}
    - {arch: Ascend310P3, given: {shape: [8, 64], dtype: float16, smooth_shape: [64]}, refused: ignores the smoothing}
    - {arch: Ascend910B3, given: {shape: [0, 64], dtype: float16}, refused: holds no elements}
    - {arch: Ascend910B3, given: {shape: [4294967296, 64], dtype: float16}, refused: in 32 bits}
    - {arch: Ascend910B3, given: {shape: [8, 63], dtype: float16, dst_type: int4}, refused: make the last axis even}
    - arch: Ascend910B3
      given: {shape: [8, 64], dtype: float16, smooth_shape: [1025, 64], group_shape: [1025]}
      refused: give 1 to 1024
    - {arch: Ascend910B3, given: {shape: [8, 64], dtype: float16, scale_shape: [64]}, refused: one for each row}
