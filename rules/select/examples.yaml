# yaml-language-server: $schema=../../schemas/rules.schema.json
# Examples that reach the remaining rows and checks of this folder's tables.
examples:
  select.size:
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 38], dtype: float32, mask_shape: [8, 38], mask_dtype: int32}
      expect: {min_bytes: 1152, max_bytes: 1152}
      warns: [pad it to 40, pad 38 to 48]
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [5, 7], mask_shape: [5, 16], mask_dtype: int8}
      expect: {min_bytes: 1088, max_bytes: 1088}
      warns: [pad it to 16, pad 16 to 32]
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [1], mask_shape: [1, 320], mask_dtype: int8}
      expect: {min_bytes: 1056, max_bytes: 1056}
      warns: [takes a 2-D source and mask, pad it to 16]
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [3, 3], dtype: int8, mask_shape: [3, 16], mask_dtype: int8}
      expect: {min_bytes: 1056}
      warns: [pad it to 32, pad 16 to 32, takes float16 and float32 only]
    - {arch: DAV_2201, given: {shape: []}, refused: each need a last axis}
    - {arch: DAV_2201, given: {shape: [65536, 32768]}, refused: counts elements in 31 bits}
    # Derived: the mask as float16, and 512 bytes more.
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 100], mask_shape: [8, 128], reuse_mask: true}
      expect: {max_bytes: 2112}
      warns: pad it to 112
    - {arch: DAV_2201, as_vendor: true, given: {shape: [8, 48]}, expect: {max_bytes: 1280}, warns: pad 48 to 64}
    # Derived: rows of 48, and mask rows of 64, which are trimmed in a copy: 768 + 512 + 384 bytes.
    - arch: DAV_2201
      given: {shape: [8, 40]}
      expect: {min_bytes: 1664, max_bytes: 1664}
      warns: [pad it to 48, pad 40 to 64]

  select_simt.tiling:
    - arch: DAV_3510
      given: {condition_shape: [1], shape: [4, 63], dtype: float32, core_count: 56, ub_bytes: 262144}
      expect: {capable: true, needCoreNum: 1, threadNum: 128, aSize: 1, bSize: 126, perCoreElements: 126,
               lastCoreElements: 126, blockDim: 1, workspaceSize: 32, localMemorySize: 131072, tilingKey: 65550}
    - arch: DAV_3510
      given: {condition_shape: [3], shape: [3, 512], dtype: float16, core_count: 64, ub_bytes: 253952}
      expect: {capable: true, needCoreNum: 3, perCoreElements: 128, workspaceSize: 32, localMemorySize: 122880}
    - arch: DAV_3510
      given: {condition_shape: [3, 512, 1], shape: [3, 512], dtype: int32, core_count: 72, ub_bytes: 253952}
      refused: has more axes than the data
    - arch: DAV_3510
      given: {condition_shape: [16, 1], shape: [16, 512], dtype: float32, core_count: 0, ub_bytes: 253952}
      refused: core_count is 0
    - arch: DAV_3510
      given: {condition_shape: [16, 1], shape: [16, 512], dtype: float32, core_count: 64, ub_bytes: 65536}
      refused: the data cache alone
    - arch: Ascend950PR_9599
      function: SelectSimtTiling
      given: {conditionShape: [16, 1], x1Shape: [16, 512], x2Shape: [16, 512], conditionDtype: bool, x1Dtype: float32,
              x2Dtype: float16, yDtype: float32}
      refused: give them one dtype
    - arch: Ascend950PR_9599
      function: SelectSimtTiling
      given: {conditionShape: [16, 1], x1Shape: [16, 512], x2Shape: [16, 256], conditionDtype: bool, x1Dtype: float32,
              x2Dtype: float32, yDtype: float32}
      refused: give them one shape
    # Derived: 8 flags, each for a run of 512 x 4 / 8 words.
    - arch: Ascend950PR_9599
      as_vendor: true
      given: {condition_shape: [8, 1], shape: [16, 512], dtype: float32}
      expect: {aSize: 8, bSize: 256}
      warns: does not match the data
    - arch: DAV_3510
      given: {condition_shape: [0], shape: [0, 512], dtype: float16, core_count: 64}
      refused: holds no elements
