# yaml-language-server: $schema=../../schemas/rules.schema.json
# Operators that keep a fixed number of copies of their input: `half` for float16, and `float` for float32.
alike:
  - tables:
      acos.factors: {op: Acos, half: 6, float: 2, function: GetAcosTmpBufferFactorSize, extra: extraBuffer}
      asin.factors: {op: Asin, half: 6, float: 2, function: GetAsinTmpBufferFactorSize, extra: extraBuffer}
      atan.factors: {op: Atan, half: 12, float: 5, function: GetAtanTmpBufferFactorSize, extra: extraBuf}
      cosh.factors: {op: Cosh, half: 6, float: 2, function: GetCoshTmpBufferFactorSize, extra: extraBuffer}
      erf.factors: {op: Erf, half: 8, float: 3, function: GetErfTmpBufferFactorSize, extra: extraBuffer}
      erfc.factors: {op: Erfc, half: 16, float: 7, function: GetErfcTmpBufferFactorSize, extra: extraBuf}
      sinh.factors: {op: Sinh, half: 4, float: 1, function: GetSinhTmpBufferFactorSize, extra: extraBuf}
      tan.factors: {op: Tan, half: 10, float: 4, function: GetTanTmpBufferFactorSize, extra: extraBuf}
      tanh.factors: {op: Tanh, half: 4, float: 1, function: GetTanhTmpBufferFactorSize, extra: extraBuf}
    about: Copies of its input that $op keeps in scratch space.
    include: [elementwise.factors, support.floats_with_kirins]
    no_kernel: [DAV_1001, DAV_3002]
    values:
      half_copies: $half
      float_copies: $float
    reproduces:
      - functions: [$function]
        returns: [maxLiveNodeCount, $extra]

  - tables:
      acos.size: {op: Acos, factors: acos.factors, function: GetAcosMaxMinTmpSize}
      asin.size: {op: Asin, factors: asin.factors, function: GetAsinMaxMinTmpSize}
      atan.size: {op: Atan, factors: atan.factors, function: GetAtanMaxMinTmpSize}
      cosh.size: {op: Cosh, factors: cosh.factors, function: GetCoshMaxMinTmpSize}
      erf.size: {op: Erf, factors: erf.factors, function: GetErfMaxMinTmpSize}
      erfc.size: {op: Erfc, factors: erfc.factors, function: GetErfcMaxMinTmpSize}
      sinh.size: {op: Sinh, factors: sinh.factors, function: GetSinhMaxMinTmpSize}
      tan.size: {op: Tan, factors: tan.factors, function: GetTanMaxMinTmpSize}
      tanh.size: {op: Tanh, factors: tanh.factors, function: GetTanhMaxMinTmpSize}
    about: Least and most scratch space $op can use.
    include: [elementwise.size, support.floats_with_kirins]
    no_kernel: [DAV_1001, DAV_3002]
    values:
      copies: $factors(dtype=dtype).live_copies
    reproduces: [$function]
    examples:
      - {arch: DAV_3510, given: {shape: [0, 1024], dtype: float16}, refused: holds no elements}

  # The same, for operators that have no kernel on the Kirins.
  - tables:
      asinh.factors: {op: Asinh, half: 3, float: 3, function: GetAsinhTmpBufferFactorSize, extra: extraBuf}
      atanh.factors: {op: Atanh, half: 4, float: 1, function: GetAtanhTmpBufferFactorSize, extra: extraBuf}
      frac.factors: {op: Frac, half: 4, float: 0, function: GetFracTmpBufferFactorSize, extra: extraBuf}
      trunc.factors: {op: Trunc, half: 2, float: 1, function: GetTruncTmpBufferFactorSize, extra: extraBuf}
    about: Copies of its input that $op keeps in scratch space.
    include: [elementwise.factors, support.floats]
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113]
    values:
      half_copies: $half
      float_copies: $float
    reproduces:
      - functions: [$function]
        returns: [maxLiveNodeCount, $extra]

  - tables:
      asinh.size: {op: Asinh, factors: asinh.factors, function: GetAsinhMaxMinTmpSize}
      atanh.size: {op: Atanh, factors: atanh.factors, function: GetAtanhMaxMinTmpSize}
      frac.size: {op: Frac, factors: frac.factors, function: GetFracMaxMinTmpSize}
      trunc.size: {op: Trunc, factors: trunc.factors, function: GetTruncMaxMinTmpSize}
    about: Least and most scratch space $op can use.
    include: [elementwise.size, support.floats]
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113]
    values:
      copies: $factors(dtype=dtype).live_copies
    reproduces: [$function]
    examples:
      - {arch: DAV_3510, given: {shape: [0, 1024], dtype: float16}, refused: holds no elements}

examples:
  acos.size:
    - {arch: DAV_3510, given: {shape: [24, 512], dtype: float16}, expect: {min_bytes: 1536, max_bytes: 147456}}
    - {arch: DAV_3510, given: {shape: [8, 1536], dtype: float32}, expect: {min_bytes: 512, max_bytes: 98304}}
  asin.size:
    - {arch: DAV_2201, given: {shape: [128, 768], dtype: float16}, expect: {min_bytes: 1536, max_bytes: 1179648}}
    - {arch: DAV_2201, given: {shape: [8, 3072], dtype: float32}, expect: {min_bytes: 512, max_bytes: 196608}}
  asinh.size:
    - {arch: DAV_2201, given: {shape: [4, 48, 128], dtype: float16}, expect: {min_bytes: 768, max_bytes: 147456}}
    - {arch: DAV_3510, given: {shape: [8, 384], dtype: float32}, expect: {min_bytes: 768, max_bytes: 36864}}
  atan.size:
    - {arch: DAV_2201, given: {shape: [48, 1280], dtype: float16}, expect: {min_bytes: 3072, max_bytes: 1474560}}
    - {arch: DAV_3510, given: {shape: [24, 448], dtype: float32}, expect: {min_bytes: 1280, max_bytes: 215040}}
  atanh.size:
    - arch: DAV_3113
      as_vendor: true
      given: {shape: [16, 384], dtype: float16}
      expect: {min_bytes: 1024, max_bytes: 49152}
    - {arch: DAV_2002, given: {shape: [2, 256], dtype: float32}, expect: {min_bytes: 256, max_bytes: 2048}}
  cosh.size:
    - {arch: DAV_2002, given: {shape: [4, 8, 2, 96], dtype: float16}, expect: {min_bytes: 1536, max_bytes: 73728}}
    - {arch: DAV_5102, given: {shape: [48, 256], dtype: float32}, expect: {min_bytes: 512, max_bytes: 98304}}
  erf.size:
    - {arch: DAV_5102, given: {shape: [64, 64], dtype: float16}, expect: {min_bytes: 2048, max_bytes: 65536}}
    - {arch: DAV_3510, given: {shape: [5698], dtype: float32}, expect: {min_bytes: 768, max_bytes: 68376}}
  erfc.size:
    - {arch: DAV_2002, given: {shape: [2048], dtype: float16}, expect: {min_bytes: 4096, max_bytes: 65536}}
    - {arch: DAV_2201, given: {shape: [40, 288], dtype: float32}, expect: {min_bytes: 1792, max_bytes: 322560}}
  frac.size:
    - {arch: DAV_3510, given: {shape: [4096], dtype: float16}, expect: {min_bytes: 1024, max_bytes: 32768}}
    - {arch: DAV_2201, given: {shape: [4, 16, 1024], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
  sinh.size:
    - {arch: DAV_2002, given: {shape: [128, 256], dtype: float16}, expect: {min_bytes: 1024, max_bytes: 262144}}
    - {arch: DAV_3510, given: {shape: [8, 8, 224], dtype: float32}, expect: {min_bytes: 256, max_bytes: 57344}}
  tan.size:
    - {arch: DAV_3510, given: {shape: [512], dtype: float16}, expect: {min_bytes: 2560, max_bytes: 10240}}
    - {arch: DAV_3510, given: {shape: [4096], dtype: float32}, expect: {min_bytes: 1024, max_bytes: 65536}}
  tanh.size:
    - {arch: DAV_2002, given: {shape: [7, 224], dtype: float16}, expect: {min_bytes: 1024, max_bytes: 12544}}
    - {arch: DAV_2201, given: {shape: [2048], dtype: float32}, expect: {min_bytes: 256, max_bytes: 8192}}
  trunc.size:
    - {arch: DAV_3510, given: {shape: [1, 64, 32], dtype: float16}, expect: {min_bytes: 512, max_bytes: 8192}}
    - {arch: DAV_3510, given: {shape: [1, 256], dtype: float32}, expect: {min_bytes: 256, max_bytes: 1024}}
