# yaml-language-server: $schema=../../schemas/rules.schema.json
# Where the safe reading parts from the vendor's. Every figure is derived from the kernels' source.
examples:
  batch_norm.size:
    # Padded to 16 columns: 3 * 64 * 16 * 4 + 2 * 16 * 4.
    - arch: DAV_3510
      given: {shape: [64, 15, 1], dtype: float16}
      expect: {min_bytes: 12416, max_bytes: 12416}
      warns: pad it to 16
    - {arch: DAV_3510, given: {shape: [8, 2, 64], dtype: bfloat16}, refused: does not take bfloat16}

  deep_norm.size:
    - {arch: DAV_2201, given: {shape: [2, 8, 2040], dtype: float16}, refused: keep the last axis to 2032 or less}
    - {arch: DAV_2201, given: {shape: [2, 8, 64], dtype: float16, original_length: 65}, refused: must lie within}
    - arch: DAV_2201
      given: {shape: [2, 8, 64], dtype: float16, basic_block: true, original_length: 60}
      refused: a basic block cannot hold padding

  group_norm.size:
    # A pass must hold a value for each channel, here 2 groups of 32: (2 * 32 + 3 * 64) * 4.
    - {arch: DAV_2201, given: {shape: [1, 64, 2, 2], dtype: float16, groups: 32}, expect: {min_bytes: 1024}}
    - {arch: DAV_2201, given: {shape: [1, 4096, 2, 2], dtype: float16, groups: 4096}, refused: no workspace gives}

  group_norm.tiling:
    # Two groups of 16 floats, and two statistics for each of the 64: (2 * 16 + 2 * 64) * 4.
    - arch: DAV_3510
      given: {shape: [2, 64, 2, 4], dtype: float32, groups: 32, workspace_bytes: 639}
      refused: statistics of all 64; give workspace_bytes 640

  layer_norm.size:
    # Padded to 112: three float32 copies of 1 row or 16, and two statistics of 64 bytes.
    - arch: DAV_2201
      given: {shape: [2, 8, 100], dtype: float16}
      expect: {min_bytes: 1472, max_bytes: 21632}
      warns: pad it to 112

  layer_norm.tiling:
    - arch: DAV_2201
      given: {shape: [2, 8, 100], dtype: float16, workspace_bytes: 1472}
      expect: {hLength: 112, originalHLength: 100, bsCurLength: 1, loopRound: 16}
      warns: pad it to 112

  layer_norm_grad.size:
    # A pass is 16 rows, or all 8, in nine float32 buffers.
    - {arch: DAV_2201, given: {shape: [2, 8, 64], dtype: float16}, expect: {min_bytes: 36864}}
    - {arch: DAV_2002, given: {shape: [2, 4, 64], dtype: float16}, expect: {min_bytes: 18432}}
    # This kernel reads no layout, so the vendor's 9 * 16 * 64 * 2 bytes are enough.
    - {arch: DAV_5102, given: {shape: [2, 8, 64], dtype: float16}, expect: {min_bytes: 18432}}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [2, 8, 64], dtype: float16}
      expect: {min_bytes: 18432}
      warns: holds no pass

  layer_norm_grad.tiling:
    # A row takes 9 * 64 * 4 bytes. 20 fit, which the vendor rounds up to 32.
    - arch: DAV_2201
      given: {shape: [5, 8, 64], dtype: float16, workspace_bytes: 46080}
      expect: {nohCalSize: 16, loopNum: 2, nohTailSize: 8}
    - arch: DAV_2201
      given: {shape: [2, 9, 64], dtype: float16, workspace_bytes: 46080}
      expect: {nohCalSize: 18, loopNum: 1, nohTailSize: 0}
    # One pass of the 4 rows: 9 * 4 * 1152 * 4.
    - arch: DAV_2201
      given: {shape: [2, 2, 1152], dtype: float16, workspace_bytes: 82944}
      refused: needs more than the 82944 bytes of this workspace; give workspace_bytes 165888
    # Two float32 rows.
    - {arch: DAV_3510, given: {shape: [2, 8, 64], dtype: float16, workspace_bytes: 511}, refused: workspace_bytes 512}

  layer_norm_rstd.size:
    - {arch: DAV_2201, given: {shape: [8, 64], dtype: bfloat16}, refused: kernel does not take bfloat16}

  layer_norm_rstd.tiling:
    # The variances, two copies of a row, and gamma and beta as float32: (8 + 4 * 1024) * 4.
    - arch: DAV_2201
      given: {shape: [8, 1024], dtype: float16, workspace_bytes: 8224}
      refused: needs more than the 8224 bytes of this workspace; give workspace_bytes 16416

  rms_norm.size:
    # Padded to 2048: two float32 copies of a row, and a block of sums.
    - {arch: DAV_3510, given: {shape: [8, 8, 2040], dtype: float16}, expect: {min_bytes: 16416}, warns: pad it to 2048}
    - {arch: DAV_2201, given: {shape: [2, 8, 64], dtype: float16, original_length: 65}, refused: must lie within}
    - {arch: DAV_2201, given: {shape: [2, 8, 64], dtype: int8}, refused: does not take int8}

  welford_update.size:
    - {arch: DAV_3510, given: {shape: [1, 64], dtype: bfloat16}, expect: {min_bytes: 0}}
    - {arch: DAV_2201, given: {shape: [1, 64], dtype: bfloat16}, refused: does not take bfloat16}

  welford_finalize.size:
    # Padded to 352, with a pair of registers for the partial sums.
    - {arch: DAV_3510, given: {shape: [348]}, expect: {min_bytes: 1920, max_bytes: 1920}, warns: pad it to 352}
