# yaml-language-server: $schema=../../schemas/rules.schema.json
# Examples that reach the remaining rows and checks of this folder's tables.
examples:
  reduce_any.size:
    - {arch: DAV_2201, given: {shape: [9, 9], dtype: float32, pattern: AR}, expect: {min_bytes: 288, max_bytes: 288}}
    - {arch: DAV_3510, given: {shape: [9, 4], dtype: uint8, pattern: AR}, expect: {min_bytes: 352, max_bytes: 352}}
    - {arch: DAV_2201, given: {shape: [8, 64], dtype: float32, pattern: AR}, expect: {min_bytes: 2048, max_bytes: 2048}}
    - {arch: DAV_3510, given: {shape: [8, 8], dtype: float32, pattern: AR}, expect: {min_bytes: 0, max_bytes: 0}}
    - arch: DAV_2201
      given: {shape: [8, 9], dtype: float32, pattern: AR, reuse_source: true}
      expect: {min_bytes: 0, max_bytes: 0}
    - {arch: DAV_2201, given: {shape: [1, 65, 8], dtype: uint8, pattern: RA}, refused: merge axes}
    - {arch: DAV_2201, given: {shape: [262144, 262144], dtype: float32, pattern: RA}, refused: overflows}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [0, 1569], dtype: uint8, pattern: AR}
      expect: {min_bytes: 3200, max_bytes: 3200}
      warns: holds no elements
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [4, 1], dtype: uint8, pattern: AR, inner_pad: false}
      expect: {min_bytes: 192, max_bytes: 192}
      warns: needs each row padded

  reduce_all.size:
    - {arch: DAV_3510, given: {shape: [1, 9], dtype: float32, pattern: AR}, expect: {min_bytes: 32, max_bytes: 32}}
    - {arch: DAV_2201, given: {shape: [4, 9], dtype: uint8, pattern: AR}, expect: {min_bytes: 192, max_bytes: 192}}
    - {arch: DAV_2201, given: {shape: [1, 64], dtype: float32, pattern: AR}, expect: {min_bytes: 256, max_bytes: 256}}
    - {arch: DAV_3510, given: {shape: [4, 1], dtype: float32, pattern: AR}, expect: {min_bytes: 0, max_bytes: 0}}
    - arch: DAV_3510
      given: {shape: [17, 9], dtype: float32, pattern: AR, reuse_source: true}
      expect: {min_bytes: 0, max_bytes: 0}
    - {arch: DAV_2201, given: {shape: [32, 1, 8], dtype: float32, pattern: AR}, refused: merge axes}
    - {arch: DAV_2201, given: {shape: [524288, 262144], dtype: float32, pattern: RA}, refused: overflows}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [1, 1], dtype: uint8, pattern: AR, inner_pad: false}
      expect: {min_bytes: 96, max_bytes: 96}
      warns: needs each row padded
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [0, 65], dtype: uint8, pattern: AR, inner_pad: false}
      expect: {min_bytes: 192, max_bytes: 192}
      warns: [needs each row padded, holds no elements]

  reduce_max.kernel:
    - {arch: DAV_3510, given: {shape: [7, 16], dtype: bfloat16, pattern: AR}, expect: {touched_bytes: 0}}
    - arch: DAV_3510
      given: {shape: [65, 9], dtype: bfloat16, pattern: AR, reuse_source: true}
      expect: {touched_bytes: 0}
    - {arch: DAV_3510, given: {shape: [152, 256], dtype: bfloat16, pattern: AR}, expect: {touched_bytes: 38912}}
    - {arch: DAV_3510, given: {shape: [2, 16], dtype: bfloat16, pattern: RA}, expect: {touched_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [1, 368], dtype: bfloat16, pattern: RA}, expect: {touched_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [4, 16], dtype: bfloat16, pattern: RA}, expect: {touched_bytes: 64}}
    - {arch: DAV_3510, given: {shape: [128, 16], dtype: bfloat16, pattern: RA}, expect: {touched_bytes: 2048}}

  reduce_min.kernel:
    - {arch: DAV_3510, given: {shape: [29, 256], dtype: bfloat16, pattern: AR}, expect: {touched_bytes: 7424}}
    - {arch: DAV_3510, given: {shape: [3, 16], dtype: bfloat16, pattern: RA}, expect: {touched_bytes: 64}}

  reduce_sum.kernel:
    - {arch: DAV_3510, given: {shape: [5, 512], dtype: float32, pattern: RA}, expect: {touched_bytes: 8192}}

  reduce_mean.kernel:
    - {arch: DAV_3510, given: {shape: [15, 312], dtype: float32, pattern: RA}, expect: {touched_bytes: 9984}}

  reduce_prod.kernel:
    - {arch: DAV_3510, given: {shape: [1, 296], dtype: float32, pattern: AR}, expect: {touched_bytes: 1024}}
    - {arch: DAV_3510, given: {shape: [17, 72], dtype: float32, pattern: RA}, expect: {touched_bytes: 4608}}

  reduce_any.kernel:
    - {arch: DAV_3510, given: {shape: [2, 80], dtype: float32, pattern: AR}, expect: {touched_bytes: 512}}
    - {arch: DAV_3510, given: {shape: [86, 256], dtype: float32, pattern: RA}, expect: {touched_bytes: 65536}}

  reduce_all.kernel:
    - {arch: DAV_3510, given: {shape: [3, 72], dtype: float32, pattern: AR}, expect: {touched_bytes: 768}}
    - {arch: DAV_3510, given: {shape: [17, 336], dtype: float32, pattern: RA}, expect: {touched_bytes: 21504}}

  sum.size:
    - {arch: DAV_2201, given: {shape: [7], dtype: float16}, expect: {min_bytes: 32, max_bytes: 32}}
    - {arch: DAV_3510, given: {shape: [2], dtype: float32}, expect: {min_bytes: 32, max_bytes: 32}}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [8, 813], dtype: float16}
      expect: {min_bytes: 32}
      warns: the kernel writes 480 bytes
    - {arch: DAV_2201, given: {shape: [4294967295], dtype: float32}, refused: rounds the last axis up in 32 bits}
    # Derived: 64 partial sums of 4 bytes.
    - {arch: DAV_2002, given: {shape: [8, 4096], dtype: float32}, expect: {min_bytes: 256}}
    - {arch: DAV_3002, as_vendor: true, given: {shape: [0], dtype: float32}, refused: has nothing to reduce}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [32], dtype: int8}
      expect: {min_bytes: 32, max_bytes: 32}
      warns: takes float16 and float32 only
    # Derived: these build the kernel of DAV_3510, which keeps (7 * 32 + 16) partial sums of 4 bytes.
    - {arch: DAV_3003, given: {shape: [8, 1024], dtype: float32}, expect: {min_bytes: 960}}
    - {arch: DAV_3113, given: {shape: [8, 1024], dtype: float32}, expect: {min_bytes: 960}}
    - {arch: DAV_5102, given: {shape: [8, 1024], dtype: float32}, expect: {min_bytes: 960}}
    # Derived: one row of 16 partial sums.
    - arch: DAV_1001
      as_vendor: true
      given: {shape: [8, 1024], dtype: float32}
      expect: {min_bytes: 64}
      warns: no such kernel
    - arch: DAV_3002
      as_vendor: true
      given: {shape: [8, 1024], dtype: float32}
      expect: {min_bytes: 64}
      warns: no such kernel

  sum.kernel:
    - {arch: DAV_3510, given: {shape: [11, 27], dtype: float16}, expect: {touched_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [8, 813], dtype: float16}, expect: {touched_bytes: 480}}

  mean.size:
    - {arch: DAV_3510, given: {shape: [8], dtype: float16, sum_dtype: float32}, expect: {min_bytes: 96, max_bytes: 96}}
    - {arch: DAV_2201, given: {shape: [1], dtype: float32, sum_dtype: float32}, expect: {min_bytes: 32, max_bytes: 32}}
    - {arch: DAV_2201, given: {shape: [0], dtype: float16, sum_dtype: float32}, refused: has nothing to reduce}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [1, 2182], dtype: float16, sum_dtype: float32}
      expect: {min_bytes: 8832}
      warns: the kernel writes 8928 bytes
    - arch: DAV_2201
      given: {shape: [8, 1024], dtype: float32, sum_dtype: float16}
      refused: cannot be added in float16
    # Derived: 64 partial sums, sized at one byte each.
    - arch: DAV_2002
      as_vendor: true
      given: {shape: [4096], dtype: float32}
      expect: {min_bytes: 64}
      warns: a row takes 256 bytes
    # Derived: 64 partial sums of 4 bytes.
    - {arch: DAV_2002, given: {shape: [4096], dtype: float32}, expect: {min_bytes: 256}, warns: false}

  mean.kernel:
    - {arch: DAV_3510, given: {shape: [4, 4096], dtype: float16, sum_dtype: float32}, expect: {touched_bytes: 1024}}
    - {arch: DAV_2201, given: {shape: [1, 2182], dtype: float16, sum_dtype: float32}, expect: {touched_bytes: 8928}}
    - {arch: DAV_2201, given: {shape: [7, 1], dtype: float16}, expect: {touched_bytes: 0}}
    # Derived: without rows, the kernel's loop does not run.
    - {arch: DAV_2201, given: {shape: [0, 4096], dtype: float32}, expect: {touched_bytes: 0}}

  mean.factors:
    - arch: DAV_3510
      as_vendor: true
      given: {dtype: int64}
      expect: {live_copies: 1, extra_bytes: 0}
      warns: takes float16 and float32 only

  reduce_max.size:
    - {arch: DAV_3510, given: {shape: [1, 64], dtype: float32, pattern: AR}, expect: {min_bytes: 256, max_bytes: 256}}
    - {arch: DAV_3510, given: {shape: [9, 65], dtype: float16, pattern: AR}, expect: {min_bytes: 288, max_bytes: 288}}
    - {arch: DAV_3510, given: {shape: [1, 2], dtype: int32, pattern: AR}, expect: {min_bytes: 0, max_bytes: 0}}
    - arch: DAV_3510
      given: {shape: [8, 129], dtype: int8, pattern: AR, inner_pad: false}
      expect: {min_bytes: 256, max_bytes: 256}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [1, 129], dtype: float16, pattern: RA, inner_pad: false}
      expect: {min_bytes: 288, max_bytes: 288}
      warns: needs each row padded
    - {arch: DAV_3510, given: {shape: [64, 64, 8], dtype: float32, pattern: AR}, refused: merge axes}
    - {arch: DAV_2201, given: {shape: [524288, 262144], dtype: float32, pattern: RA}, refused: overflows}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [9, 2], dtype: uint64, pattern: RA}
      expect: {min_bytes: 256, max_bytes: 256}
      warns: overwrites the source
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [0, 65], dtype: float16, pattern: RA}
      expect: {min_bytes: 160, max_bytes: 160}
      warns: holds no elements
    - {arch: DAV_2201, given: {shape: [1024], dtype: float32, pattern: AR}, refused: to reduce a vector of N}
    - arch: DAV_2201
      given: {shape: [1, 4294967296], dtype: float32, pattern: AR}
      refused: holds each axis in 32 bits
    # Derived: the first fold leaves 2 x 64 elements, sized at one byte each and stored at 8.
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [4, 64], dtype: int64, pattern: RA}
      expect: {min_bytes: 128}
      warns: [as one byte an element, the kernel writes 1024 bytes]

  reduce_min.size:
    - {arch: DAV_3510, given: {shape: [2, 9], dtype: float32, pattern: AR}, expect: {min_bytes: 64, max_bytes: 64}}
    - arch: DAV_3510
      given: {shape: [4, 128], dtype: float16, pattern: AR}
      expect: {min_bytes: 1024, max_bytes: 1024}
    - {arch: DAV_3510, given: {shape: [8, 8], dtype: int32, pattern: AR}, expect: {min_bytes: 0, max_bytes: 0}}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [17, 9], dtype: float32, pattern: RA, inner_pad: false}
      expect: {min_bytes: 1024, max_bytes: 1024}
      warns: overwrites the source
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 8], dtype: float16, pattern: RA, inner_pad: false}
      expect: {min_bytes: 128, max_bytes: 128}
      warns: needs each row padded
    - {arch: DAV_2201, given: {shape: [8, 4, 8], dtype: float32, pattern: RA}, refused: merge axes}
    - arch: DAV_2002
      as_vendor: true
      given: {shape: [262144, 262144], dtype: float32, pattern: RA}
      refused: overflows
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [9, 9], dtype: int16, pattern: RA}
      expect: {min_bytes: 256, max_bytes: 256}
      warns: overwrites the source
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [129, 0], dtype: float32, pattern: AR}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: holds no elements

  reduce_sum.size:
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [4, 65], dtype: float32, pattern: AR}
      expect: {min_bytes: 1024, max_bytes: 1024}
      warns: overwrites the source
    - arch: DAV_3510
      given: {shape: [129, 512], dtype: float32, pattern: AR}
      expect: {min_bytes: 132096, max_bytes: 132096}
    - {arch: DAV_3510, given: {shape: [2, 2], dtype: int64, pattern: AR}, expect: {min_bytes: 0, max_bytes: 0}}
    - arch: DAV_3510
      given: {shape: [4, 32], dtype: uint32, pattern: RA, inner_pad: false}
      expect: {min_bytes: 256, max_bytes: 256}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [1, 8], dtype: float32, pattern: RA, inner_pad: false}
      expect: {min_bytes: 32, max_bytes: 32}
      warns: needs each row padded
    - {arch: DAV_3510, given: {shape: [17, 17, 8], dtype: uint32, pattern: AR}, refused: merge axes}
    - {arch: DAV_3510, given: {shape: [262144, 131072], dtype: uint32, pattern: AR}, refused: overflows}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [63, 0], dtype: float32, pattern: RA}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: holds no elements
    # Derived: the first fold leaves 4 x 64 elements, or 2 x 64, sized at 4 bytes each and stored at 8.
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [4, 128], dtype: int64, pattern: AR}
      expect: {min_bytes: 1024, max_bytes: 1024}
      warns: [the kernel writes 2048 bytes, the full size is 2048 bytes]
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [4, 64], dtype: uint64, pattern: RA}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: [the kernel writes 1024 bytes, the full size is 1024 bytes]
    - arch: DAV_3510
      given: {shape: [4, 64], dtype: uint64, pattern: RA, reuse_source: true}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: false

  reduce_mean.size:
    - {arch: DAV_2201, given: {shape: [2, 65], dtype: float32, pattern: AR}, expect: {min_bytes: 512, max_bytes: 512}}
    - arch: DAV_2201
      given: {shape: [2, 512], dtype: float32, pattern: AR}
      expect: {min_bytes: 2048, max_bytes: 2048}
    - {arch: DAV_2201, given: {shape: [9, 8], dtype: float32, pattern: AR}, expect: {min_bytes: 0, max_bytes: 0}}
    - {arch: DAV_3510, given: {shape: [64, 9, 8], dtype: float32, pattern: RA}, refused: merge axes}
    - {arch: DAV_2201, given: {shape: [524288, 262144], dtype: float32, pattern: RA}, refused: overflows}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [2, 9], dtype: float32, pattern: RA, inner_pad: false}
      expect: {min_bytes: 64, max_bytes: 64}
      warns: needs each row padded
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [0, 2], dtype: float32, pattern: AR}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: holds no elements

  reduce_prod.size:
    - {arch: DAV_2201, given: {shape: [4, 2], dtype: float32, pattern: AR}, expect: {min_bytes: 416, max_bytes: 416}}
    - {arch: DAV_3510, given: {shape: [1, 8], dtype: float32, pattern: AR}, expect: {min_bytes: 320, max_bytes: 320}}
    - arch: DAV_3510
      given: {shape: [9, 1], dtype: float32, pattern: AR, reuse_source: true}
      expect: {min_bytes: 256, max_bytes: 256}
    - {arch: DAV_2201, given: {shape: [4, 9, 8], dtype: float32, pattern: AR}, refused: merge axes}
    - {arch: DAV_2201, given: {shape: [524288, 131072], dtype: float32, pattern: RA}, refused: overflows}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [0, 65], dtype: float32, pattern: AR}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: holds no elements
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [0, 1], dtype: float32, pattern: AR, inner_pad: false}
      expect: {min_bytes: 288, max_bytes: 288}
      warns: [needs each row padded, holds no elements]
    # Derived: the first fold leaves 4 rows, each padded to 104 elements.
    - arch: DAV_3510
      given: {shape: [8, 100], dtype: float32, pattern: RA}
      expect: {min_bytes: 1664}
      warns: pad it to 104
    - {arch: DAV_2002, given: {shape: [8, 64], dtype: float32, pattern: RA}, refused: no such kernel}

  reduce_xor_sum.size:
    - {arch: DAV_3510, given: {shape: [6]}, expect: {min_bytes: 768, max_bytes: 768}}
    - {arch: DAV_2201, given: {shape: [255, 0]}, refused: holds no elements}
