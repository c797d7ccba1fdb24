# yaml-language-server: $schema=../../schemas/rules.schema.json
# Examples that reach the remaining rows and checks of the tables in this folder.
examples:
  acos.factors:
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 2, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 6, extra_bytes: 0}}
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int64}
      expect: {live_copies: 6, extra_bytes: 0}
      warns: takes float16 and float32 only
  acos.size:
    - {arch: DAV_2201, given: {shape: [192], dtype: float16}, expect: {min_bytes: 1536, max_bytes: 2304}}
    - {arch: DAV_3113, as_vendor: true, given: {shape: [7, 0], dtype: int64}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [320], dtype: int8}
      expect: {min_bytes: 1536, max_bytes: 1920}
      warns: takes float16 and float32 only
  acosh.factors:
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 2, extra_bytes: 0}
      warns: takes float16 and float32 only
  acosh.size:
    - {arch: DAV_3510, given: {shape: [9], dtype: float16}, expect: {min_bytes: 512, max_bytes: 512}}
    - {arch: DAV_3510, given: {shape: [19], dtype: float32}, expect: {min_bytes: 256, max_bytes: 1024}}
    - {arch: DAV_2201, given: {shape: [2, 0], dtype: float32}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [1280], dtype: int8}
      expect: {min_bytes: 512, max_bytes: 2560}
      warns: takes float16 and float32 only
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [2, 15], dtype: int8, reuse_source: true}
      expect: {min_bytes: 512, max_bytes: 256}
      warns: [is below its minimum, takes float16 and float32 only]
  asin.factors:
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 2, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 6, extra_bytes: 0}}
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int64}
      expect: {live_copies: 6, extra_bytes: 0}
      warns: takes float16 and float32 only
  asin.size:
    - {arch: DAV_2201, given: {shape: [768], dtype: float16}, expect: {min_bytes: 1536, max_bytes: 9216}}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [0], dtype: int64, reuse_source: true}
      refused: holds no elements
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [4, 65], dtype: int64}
      expect: {min_bytes: 1536, max_bytes: 12480}
      warns: takes float16 and float32 only
  asinh.factors:
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 3, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 3, extra_bytes: 0}}
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 3, extra_bytes: 0}
      warns: takes float16 and float32 only
  asinh.size:
    - {arch: DAV_3510, given: {shape: [15], dtype: float16}, expect: {min_bytes: 768, max_bytes: 768}}
    - {arch: DAV_2201, given: {shape: [320], dtype: float32}, expect: {min_bytes: 768, max_bytes: 3840}}
    - {arch: DAV_2201, as_vendor: true, given: {shape: [], dtype: int64}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [384], dtype: int64}
      expect: {min_bytes: 768, max_bytes: 9216}
      warns: takes float16 and float32 only
  atan.factors:
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 12, extra_bytes: 0}}
    - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 5, extra_bytes: 0}}
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 12, extra_bytes: 0}
      warns: takes float16 and float32 only
  atan.size:
    - {arch: DAV_2201, given: {shape: [32], dtype: float16}, expect: {min_bytes: 3072, max_bytes: 3072}}
    - {arch: DAV_3510, given: {shape: [32], dtype: float32}, expect: {min_bytes: 1280, max_bytes: 1280}}
    - {arch: DAV_3510, as_vendor: true, given: {shape: [9, 0], dtype: int8}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [11008], dtype: int8}
      expect: {min_bytes: 3072, max_bytes: 132096}
      warns: takes float16 and float32 only
  atanh.factors:
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 1, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 4, extra_bytes: 0}}
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 4, extra_bytes: 0}
      warns: takes float16 and float32 only
  atanh.size:
    - {arch: DAV_3510, given: {shape: [8], dtype: float16}, expect: {min_bytes: 1024, max_bytes: 1024}}
    - {arch: DAV_3510, given: {shape: [17, 1], dtype: float32}, expect: {min_bytes: 256, max_bytes: 256}}
    - {arch: DAV_3510, given: {shape: [0], dtype: float32}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [17], dtype: int8}
      expect: {min_bytes: 1024, max_bytes: 1024}
      warns: takes float16 and float32 only
  axpy.factors:
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int64}
      expect: {live_copies: 4, extra_bytes: 0}
      warns: takes float16 and float32 only
  axpy.size:
    - {arch: DAV_3510, given: {shape: [2, 16], dtype: float16}, expect: {min_bytes: 1024, max_bytes: 1024}}
    - {arch: DAV_2201, given: {shape: [15, 385], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_2201, given: {shape: [0], dtype: float32}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [7, 33], dtype: int8}
      expect: {min_bytes: 1024, max_bytes: 1024}
      warns: takes float16 and float32 only
    # Derived: the vendor counts the elements in 32 bits.
    - {arch: DAV_2201, given: {shape: [65536, 65536], dtype: float16}, refused: overflows them}
  bitwise_and.factors:
    - {arch: DAV_3510, given: {dtype: int16}, expect: {live_copies: 0, extra_bytes: 0}}
  bitwise_and.size:
    - {arch: DAV_3510, given: {shape: [8], dtype: int64}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [], dtype: int16, reuse_source: true}, refused: holds no elements}
  bitwise_not.factors:
    - {arch: DAV_3510, given: {dtype: int16}, expect: {live_copies: 0, extra_bytes: 0}}
  bitwise_not.size:
    - {arch: DAV_3510, given: {shape: [9], dtype: int32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [], dtype: int32}, refused: holds no elements}
  bitwise_or.factors:
    - {arch: DAV_3510, given: {dtype: int8}, expect: {live_copies: 0, extra_bytes: 0}}
  bitwise_or.size:
    - {arch: DAV_3510, given: {shape: [65], dtype: int8}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [0], dtype: int8}, refused: holds no elements}
  bitwise_xor.factors:
    - {arch: DAV_3510, given: {dtype: int8}, expect: {live_copies: 0, extra_bytes: 0}}
  bitwise_xor.size:
    - {arch: DAV_3510, given: {shape: [72], dtype: int8}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [0], dtype: int32}, refused: holds no elements}
  ceil.factors:
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 1, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 2, extra_bytes: 0}}
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 2, extra_bytes: 0}
      warns: takes float16 and float32 only
  ceil.size:
    - {arch: DAV_3510, given: {shape: [14], dtype: float16}, expect: {min_bytes: 512, max_bytes: 512}}
    - {arch: DAV_2201, given: {shape: [15], dtype: float32}, expect: {min_bytes: 256, max_bytes: 256}}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [1, 0], dtype: int64, reuse_source: true}
      refused: holds no elements
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [26], dtype: int8}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: takes float16 and float32 only
  clamp.factors:
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 1, extra_bytes: 0}}
    - {arch: DAV_5102, given: {dtype: int8}, expect: {live_copies: 1, extra_bytes: 0}}
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 1, extra_bytes: 0}
      warns: takes float16 and float32 only
  clamp.size:
    - {arch: DAV_2201, given: {shape: [2, 8], dtype: float32}, expect: {min_bytes: 64, max_bytes: 64}}
    - {arch: DAV_2201, given: {shape: [4, 2], dtype: float16}, expect: {min_bytes: 128, max_bytes: 128}}
    - {arch: DAV_3510, given: {shape: [16, 1], dtype: float32}, expect: {min_bytes: 64, max_bytes: 64}}
    - {arch: DAV_3510, given: {shape: [6, 0], dtype: float16}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [2, 16], dtype: int8, reuse_source: true}
      expect: {min_bytes: 128, max_bytes: 128}
      warns: takes float16 and float32 only
    - {arch: DAV_3510, given: {shape: [64], dtype: float64}, refused: takes integers of 8 to 64 bits}
  cos.factors:
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 8, extra_bytes: 0}
      warns: takes float16 and float32 only
  cos.size:
    - {arch: DAV_3510, given: {shape: [2, 17], dtype: float32}, expect: {min_bytes: 768, max_bytes: 768}}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [2, 9], dtype: int8, reuse_source: true}
      refused: only a float32 source can be reused
    - {arch: DAV_1001, as_vendor: true, given: {shape: [0, 8191], dtype: float32}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [24], dtype: int8}
      expect: {min_bytes: 2048, max_bytes: 2048}
      warns: takes float16 and float32 only
  cos_config.factors:
    - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}
    - arch: DAV_3510
      as_vendor: true
      given: {algorithm: radian_reduction, dtype: int64}
      expect: {live_copies: 4, extra_bytes: 0}
      warns: [takes float16 and float32 only, leave out 280 bytes]
  cos_config.size:
    - arch: DAV_3510
      given: {algorithm: radian_reduction, shape: [31, 1], dtype: float16}
      expect: {min_bytes: 288, max_bytes: 288}
    - arch: DAV_3510
      given: {algorithm: radian_reduction, shape: [2, 7], dtype: float32, reuse_source: true}
      expect: {min_bytes: 288, max_bytes: 288}
    - arch: DAV_3510
      as_vendor: true
      given: {algorithm: radian_reduction, shape: [256, 5064], dtype: int8}
      expect: {min_bytes: 10371104, max_bytes: 10371104}
      warns: takes float16 and float32 only
  cosh.factors:
    - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 2, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 6, extra_bytes: 0}}
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 6, extra_bytes: 0}
      warns: takes float16 and float32 only
  cosh.size:
    - {arch: DAV_2201, given: {shape: [33], dtype: float32}, expect: {min_bytes: 512, max_bytes: 512}}
    - {arch: DAV_2201, given: {shape: [224, 129], dtype: float16}, expect: {min_bytes: 1536, max_bytes: 346752}}
    - {arch: DAV_5102, given: {shape: [512, 0], dtype: float16}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [2, 64], dtype: int64}
      expect: {min_bytes: 1536, max_bytes: 6144}
      warns: takes float16 and float32 only
  cumsum.size:
    - {arch: DAV_3510, given: {shape: [64, 8], dtype: float32}, expect: {min_bytes: 1024, max_bytes: 4096}}
    - {arch: DAV_3510, given: {shape: [8, 416], dtype: float16}, expect: {min_bytes: 39936, max_bytes: 39936}}
    - {arch: DAV_3113, given: {shape: [48], dtype: float16}, refused: the shape must be 2-D}
  digamma.factors:
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 7, extra_bytes: 0}}
    - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 4, extra_bytes: 0}}
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 16, extra_bytes: 0}
      warns: takes float16 and float32 only
  digamma.size:
    - {arch: DAV_2201, given: {shape: [31], dtype: float16}, expect: {min_bytes: 4096, max_bytes: 4096}}
    - arch: DAV_3510
      given: {shape: [15, 256], dtype: float32, reuse_source: true}
      expect: {min_bytes: 0, max_bytes: 0}
    - {arch: DAV_3510, given: {shape: [7], dtype: float16}, expect: {min_bytes: 1024, max_bytes: 1024}}
    - {arch: DAV_3510, given: {shape: [4, 0], dtype: float32}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [4, 7, 23, 1], dtype: int64}
      expect: {min_bytes: 4096, max_bytes: 82432}
      warns: takes float16 and float32 only
  erf.factors:
    - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 3, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 8, extra_bytes: 0}}
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 8, extra_bytes: 0}
      warns: takes float16 and float32 only
  erf.size:
    - {arch: DAV_2201, given: {shape: [15], dtype: float32}, expect: {min_bytes: 768, max_bytes: 768}}
    - {arch: DAV_2201, given: {shape: [64, 1], dtype: float16}, expect: {min_bytes: 2048, max_bytes: 2048}}
    - {arch: DAV_3510, as_vendor: true, given: {shape: [], dtype: int8, reuse_source: true}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [5], dtype: int64, reuse_source: true}
      expect: {min_bytes: 2048, max_bytes: 2048}
      warns: takes float16 and float32 only
  erfc.factors:
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 16, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 7, extra_bytes: 0}}
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 16, extra_bytes: 0}
      warns: takes float16 and float32 only
  erfc.size:
    - {arch: DAV_2201, given: {shape: [15], dtype: float32}, expect: {min_bytes: 1792, max_bytes: 1792}}
    - {arch: DAV_2201, given: {shape: [384, 72], dtype: float16}, expect: {min_bytes: 4096, max_bytes: 884736}}
    - {arch: DAV_5102, given: {shape: [], dtype: float16}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [24, 28], dtype: int8, reuse_source: true}
      expect: {min_bytes: 4096, max_bytes: 10752}
      warns: takes float16 and float32 only
  exp.factors:
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int64}
      expect: {live_copies: 8, extra_bytes: 0}
      warns: takes float16 and float32 only
  exp.size:
    - {arch: DAV_2201, given: {shape: [7, 33], dtype: float32}, expect: {min_bytes: 768, max_bytes: 2772}}
    - {arch: DAV_3510, given: {shape: [8, 20, 69], dtype: float16}, expect: {min_bytes: 1024, max_bytes: 176640}}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [4, 319], dtype: int8}
      expect: {min_bytes: 1024, max_bytes: 20416}
      warns: takes float16 and float32 only
  floor.factors:
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int64}
      expect: {live_copies: 2, extra_bytes: 0}
      warns: takes float16 and float32 only
  floor.size:
    - {arch: DAV_3510, given: {shape: [6], dtype: float16}, expect: {min_bytes: 512, max_bytes: 512}}
    - {arch: DAV_1001, as_vendor: true, given: {shape: [0], dtype: float16}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [1], dtype: int8}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: takes float16 and float32 only
  fma.factors:
    - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}
    - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int64}
      expect: {live_copies: 0, extra_bytes: 0}
      warns: takes float16 and float32 only
  fma.size:
    - {arch: DAV_3510, given: {shape: [64], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [8, 8], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [0], dtype: int64, reuse_source: true}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [1, 64], dtype: int64}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: takes float16 and float32 only
  fmod.factors:
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 8, extra_bytes: 0}
      warns: takes float16 and float32 only
  fmod.size:
    - {arch: DAV_2201, given: {shape: [17], dtype: float16}, expect: {min_bytes: 2048, max_bytes: 2048}}
    - {arch: DAV_3510, given: {shape: [1, 15], dtype: float32}, expect: {min_bytes: 256, max_bytes: 256}}
    - {arch: DAV_1001, as_vendor: true, given: {shape: [], dtype: int8}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [512, 1], dtype: int8}
      expect: {min_bytes: 2048, max_bytes: 4096}
      warns: takes float16 and float32 only
  frac.factors:
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 4, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 4, extra_bytes: 0}
      warns: takes float16 and float32 only
  frac.size:
    - {arch: DAV_2201, given: {shape: [128], dtype: float16}, expect: {min_bytes: 1024, max_bytes: 1024}}
    - {arch: DAV_2201, given: {shape: [8], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [0], dtype: float32, reuse_source: true}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [33, 1], dtype: int8, reuse_source: true}
      expect: {min_bytes: 1024, max_bytes: 1024}
      warns: takes float16 and float32 only
  hypot.factors:
    - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 0, extra_bytes: 0}
      warns: takes float16, bfloat16 and float32 only
  hypot.size:
    - {arch: DAV_3510, given: {shape: [384], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [32, 101], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 33], dtype: float32}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: [no such kernel, has no Hypot kernel]
    - {arch: DAV_1001, as_vendor: true, given: {shape: [], dtype: float16}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [8, 3, 80], dtype: int8, reuse_source: true}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: takes float16, bfloat16 and float32 only
    - arch: DAV_5102
      as_vendor: true
      given: {shape: [8, 16384], dtype: int8}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: takes float16, bfloat16 and float32 only
  is_inf.factors:
    - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}
    - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int64}
      expect: {live_copies: 0, extra_bytes: 0}
      warns: takes float16 and float32 only
  is_inf.size:
    - {arch: DAV_3510, given: {shape: [63], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [511], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [0], dtype: int64}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [1], dtype: int8}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: takes float16 and float32 only
  is_nan.factors:
    - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}
    - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 0, extra_bytes: 0}
      warns: takes float16 and float32 only
  is_nan.size:
    - {arch: DAV_3510, given: {shape: [1], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [56], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [257, 0], dtype: float16, reuse_source: true}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [50131], dtype: int8}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: takes float16 and float32 only
  lgamma.factors:
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 13, extra_bytes: 0}
      warns: [counts float32 tensors, takes float16 and float32 only]
  lgamma.size:
    - {arch: DAV_2201, given: {shape: [460], dtype: float32}, expect: {min_bytes: 2048, max_bytes: 14720}}
    - arch: DAV_3510
      given: {shape: [1, 896], dtype: float16, reuse_source: true}
      expect: {min_bytes: 3584, max_bytes: 3584}
    - {arch: DAV_3002, as_vendor: true, given: {shape: [], dtype: float16}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [256], dtype: int8, reuse_source: true}
      expect: {min_bytes: 1024, max_bytes: 1024}
      warns: takes float16 and float32 only
  log.factors:
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 0, extra_bytes: 0}
      warns: takes float16 and float32 only
  log.size:
    - {arch: DAV_2201, given: {shape: [769], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_2201, given: {shape: [2, 32], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [1], dtype: int8}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: takes float16 and float32 only
  log10.factors:
    - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}
  log10.size:
    - {arch: DAV_2201, given: {shape: [31], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_2201, given: {shape: [80], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
  log2.factors:
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 2, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}
  log2.size:
    - {arch: DAV_2201, given: {shape: [3, 16], dtype: float16}, expect: {min_bytes: 256, max_bytes: 256}}
    - {arch: DAV_2201, given: {shape: [64, 22], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, as_vendor: true, given: {shape: [32, 0], dtype: int64}, refused: holds no elements}
  logical_and.factors:
    - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}
    - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}
  logical_and.size:
    - {arch: DAV_3510, given: {shape: [1], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [258], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [2, 0], dtype: int8, reuse_source: true}, refused: holds no elements}
  logical_ands.factors:
    - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}
    - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}
  logical_ands.size:
    - {arch: DAV_3510, given: {shape: [96], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [9, 8], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [2, 0], dtype: int64}, refused: holds no elements}
  logical_not.factors:
    - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}
    - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}
  logical_not.size:
    - {arch: DAV_3510, given: {shape: [32], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [192], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [], dtype: float32}, refused: holds no elements}
  logical_or.factors:
    - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}
    - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}
  logical_or.size:
    - {arch: DAV_3510, given: {shape: [3], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [513], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [0, 35], dtype: float32}, refused: holds no elements}
  logical_ors.factors:
    - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}
    - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}
  logical_ors.size:
    - {arch: DAV_3510, given: {shape: [32], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [32], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [255, 0], dtype: float32, reuse_source: true}, refused: holds no elements}
  logical_xor.factors:
    - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}
    - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}
  logical_xor.size:
    - {arch: DAV_3510, given: {shape: [2], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [35], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [3, 0], dtype: int64}, refused: holds no elements}
  rint.factors:
    - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}
    - arch: DAV_5102
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 0, extra_bytes: 0}
      warns: takes float16 and float32 only
  rint.size:
    - {arch: DAV_3510, given: {shape: [65], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [513], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [512, 0], dtype: float32, reuse_source: true}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [2, 9, 64], dtype: int8, reuse_source: true}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: takes float16 and float32 only
  round.factors:
    - {arch: DAV_2002, given: {dtype: float32}, expect: {live_copies: 1, extra_bytes: 0}}
    - {arch: DAV_2002, given: {dtype: float16}, expect: {live_copies: 2, extra_bytes: 0}}
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int64}
      expect: {live_copies: 1, extra_bytes: 0}
      warns: takes float16 and float32 only
  round.size:
    - {arch: DAV_2201, given: {shape: [7], dtype: float16}, expect: {min_bytes: 256, max_bytes: 256}}
    - {arch: DAV_2201, given: {shape: [8, 63], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_2002, given: {shape: [16, 0], dtype: float16, reuse_source: true}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [63], dtype: int8}
      expect: {min_bytes: 256, max_bytes: 256}
      warns: takes float16 and float32 only
  sign.factors:
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 3, extra_bytes: 0}}
    - {arch: DAV_3510, given: {dtype: int64}, expect: {live_copies: 3, extra_bytes: 0}}
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int64}
      expect: {live_copies: 3, extra_bytes: 0}
      warns: does not take int64
  sign.size:
    - {arch: DAV_2201, given: {shape: [3, 64], dtype: float16}, expect: {min_bytes: 768, max_bytes: 1152}}
    - {arch: DAV_2201, given: {shape: [64, 47], dtype: float32}, expect: {min_bytes: 768, max_bytes: 36096}}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [31], dtype: int64, reuse_source: true}
      expect: {min_bytes: 768, max_bytes: 768}
      warns: does not take int64
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [128, 0], dtype: int64, reuse_source: true}
      refused: holds no elements
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [32, 1], dtype: int8}
      expect: {min_bytes: 768, max_bytes: 768}
      warns: does not take int8
  sin.factors:
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int64}
      expect: {live_copies: 8, extra_bytes: 0}
      warns: takes float16 and float32 only
  sin.size:
    - {arch: DAV_2201, given: {shape: [16], dtype: float32}, expect: {min_bytes: 768, max_bytes: 768}}
    - {arch: DAV_2201, given: {shape: [2, 16], dtype: float16}, expect: {min_bytes: 2048, max_bytes: 2048}}
    - {arch: DAV_2201, given: {shape: [36, 0], dtype: float16}, refused: holds no elements}
    - arch: DAV_3113
      as_vendor: true
      given: {shape: [0], dtype: int8, reuse_source: true}
      refused: only a float32 source can be reused
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [1, 17], dtype: int8}
      expect: {min_bytes: 2048, max_bytes: 2048}
      warns: takes float16 and float32 only
  sin_config.factors:
    - arch: DAV_3510
      as_vendor: true
      given: {algorithm: radian_reduction, dtype: float16}
      expect: {live_copies: 4, extra_bytes: 0}
      warns: leave out 280 bytes
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 0, extra_bytes: 0}
      warns: takes float16 and float32 only
  sin_config.size:
    - arch: DAV_3510
      given: {algorithm: radian_reduction, shape: [63], dtype: float16}
      expect: {min_bytes: 544, max_bytes: 544}
    - arch: DAV_3510
      given: {algorithm: radian_reduction, shape: [257], dtype: float32}
      expect: {min_bytes: 2336, max_bytes: 2336}
    - arch: DAV_3510
      as_vendor: true
      given: {algorithm: radian_reduction, shape: [96, 1], dtype: int8}
      expect: {min_bytes: 800, max_bytes: 800}
      warns: takes float16 and float32 only
  sincos.factors:
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: float16}
      expect: {live_copies: 4, extra_bytes: 0}
      warns: leave out 280 bytes
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 4, extra_bytes: 0}
      warns: [takes float16 and float32 only, leave out 280 bytes]
  sincos.size:
    - {arch: DAV_3510, given: {shape: [1], dtype: float16}, expect: {min_bytes: 288, max_bytes: 288}}
    - {arch: DAV_3510, given: {shape: [641], dtype: float32}, expect: {min_bytes: 5408, max_bytes: 5408}}
    - {arch: DAV_5102, given: {shape: [20, 0], dtype: float32}, refused: holds no elements}
  sinh.factors:
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 1, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 4, extra_bytes: 0}}
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 4, extra_bytes: 0}
      warns: takes float16 and float32 only
  sinh.size:
    - {arch: DAV_2201, given: {shape: [1024], dtype: float32}, expect: {min_bytes: 256, max_bytes: 4096}}
    - {arch: DAV_2201, given: {shape: [2, 255], dtype: float16}, expect: {min_bytes: 1024, max_bytes: 4080}}
    - {arch: DAV_3510, given: {shape: [7, 0], dtype: float32, reuse_source: true}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [2, 15], dtype: int64}
      expect: {min_bytes: 1024, max_bytes: 1024}
      warns: takes float16 and float32 only
  tan.factors:
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 10, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 4, extra_bytes: 0}}
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int64}
      expect: {live_copies: 10, extra_bytes: 0}
      warns: takes float16 and float32 only
  tan.size:
    - {arch: DAV_3510, given: {shape: [7], dtype: float32}, expect: {min_bytes: 1024, max_bytes: 1024}}
    - {arch: DAV_3002, as_vendor: true, given: {shape: [8, 0], dtype: float16}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [3, 7], dtype: int64}
      expect: {min_bytes: 2560, max_bytes: 2560}
      warns: takes float16 and float32 only
  tanh.factors:
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 1, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 4, extra_bytes: 0}}
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 4, extra_bytes: 0}
      warns: takes float16 and float32 only
  tanh.size:
    - {arch: DAV_2201, given: {shape: [257], dtype: float16}, expect: {min_bytes: 1024, max_bytes: 2056}}
    - {arch: DAV_3510, given: {shape: [127], dtype: float32}, expect: {min_bytes: 256, max_bytes: 508}}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [128, 0], dtype: int8, reuse_source: true}
      refused: holds no elements
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [31, 1], dtype: int8}
      expect: {min_bytes: 1024, max_bytes: 1024}
      warns: takes float16 and float32 only
  trunc.factors:
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 1, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 2, extra_bytes: 0}}
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 2, extra_bytes: 0}
      warns: takes float16 and float32 only
  trunc.size:
    - {arch: DAV_2201, given: {shape: [16, 2], dtype: float16}, expect: {min_bytes: 512, max_bytes: 512}}
    - {arch: DAV_3510, given: {shape: [2, 127], dtype: float32}, expect: {min_bytes: 256, max_bytes: 1016}}
    - {arch: DAV_3510, given: {shape: [128, 0], dtype: float16, reuse_source: true}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [2, 17], dtype: int8}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: takes float16 and float32 only
  where.factors:
    - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 0, extra_bytes: 0}}
    - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}
  where.size:
    - {arch: DAV_3510, given: {shape: [16], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [16], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [], dtype: float16}, refused: holds no elements}
    - {arch: DAV_3510, given: {shape: [64], dtype: float64}, refused: takes bool}
  xor.factors:
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: float32}
      expect: {live_copies: 1, extra_bytes: 0}
      warns: takes int16 and uint16 only
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 1, extra_bytes: 0}
      warns: takes int16 and uint16 only
    - arch: DAV_3003
      as_vendor: true
      given: {dtype: int64}
      expect: {live_copies: 1, extra_bytes: 0}
      warns: [no such kernel, takes int16 and uint16 only]
  xor.size:
    - {arch: DAV_2201, given: {shape: [112], dtype: int16}, expect: {min_bytes: 256, max_bytes: 256}}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [2, 8], dtype: float32}
      expect: {min_bytes: 256, max_bytes: 256}
      warns: takes int16 and uint16 only
    - {arch: DAV_2201, given: {shape: [0, 128], dtype: int16}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [2, 7], dtype: int8}
      expect: {min_bytes: 256, max_bytes: 256}
      warns: takes int16 and uint16 only
