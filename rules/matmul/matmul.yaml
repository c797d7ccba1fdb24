# yaml-language-server: $schema=../../schemas/rules.schema.json
# For one Matmul object with CFG_NORM or CFG_MDL unchanged: A, B and the bias come from GM in ND format, and C goes
# to GM. Both readings give what the kernel takes, since the vendor's MatmulGetTmpBufSize reports too little.
tables:
  matmul.size:
    about: What Matmul takes in L1, L0A, L0B, L0C and the bias table, for a given tiling.
    archs: [DAV_2201, DAV_3510]
    unsupported: [DAV_1001, DAV_2002, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    inputs:
      base_m: {type: int, about: The tiling's baseM.}
      base_n: {type: int, about: The tiling's baseN.}
      base_k: {type: int, about: The tiling's baseK.}
      dtype:
        about: Of A and B.
        by_arch:
          DAV_2201: [float16, bfloat16, float32, int8, int4]
          DAV_3510: [float16, bfloat16, float32, int8, hifloat8, float8_e4m3fn, float8_e5m2]
      c_dtype: {type: dtype, default: "int32 if dtype in (int8, int4) else float32", about: Of the result.}
      bias_dtype: {type: optional dtype, about: Giving it turns the bias on.}
      transpose_a: bool = false
      transpose_b: bool = false
      depth_a1: {type: int, default: 2, about: Base blocks of A kept in L1.}
      depth_b1: {type: int, default: 2, about: Base blocks of B kept in L1.}
      db_l0a: int = 2
      db_l0b: int = 2
      db_l0c: int = 1
      config: {type: [norm, mdl], default: norm, about: "CFG_NORM or CFG_MDL. Under mdl, each depth must be once or
        twice the product of its two steps."}
    require:
      - that: base_m > 0 and base_m % FRACTAL_ROWS == 0
        message: base_m must be a positive multiple of {FRACTAL_ROWS}, not {base_m}; use {whole(base_m, FRACTAL_ROWS)}
      - that: base_n > 0 and base_n % FRACTAL_ROWS == 0
        message: base_n must be a positive multiple of {FRACTAL_ROWS}, not {base_n}; use {whole(base_n, FRACTAL_ROWS)}
      - that: base_k > 0 and base_k % c0 == 0
        message: base_k must be a positive multiple of {c0} for {dtype}, not {base_k}; use {whole(base_k, c0)}
      - that: depth_a1 > 0 and depth_b1 > 0
        message: L1 must hold a block of each matrix; make depth_a1 and depth_b1 1 or more
      - that: db_l0a in (1, 2) and db_l0b in (1, 2) and db_l0c in (1, 2)
        message: db_l0a, db_l0b and db_l0c must each be 1 or 2, not {db_l0a}, {db_l0b} and {db_l0c}
      - that: not (dtype == int4 and transpose_a)
        message: Matmul cannot transpose an int4 A; store A as [m, k], and leave out transpose_a
      - that: not given(bias_dtype) or bias_dtype == int32 or not is_integer
        message: an {dtype} product takes an int32 bias, not {bias_dtype}; cast the bias
      - that: not given(bias_dtype) or bias_dtype in (float16, bfloat16, float32) or is_integer
        message: a {dtype} product takes a float16, bfloat16 or float32 bias, not {bias_dtype}; cast the bias
    warn:
      - unless: is_known_result
        message: the vendor documents no {c_dtype} result from {dtype}; check c_dtype
      - unless: config == mdl or db_l0c == 1 or 2 * c_bytes <= chip.l0c_bytes
        message: >-
          under norm the kernel keeps one copy in L0C, but its debug check counts two, and {2 * c_bytes} bytes are
          more than L0C's {chip.l0c_bytes}; make db_l0c 1
    values:
      # A fractal is 16 rows of 32 bytes, which is c0 elements.
      FRACTAL_ROWS: 16
      FRACTAL_ROW_BITS: 256
      SUM_BYTES: 4  # in L0C and in the bias table, whatever the dtypes
      SCALE_BYTES: 8
      c0: FRACTAL_ROW_BITS // bitsof(dtype)
      whole(length, unit): align_up(max(length, 1), unit)
      is_integer: dtype in (int8, int4)
      is_known_result:
        - when: dtype == int4
          then: c_dtype in (int32, float16)
        - when: dtype == int8
          then: c_dtype in (int32, float16, bfloat16, int8)
        - when: dtype == float32
          then: c_dtype in (float32, float16, bfloat16)
        - when: dtype in (float16, bfloat16)
          then: c_dtype in (float32, float16, bfloat16, int8)
        - otherwise: c_dtype in (float32, float16, bfloat16, hifloat8 if dtype == hifloat8 else float8_e4m3fn)

      # A tile is turned where k is its first axis. Both its axes are then padded.
      turned_unit: max(FRACTAL_ROWS, c0)
      elements(side, turned): align_up(side, turned_unit) * align_up(base_k, turned_unit) if turned else side * base_k
      a_bytes: elements(base_m, transpose_a) * bitsof(dtype) // 8
      b_bytes: elements(base_n, not transpose_b) * bitsof(dtype) // 8
      c_bytes: SUM_BYTES * base_m * base_n

      bias_bytes: base_n * sizeof(bias_dtype) if given(bias_dtype) else 0
      is_scaled: c_dtype == int8 or (bitsof(dtype) <= 8 and c_dtype != int32)
      scale_bytes: SCALE_BYTES * base_n if is_scaled else 0
      # L0A and L0B are split in two together, or not at all.
      halves: 2 if db_l0a == 2 and db_l0b == 2 else 1
    outputs:
      l1_bytes: a_bytes * depth_a1 + b_bytes * depth_b1 + bias_bytes + scale_bytes
      l0a_bytes: a_bytes * halves
      l0b_bytes: b_bytes * halves
      l0c_bytes: c_bytes * (db_l0c if config == mdl else 1)
      bias_table_bytes: SUM_BYTES * base_n if given(bias_dtype) else 0
    examples:
      - arch: DAV_2201
        given: {base_m: 128, base_n: 256, base_k: 64, dtype: float16}
        expect: {l1_bytes: 98304, l0a_bytes: 32768, l0b_bytes: 65536, l0c_bytes: 131072, bias_table_bytes: 0}
      - arch: Ascend910B1
        given: {base_m: 128, base_n: 16, base_k: 256, dtype: int8, c_dtype: int32, bias_dtype: int32, config: mdl}
        expect: {l1_bytes: 81984, l0a_bytes: 65536, l0b_bytes: 16384, l0c_bytes: 8192, bias_table_bytes: 64}
      - arch: Ascend910B1
        given: {base_m: 16, base_n: 176, base_k: 32, dtype: float32, c_dtype: float16, bias_dtype: float16}
        expect: {l1_bytes: 49504, l0a_bytes: 4096, l0b_bytes: 45056, l0c_bytes: 11264, bias_table_bytes: 704}
      - arch: Ascend910B1
        given: {base_m: 64, base_n: 16, base_k: 576, dtype: int4, c_dtype: int32, bias_dtype: int32, depth_a1: 1,
          depth_b1: 1}
        expect: {l1_bytes: 36928, l0a_bytes: 36864, l0b_bytes: 36864, l0c_bytes: 4096, bias_table_bytes: 64}
      - arch: Ascend950PR_9599
        given: {base_m: 32, base_n: 240, base_k: 128, dtype: hifloat8, c_dtype: hifloat8, bias_dtype: bfloat16,
          depth_a1: 64, depth_b1: 8, config: mdl}
        expect: {l1_bytes: 526688, l0a_bytes: 8192, l0b_bytes: 65536, l0c_bytes: 30720, bias_table_bytes: 960}
      - {arch: DAV_2201, given: {base_m: 40, base_n: 16, base_k: 16, dtype: float16}, refused: use 48}
      - {arch: DAV_2201, given: {base_m: 16, base_n: 0, base_k: 16, dtype: float16}, refused: base_n must be}
      - {arch: DAV_2201, given: {base_m: 16, base_n: 16, base_k: 16, dtype: int8}, refused: multiple of 32}
      - {arch: DAV_2201, given: {base_m: 16, base_n: 16, base_k: 16, dtype: float16, depth_a1: 0}, refused: 1 or more}
      - {arch: DAV_2201, given: {base_m: 16, base_n: 16, base_k: 16, dtype: float16, db_l0a: 3}, refused: 1 or 2}
      - arch: DAV_2201
        given: {base_m: 16, base_n: 16, base_k: 64, dtype: int4, transpose_a: true}
        refused: cannot transpose
      - arch: DAV_2201
        given: {base_m: 16, base_n: 16, base_k: 32, dtype: int8, bias_dtype: float32}
        refused: int32 bias
      - arch: DAV_2201
        given: {base_m: 16, base_n: 16, base_k: 16, dtype: float16, bias_dtype: int32}
        refused: float32 bias
      - arch: DAV_2201
        given: {base_m: 16, base_n: 16, base_k: 16, dtype: float16, c_dtype: int32}
        expect: {l0c_bytes: 1024}
        warns: documents no int32
      - arch: DAV_2201
        given: {base_m: 128, base_n: 256, base_k: 16, dtype: float16, db_l0c: 2}
        expect: {l0c_bytes: 131072}
        warns: debug check counts two
