# yaml-language-server: $schema=../../schemas/rules.schema.json
examples:
  op.add_rms_norm:
    - arch: Ascend310P3
      given: {shape: [2048, 172336], gamma_shape: [172336], dtype: float32, epsilon: 1.0e-12}
      expect: {tiling_key: 21, block_dim: 8, data: {ub_factor: 9576, row_loop: 4, row_tail: 64}}
    - arch: Ascend310P3
      given: {shape: [512, 1536], gamma_shape: [1, 1536], dtype: float16, epsilon: 1.0e-5, mode: pre}
      expect: {tiling_key: 114, data: {row_factor: 10, ub_factor: 15360, row_loop: 7, row_tail: 4, mul_loop_fp32: 0}}
    - arch: Ascend310P3
      given: {shape: [512, 1024], gamma_shape: [1024], dtype: float32}
      expect: {tiling_key: 20, data: {row_factor: 64, ub_factor: 10240}}
    - arch: Ascend910B3
      given: {shape: [32768, 24192], gamma_shape: [1, 24192], dtype: float16, mode: pre}
      expect: {tiling_key: 111, data: {ub_factor: 12096, row_tail: 52, last_block_row_tail: 20}}
    - arch: Ascend910B1
      given: {shape: [2, 2, 16, 13, 32], gamma_shape: [16, 13, 32], dtype: float32}
      expect: {tiling_key: 23, block_dim: 4, data: {num_row: 4, num_col: 6656, ub_factor: 10240}}
    - arch: Ascend910B3
      given: {shape: [513, 1536], gamma_shape: [1536], dtype: bfloat16}
      expect: {tiling_key: 32, data: {dst_rep_stride_fp32: 192, dst_rep_stride_fp16: 96, is_performance: 0}}
    - arch: Ascend910B1
      given: {shape: [105095, 2560], gamma_shape: [1, 2560], dtype: float16, mode: post}
      expect: {tiling_key: 1014, data: {row_factor: 4, row_loop: 548, last_block_row_loop: 542}}
    - arch: Ascend910B3
      given: {shape: [1000, 12288], gamma_shape: [12288], dtype: float16}
      expect: {tiling_key: 10, data: {row_factor: 64, ub_factor: 12288}}
    - arch: Ascend950PR_9579
      given: {shape: [424, 18432], gamma_shape: [18432], dtype: float16, epsilon: 1.0}
      expect: {tiling_key: 2000, block_dim: 53, data: {numColAlign: 18432, ubFactor: 8192, ubLoop: 2, isNddma: 0}}
    - arch: Ascend950PR_9599
      as_vendor: true
      given: {shape: [486, 6656], gamma_shape: [1, 6656], dtype: float16, mode: post}
      expect: {tiling_key: 1000, block_dim: 1, data: {numRow: 1, binAddQuotient: 4096}}
      warns: tiles 1 of the 486 rows
    - {arch: Ascend910B1, given: {shape: [], gamma_shape: [], dtype: float16}, refused: has 0 axes}
    - {arch: Ascend910B1, given: {shape: [0, 1024], gamma_shape: [1024], dtype: bfloat16}, refused: holds no elements}
    - {arch: Ascend910B3, given: {shape: [513, 8, 1024], gamma_shape: [], dtype: float16}, refused: is not the end of}
    - arch: Ascend910B1
      given: {shape: [2, 16384], gamma_shape: [1, 16385], dtype: float32, mode: post}
      refused: takes gamma as one row
    - arch: Ascend950PR_9579
      given: {shape: [42, 2560], gamma_shape: [2560], dtype: float16, epsilon: -1.0e-6}
      refused: epsilon is negative
    # Derived: the vendor's loop over the axes before gamma runs to 1 - 2, unsigned.
    - arch: Ascend950PR_9599
      given: {shape: [4096], gamma_shape: [1, 4096], dtype: float16, mode: pre}
      refused: never returns
    # Derived: 2^32 + 5 rows, which the vendor counts as 5; and 2^63 elements.
    - {arch: Ascend910B1, given: {shape: [4294967301, 16], gamma_shape: [16], dtype: float16}, refused: num_row}
    - arch: Ascend950PR_9599
      given: {shape: [2147483648, 2147483648, 2], gamma_shape: [2], dtype: float16}
      refused: counts elements in an int64
    # The kernel stores rstd in every mode, and has no branch for the keys 120 to 123 and 1020 to 1023.
    - arch: Ascend950PR_9599
      given: {shape: [486, 1, 6656], gamma_shape: [1, 6656], dtype: float16, mode: pre}
      refused: writes rstd and x all the same
    - arch: Ascend910B1
      given: {shape: [64, 1024], gamma_shape: [1, 1024], dtype: float32, mode: pre}
      refused: no kernel for float32
    # The operator's definition has no bfloat16 here.
    - arch: Ascend310P3
      given: {shape: [8, 4096], gamma_shape: [4096], dtype: bfloat16}
      refused: no kernel for bfloat16
