# yaml-language-server: $schema=../../schemas/rules.schema.json
examples:
  op.swi_glu:
    - arch: Ascend310P3
      given: {shape: [2, 1, 1, 1, 64, 304], dtype: float16, dim: 4}
      expect: {tiling_key: 1, block_dim: 4, data: {rowLen: 2, colLen: 9728, baseRowLen: 1, baseColLen: 9472}}
    - arch: Ascend910_9382
      given: {shape: [17249, 88], dtype: bfloat16}
      expect: {tiling_key: 27, block_dim: 48, data: {is32BAligned: 0, baseRowLen: 204, baseColLen: 44}}
    - arch: Ascend910B1
      given: {shape: [6143, 32702], dtype: float32}
      expect: {block_dim: 48, data: {is32BAligned: 0, baseRowLen: 1, baseColLen: 6912}}
    - arch: Ascend910B3
      as_vendor: true
      given: {shape: [135, 8192], dtype: float16}
      expect: {template: single_buffers, block_dim: 40, data: {isDoubleBuffer: 0, baseRowLen: 27, baseColLen: 512}}
      warns: has left scope
    - arch: Ascend950PR_9599
      given: {shape: [1, 194, 0], dtype: float16}
      expect: {template: empty, tiling_key: 100, block_dim: 72, workspace_bytes: 0}
    - arch: Ascend910B1
      as_vendor: true
      given: {shape: [0, 4194304], dtype: float16}
      expect: {block_dim: 0, data: {baseRowLen: 1, baseColLen: 9728}}
      warns: block_dim is 0
    - {arch: Ascend910B1, given: {shape: [0, 65536], dtype: float16}, refused: holds no elements}
    - {arch: Ascend910B1, given: {shape: [10, 0], dtype: float16}, refused: holds no elements}
    - {arch: Ascend910B3, given: {shape: [2, 2], dtype: float32, dim: 2}, refused: has no axis 2}
    - {arch: Ascend910B3, given: {shape: [81, 11265], dtype: float32}, refused: cannot be cut in two}
    - {arch: Ascend310P3, given: {shape: [8192, 1410], dtype: float16}, refused: pad it to 736}
    - {arch: Ascend310P3, given: {shape: [7, 2, 59136], dtype: bfloat16}, refused: bfloat16}
    # Derived: 2^63 elements.
    - {arch: Ascend910B1, given: {shape: [4294967296, 2147483648], dtype: float16}, refused: in an int64}
