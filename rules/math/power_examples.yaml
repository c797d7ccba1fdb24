# yaml-language-server: $schema=../../schemas/rules.schema.json
# Examples that reach the remaining rows and checks of power.yaml.
examples:
  power.size:
    - arch: DAV_2201
      given: {base_shape: [1], exponent_shape: [1], dtype: float32}
      expect: {min_bytes: 1536, max_bytes: 1536}
    - arch: DAV_2201
      given: {base_shape: [1], exponent_shape: [1], dtype: float16}
      expect: {min_bytes: 2048, max_bytes: 2048}
    - arch: DAV_2201
      given: {base_shape: [1], exponent_shape: [1], dtype: int32}
      expect: {min_bytes: 1792, max_bytes: 1792}
    - arch: DAV_3510
      given: {base_shape: [1], exponent_shape: [1], dtype: float32}
      expect: {min_bytes: 12, max_bytes: 12}
    - arch: DAV_2201
      given: {base_shape: [7], exponent_shape: [7], dtype: int32}
      expect: {min_bytes: 1536, max_bytes: 1536}
    - arch: DAV_2201
      given: {base_shape: [3], exponent_shape: [3], dtype: float16}
      expect: {min_bytes: 2048, max_bytes: 2048}
    - arch: DAV_2201
      given: {base_shape: [3], exponent_shape: [3], dtype: float32}
      expect: {min_bytes: 1280, max_bytes: 1280}
    - arch: DAV_2002
      given: {base_shape: [1], exponent_shape: [5], dtype: int32}
      expect: {min_bytes: 2048, max_bytes: 2048}
    - arch: DAV_2002
      given: {base_shape: [86], exponent_shape: [86], dtype: int32}
      expect: {min_bytes: 1792, max_bytes: 2408}
    - arch: DAV_2002
      given: {base_shape: [1], exponent_shape: [1], dtype: float16}
      expect: {min_bytes: 2304, max_bytes: 2304}
    - arch: DAV_2002
      given: {base_shape: [65], exponent_shape: [65], dtype: float32}
      expect: {min_bytes: 1536, max_bytes: 1556}
    - arch: DAV_2002
      given: {base_shape: [1], exponent_shape: [1, 1], dtype: float32}
      expect: {min_bytes: 1792, max_bytes: 1792}
    - arch: DAV_2002
      given: {base_shape: [61], exponent_shape: [61], dtype: float16}
      expect: {min_bytes: 2304, max_bytes: 2304}
    - {arch: DAV_2201, given: {base_shape: [1], exponent_shape: [65536, 65536], dtype: float32}, refused: overflows}
    - arch: DAV_3510
      given: {base_shape: [65536, 65536], exponent_shape: [65536, 65536], dtype: float16}
      refused: overflows
    - arch: DAV_2201
      as_vendor: true
      given: {base_shape: [1], exponent_shape: [1], dtype: int8}
      expect: {min_bytes: 1792, max_bytes: 896}
      warns: [is below its minimum, "takes float16, float32 and int32 only"]
    - arch: DAV_3510
      as_vendor: true
      given: {base_shape: [680], exponent_shape: [680], dtype: bfloat16, double_float: true}
      expect: {min_bytes: 8160}
      warns: the kernel writes 8352 bytes
    # Derived: three float32 copies of 1024 elements.
    - {arch: DAV_3003, given: {base_shape: [1024], exponent_shape: [1], dtype: float16}, expect: {min_bytes: 12288}}
    - {arch: DAV_3113, given: {base_shape: [1024], exponent_shape: [1], dtype: float16}, expect: {min_bytes: 12288}}
    - {arch: DAV_5102, given: {base_shape: [1024], exponent_shape: [1], dtype: float16}, expect: {min_bytes: 12288}}
    - arch: DAV_3510
      given: {base_shape: [64], exponent_shape: [64], dtype: int64}
      refused: integers of up to 32 bits
    - {arch: DAV_3510, given: {base_shape: [0], exponent_shape: [1], dtype: float32}, refused: holds no elements}

  power.kernel:
    - arch: DAV_3510
      given: {base_shape: [2622], exponent_shape: [1], dtype: bfloat16, double_float: true}
      expect: {touched_bytes: 31488}
    # Derived: the default algorithm works in registers.
    - {arch: DAV_3510, given: {base_shape: [1024], exponent_shape: [1024], dtype: float32}, expect: {touched_bytes: 0}}

  power.factors:
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 6, extra_bytes: 0}
      warns: takes float16, float32 and int32 only
    - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 14, extra_bytes: 256}}
    - arch: DAV_2201
      as_vendor: true
      given: {base_is_tensor: false, dtype: int8}
      expect: {live_copies: 7, extra_bytes: 0}
      warns: takes float16, float32 and int32 only
    - {arch: DAV_2201, given: {base_is_tensor: false, dtype: float16}, expect: {live_copies: 14, extra_bytes: 256}}
    - {arch: DAV_2201, given: {base_is_tensor: false, dtype: float32}, expect: {live_copies: 5, extra_bytes: 256}}
    - arch: DAV_2002
      as_vendor: true
      given: {dtype: int8}
      expect: {live_copies: 7, extra_bytes: 0}
      warns: takes float16, float32 and int32 only
    - {arch: DAV_2002, given: {dtype: float32}, expect: {live_copies: 5, extra_bytes: 256}}
    - {arch: DAV_2002, given: {dtype: float16}, expect: {live_copies: 16, extra_bytes: 256}}
    - arch: DAV_2002
      as_vendor: true
      given: {base_is_tensor: false, dtype: int8}
      expect: {live_copies: 8, extra_bytes: 0}
      warns: takes float16, float32 and int32 only
    - {arch: DAV_2002, given: {base_is_tensor: false, dtype: float16}, expect: {live_copies: 16, extra_bytes: 256}}
    - {arch: DAV_2002, given: {base_is_tensor: false, dtype: float32}, expect: {live_copies: 6, extra_bytes: 256}}
    - arch: DAV_2201
      as_vendor: true
      given: {dtype: float32, double_float: true}
      expect: {live_copies: 4, extra_bytes: 256}
      warns: double_float takes
    # Derived: two gaps of up to 31 float32 elements.
    - {arch: DAV_3510, given: {dtype: bfloat16}, expect: {live_copies: 6, extra_bytes: 248}}
    - {arch: DAV_3510, as_vendor: true, given: {dtype: bfloat16}, expect: {extra_bytes: 0}, warns: leave out the gaps}
