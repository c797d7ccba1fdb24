# yaml-language-server: $schema=../../schemas/rules.schema.json
# Examples that reach the remaining rows and checks of the tables in this folder.
examples:
  geglu.factors:
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 4, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 4, extra_bytes: 0}
      warns: takes float16 and float32 only
  geglu.size:
    - arch: DAV_3510
      given: {shape: [16], dtype: float16, reuse_source: true}
      expect: {min_bytes: 1024, max_bytes: 1024}
    - {arch: DAV_2201, given: {shape: [1, 64, 1], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, as_vendor: true, given: {shape: [17, 0], dtype: int64}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [9], dtype: int64}
      expect: {min_bytes: 1024, max_bytes: 1024}
      warns: takes float16 and float32 only
  gelu.size:
    - {arch: DAV_3510, given: {shape: [31], dtype: float32}, expect: {min_bytes: 768, max_bytes: 768}}
    - {arch: DAV_3510, given: {shape: [2], dtype: float16}, expect: {min_bytes: 768}}
    - {arch: DAV_2201, as_vendor: true, given: {shape: [], dtype: int64}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 10], dtype: int8}
      expect: {max_bytes: 960}
      warns: takes float16 and float32 only
  reglu.size:
    - {arch: DAV_2201, given: {shape: [28, 35], dtype: float16}, expect: {min_bytes: 1536, max_bytes: 11760}}
    - {arch: DAV_3510, given: {shape: [0], dtype: int64, reuse_source: true}, refused: holds no elements}
    - {arch: DAV_3510, given: {shape: [129], dtype: float32, reuse_source: true}, refused: cannot reuse its source}
    - arch: DAV_2002
      as_vendor: true
      given: {shape: [320], dtype: int64}
      expect: {min_bytes: 1536, max_bytes: 15360}
      warns: does not take int64
    # Derived: the vendor counts the elements in 32 bits.
    - {arch: DAV_2201, given: {shape: [65536, 65536], dtype: float16}, refused: overflows them}
    # Derived: six copies of a repeat, or of 8192 bytes.
    - arch: DAV_5102
      as_vendor: true
      given: {shape: [8, 1024], dtype: int8}
      expect: {min_bytes: 1536, max_bytes: 49152}
      warns: does not take int8
    # Derived: six copies of a 2-byte input.
    - arch: DAV_3113
      given: {shape: [1024], dtype: bfloat16}
      expect: {max_bytes: 12288}
      warns: does not document dtype bfloat16
    - {arch: DAV_2002, given: {shape: [1024], dtype: bfloat16}, refused: does not take bfloat16}
  sigmoid.size:
    - {arch: DAV_3510, given: {shape: [255], dtype: float32}, expect: {min_bytes: 256, max_bytes: 1020}}
    - {arch: DAV_2201, given: {shape: [8, 2], dtype: float16}, expect: {min_bytes: 256, max_bytes: 256}}
    - {arch: DAV_2201, as_vendor: true, given: {shape: [], dtype: int8, reuse_source: true}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [256], dtype: int64}
      expect: {min_bytes: 256, max_bytes: 2048}
      warns: takes float16 and float32 only
  silu.size:
    - {arch: DAV_2201, given: {shape: [5], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [23], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [224, 2], dtype: int64, reuse_source: true}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: takes float16 and float32 only
  swiglu.factors:
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 6, extra_bytes: 0}}
    - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 6, extra_bytes: 0}
      warns: takes float16 and float32 only
  swiglu.size:
    - {arch: DAV_2201, given: {shape: [41], dtype: float16}, expect: {min_bytes: 1536, max_bytes: 1536}}
    - {arch: DAV_3510, given: {shape: [32], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_2201, given: {shape: [], dtype: float32, reuse_source: true}, refused: holds no elements}
    - arch: DAV_3113
      as_vendor: true
      given: {shape: [640], dtype: int8}
      expect: {min_bytes: 1536, max_bytes: 3840}
      warns: takes float16 and float32 only
  swish.size:
    - {arch: DAV_3510, given: {shape: [7], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_2201, given: {shape: [8, 191], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [1, 65], dtype: int8}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: takes float16 and float32 only
