# yaml-language-server: $schema=../../schemas/rules.schema.json
# Examples that reach the remaining rows and checks of this folder's tables.
examples:
  softmax_flash.size:
    - {arch: DAV_2201, given: {shape: [1, 16], dtype: float32}, expect: {min_bytes: 352, max_bytes: 352}}
    - {arch: DAV_3510, given: {shape: [256, 64], dtype: float16}, expect: {min_bytes: 81920, max_bytes: 147456}}
    - {arch: DAV_2201, given: {shape: [16], dtype: float32, update: true}, expect: {min_bytes: 256}}
    - {arch: DAV_2201, given: {shape: [32768, 32768], dtype: float32}, refused: overflows}
    - {arch: DAV_3510, given: {shape: [131072, 65536], dtype: float32}, refused: counts elements in 32 bits}
    - {arch: DAV_3510, given: {shape: [32768, 32768], dtype: float32, update: true}, refused: overflows}
    - {arch: DAV_3510, given: {shape: [0, 8, 48, 512], dtype: float32, update: true}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [40, 17], dtype: float16}
      expect: {max_bytes: 15520}
      warns: pad it to 32

  softmax_flash.tiling:
    - arch: DAV_3510
      given: {shape: [16], dtype: float16, workspace_bytes: 32768}
      expect: {srcM: 1, srcK: 16, srcSize: 16, outMaxM: 1, outMaxK: 16, outMaxSize: 16, splitM: 1, splitK: 16,
               splitSize: 16, reduceM: 1, reduceK: 16, reduceSize: 16, rangeM: 1, tailM: 0, tailSplitSize: 0,
               tailReduceSize: 0}
    - arch: DAV_2201
      given: {shape: [32, 192], dtype: float32, workspace_bytes: 27640, update: true}
      expect: {splitM: 16, splitSize: 3072, reduceSize: 128, rangeM: 2, tailM: 0}
    - {arch: DAV_2201, given: {shape: [0, 1984], dtype: float16, workspace_bytes: 131072}, refused: holds no elements}
    - arch: DAV_2201
      given: {shape: [65536, 65536], dtype: float16, workspace_bytes: 236562943, update: true}
      refused: counts elements in 32 bits
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [64], dtype: float32, workspace_bytes: 0}
      expect: {srcM: 1, srcK: 64, outMaxK: 8, splitM: 0}
      warns: hold no row
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [3, 8], dtype: float16, workspace_bytes: 320}
      expect: {srcM: 3, srcK: 8, srcSize: 24, outMaxK: 16, splitM: 0}
      warns: [pad it to 16, hold no row]
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [3, 16, 16384], dtype: float32, workspace_bytes: 1974719}
      expect: {srcM: 48, srcK: 16384, srcSize: 786432, outMaxK: 8, splitM: 0}
      warns: cannot hold a row of 16384

  softmax_flash_v2.size:
    - arch: DAV_3510
      given: {shape: [512, 1024], dtype: float32, stat_dtype: float32, update: true}
      expect: {min_bytes: 34816, max_bytes: 147456}
    - arch: DAV_2002
      as_vendor: true
      given: {shape: [48, 128], dtype: float32, stat_dtype: float16, update: true, compact_stats: true}
      expect: {min_bytes: 2560, max_bytes: 15360}
      warns: [make stat_dtype float32, has no compact_stats mode]
    - arch: DAV_3510
      given: {shape: [4096], dtype: float16, stat_dtype: float16, update: true}
      expect: {max_bytes: 17024}
    - arch: DAV_3510
      given: {shape: [256, 16], dtype: float16, stat_dtype: float16, compact_stats: true}
      expect: {min_bytes: 32768, max_bytes: 98304}
    - arch: DAV_3510
      given: {shape: [2, 64], dtype: float16, stat_dtype: float32, update: true}
      expect: {max_bytes: 1216}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [16], dtype: float32, stat_dtype: float16, basic_block: true}
      expect: {min_bytes: 1136}
      warns: [make stat_dtype float32, is no basic block]
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 64], dtype: float16, stat_dtype: float16, basic_block: true}
      expect: {max_bytes: 4608}
      warns: is no basic block
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [9, 7168], dtype: float32, stat_dtype: float32, basic_block: true}
      expect: {min_bytes: 2304}
      warns: is no basic block
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [16, 64], dtype: float32, stat_dtype: float16, update: true, basic_block: true}
      expect: {max_bytes: 5120}
      warns: make stat_dtype float32
    - {arch: DAV_2201, given: {shape: [0, 64], dtype: float32, stat_dtype: float16}, refused: holds no elements}
    - {arch: DAV_3510, given: {shape: [32768, 32768], dtype: float32, stat_dtype: float32}, refused: overflows}
    - arch: DAV_3510
      given: {shape: [131072, 32768], dtype: float16, stat_dtype: float32}
      refused: counts elements in 32 bits
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [1, 456], dtype: float16, stat_dtype: float16}
      expect: {max_bytes: 2912}
      warns: pad it to 464
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [64], dtype: float16, stat_dtype: float32, basic_block: true}
      expect: {max_bytes: 576}
      warns: [is no basic block, is below its minimum]
    # Derived: 8 rows of 8 + 64 floats.
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [12, 512], dtype: float32, basic_block: true}
      expect: {min_bytes: 2304}
      warns: is no basic block
    - arch: DAV_2002
      as_vendor: true
      given: {shape: [8, 512], dtype: float32, compact_stats: true}
      expect: {min_bytes: 2304}
      warns: has no compact_stats mode
    - arch: DAV_3002
      as_vendor: true
      given: {shape: [8, 512], dtype: float32, compact_stats: true}
      expect: {min_bytes: 2304}
      warns: has no compact_stats mode
    - arch: DAV_1001
      as_vendor: true
      given: {shape: [8, 512], dtype: float32, compact_stats: true}
      expect: {min_bytes: 2304}
      warns: no such kernel
    - arch: DAV_3003
      as_vendor: true
      given: {shape: [8, 512], dtype: float32, compact_stats: true}
      expect: {min_bytes: 2304}
      warns: takes all rows at once
    - arch: DAV_3113
      as_vendor: true
      given: {shape: [8, 512], dtype: float32, compact_stats: true}
      expect: {min_bytes: 2304}
      warns: takes all rows at once
    # Derived: the whole tile, 8 x (8 + 512) + 256 + 8 floats.
    - arch: DAV_3510
      given: {shape: [8, 512], dtype: float32, compact_stats: true}
      expect: {min_bytes: 17696}
      warns: false
    - arch: DAV_5102
      given: {shape: [8, 512], dtype: float32, compact_stats: true}
      expect: {min_bytes: 17696}
      warns: false

  softmax_flash_v2.tiling:
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [32, 64], dtype: float16, stat_dtype: float32, workspace_bytes: 1920, basic_block: true}
      expect: {srcM: 32, srcK: 64, srcSize: 2048, outMaxM: 32, outMaxK: 8, outMaxSize: 256, splitM: 3, splitK: 64,
               splitSize: 192, reduceM: 3, reduceK: 8, reduceSize: 24, rangeM: 10, tailM: 2, tailSplitSize: 128,
               tailReduceSize: 16}
      warns: is no basic block
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [72, 1024], dtype: float32, stat_dtype: float16, workspace_bytes: 253952, basic_block: true}
      expect: {splitM: 8, splitSize: 8192, reduceSize: 128, rangeM: 9, tailM: 0}
      warns: make stat_dtype float32
    - arch: DAV_2201
      given: {shape: [0, 64], dtype: float32, stat_dtype: float16, workspace_bytes: 1088}
      refused: holds no elements
    - arch: DAV_1001
      as_vendor: true
      given: {shape: [131072, 131072], dtype: float16, stat_dtype: float32, workspace_bytes: 196352}
      refused: counts elements in 32 bits
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [169, 2], dtype: float16, stat_dtype: float16, workspace_bytes: 253952}
      expect: {splitM: 169, splitSize: 338, reduceSize: 2704, rangeM: 1, tailM: 0}
      warns: pad it to 16
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 512], dtype: float16, stat_dtype: float16, workspace_bytes: 2332, update: true}
      expect: {srcM: 8, srcK: 512, srcSize: 4096, outMaxK: 16, splitM: 0}
      warns: hold no row
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 256], dtype: float16, stat_dtype: float16, workspace_bytes: 3936, compact_stats: true}
      expect: {splitM: 2, splitSize: 512, reduceSize: 32, rangeM: 4, tailM: 0}
      warns: compact_stats needs passes
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [72, 16384], dtype: float16, stat_dtype: float32, workspace_bytes: 2830432, basic_block: true}
      expect: {srcM: 72, srcK: 16384, srcSize: 1179648, outMaxK: 8, splitM: 0}
      warns: [cannot hold a row of 16384, is no basic block]

  softmax_flash_v3.size:
    - {arch: DAV_3510, given: {shape: [96, 896]}, expect: {min_bytes: 368640, max_bytes: 368640}}
    - {arch: DAV_2201, given: {shape: [40, 1984]}, expect: {min_bytes: 16288, max_bytes: 651520}}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [64]}
      expect: {min_bytes: 928, max_bytes: 928}
      warns: a last axis of 512 or more

  softmax_flash_v3.tiling:
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [8, 2048], workspace_bytes: 32768}
      expect: {srcM: 8, srcK: 2048, srcSize: 16384, outMaxM: 8, outMaxK: 8, outMaxSize: 64, splitM: 1, splitK: 2048,
               splitSize: 2048, reduceM: 1, reduceK: 8, reduceSize: 8, rangeM: 8, tailM: 0, tailSplitSize: 0,
               tailReduceSize: 0}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [128, 512], workspace_bytes: 95775}
      expect: {splitM: 16, splitSize: 8192, reduceSize: 128, rangeM: 8, tailM: 0}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [64], workspace_bytes: 544}
      expect: {srcM: 1, srcK: 64, outMaxK: 8, splitM: 0}
      warns: [a last axis of 512 or more, hold no row]

  softmax_grad.size:
    - {arch: DAV_3510, given: {shape: [3, 64], dtype: float32}, expect: {min_bytes: 512, max_bytes: 1728}}
    - {arch: DAV_2201, given: {shape: [192], dtype: float16}, expect: {min_bytes: 2688}}
    - {arch: DAV_2201, given: {shape: [32], dtype: float32, front: true}, expect: {max_bytes: 416}}
    - {arch: DAV_3510, given: {shape: [96, 0], dtype: float16}, refused: holds no elements}
    - {arch: DAV_3510, given: {shape: [32768, 131072], dtype: float32}, refused: counts elements in 32 bits}
    - {arch: DAV_3510, given: {shape: [32768, 65536], dtype: float16, reuse_source: true}, refused: overflows}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [16], dtype: float32}
      expect: {min_bytes: 512}
      warns: is below its minimum
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [33], dtype: float32}
      expect: {max_bytes: 452}
      warns: pad it to 40

  softmax_grad.tiling:
    - arch: DAV_2201
      given: {shape: [64], dtype: float16, workspace_bytes: 32768}
      expect: {srcM: 1, srcK: 64, srcSize: 64, outMaxM: 1, outMaxK: 16, outMaxSize: 16, splitM: 1, splitK: 64,
               splitSize: 64, reduceM: 1, reduceK: 16, reduceSize: 16, rangeM: 1, tailM: 0, tailSplitSize: 0,
               tailReduceSize: 0}
    - arch: DAV_2201
      given: {shape: [512, 64], dtype: float32, workspace_bytes: 89855}
      expect: {splitM: 128, splitSize: 8192, reduceSize: 1024, rangeM: 4, tailM: 0}
    - arch: DAV_3510
      given: {shape: [128], dtype: float32, workspace_bytes: 65536, front: true}
      expect: {splitM: 1, splitSize: 128, reduceSize: 8, tailM: 0}
    - {arch: DAV_2201, given: {shape: [2, 0], dtype: float16, workspace_bytes: 32768}, refused: holds no elements}
    - arch: DAV_3510
      given: {shape: [131072, 32768], dtype: float16, workspace_bytes: 0}
      refused: counts elements in 32 bits
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [63], dtype: float32, workspace_bytes: 32768}
      expect: {splitM: 1, splitSize: 63, reduceSize: 8, tailM: 0}
      warns: pad it to 64
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [9, 256], dtype: float16, workspace_bytes: 1312}
      expect: {srcM: 9, srcK: 256, srcSize: 2304, outMaxK: 16, splitM: 0}
      warns: hold no row
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [2, 32, 16384], dtype: float32, workspace_bytes: 1969920}
      expect: {srcM: 64, srcK: 16384, srcSize: 1048576, outMaxK: 8, splitM: 0}
      warns: cannot hold a row of 16384

  log_softmax.size:
    - {arch: DAV_5102, given: {shape: [8, 64], dtype: float16}, expect: {min_bytes: 3360, max_bytes: 4608}}
    - {arch: DAV_2201, given: {shape: [40, 8], dtype: float32}, expect: {min_bytes: 320}}
    - {arch: DAV_2201, given: {shape: [1024], dtype: float16}, expect: {max_bytes: 4416}}
    - {arch: DAV_3510, given: {shape: [0, 528], dtype: float16}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [37, 1035], dtype: float16, reuse_source: true}
      expect: {min_bytes: 4460}
      warns: pad it to 1040

  log_softmax.tiling:
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [4, 8], dtype: float32, workspace_bytes: 1157}
      expect: {srcM: 4, srcK: 8, srcSize: 32, outMaxM: 4, outMaxK: 8, outMaxSize: 32, splitM: 3, splitK: 8,
               splitSize: 24, reduceM: 3, reduceK: 8, reduceSize: 24, rangeM: 1, tailM: 1, tailSplitSize: 8,
               tailReduceSize: 8}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [112], dtype: float16, workspace_bytes: 1504}
      expect: {splitM: 1, splitSize: 112, reduceSize: 16, tailM: 0}
    - {arch: DAV_2201, given: {shape: [128], dtype: float16, workspace_bytes: 0}, refused: holds no row}
    - {arch: DAV_3510, given: {shape: [8, 0], dtype: float16, workspace_bytes: 0}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [296, 16384], dtype: float32, workspace_bytes: 1072576}
      refused: cannot hold a row of 16384
    - arch: DAV_3113
      as_vendor: true
      given: {shape: [3, 19], dtype: float16, workspace_bytes: 1188}
      expect: {splitM: 3, splitSize: 57, reduceSize: 48, rangeM: 1, tailM: 0}
      warns: pad it to 32
    # Derived from the vendor's source: halving the rows ends at 0, which it then divides by.
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [16, 16384], dtype: float16, workspace_bytes: 2097152}
      refused: cannot hold a row of 16384

  softmax.size:
    - {arch: DAV_3510, given: {shape: [64], dtype: float32}, expect: {min_bytes: 1344, max_bytes: 1344}}
    - {arch: DAV_2201, given: {shape: [1, 256], dtype: float16}, expect: {min_bytes: 1344, max_bytes: 1344}}
    - {arch: DAV_2201, given: {shape: [16, 0], dtype: float16}, refused: holds no elements}
    - {arch: DAV_3510, given: {shape: [32768, 65536], dtype: float32}, refused: overflows}
    - {arch: DAV_2201, given: {shape: [65536, 65536], dtype: float16}, refused: counts elements in 32 bits}
    - {arch: DAV_2201, given: {shape: [32768, 65536], dtype: float16, reuse_source: true}, refused: overflows}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [65], dtype: float32}
      expect: {max_bytes: 548}
      warns: pad it to 72
    # Derived: a row takes 16 + 1024 + 64 floats, as for float16 data.
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 1024], dtype: float32, stat_dtype: float16}
      expect: {min_bytes: 4416}
      warns: make stat_dtype float32

  softmax.tiling:
    - arch: DAV_2201
      given: {shape: [16], dtype: float16, workspace_bytes: 1920}
      expect: {srcM: 1, srcK: 16, srcSize: 16, outMaxM: 1, outMaxK: 16, outMaxSize: 16, splitM: 1, splitK: 16,
               splitSize: 16, reduceM: 1, reduceK: 16, reduceSize: 16, rangeM: 1, tailM: 0, tailSplitSize: 0,
               tailReduceSize: 0}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [128, 64], dtype: float32, workspace_bytes: 28287}
      expect: {splitM: 32, splitSize: 2048, reduceSize: 256, rangeM: 4, tailM: 0}
    - {arch: DAV_3510, given: {shape: [40, 0], dtype: float32, workspace_bytes: 65536}, refused: holds no elements}
    - arch: DAV_2201
      given: {shape: [131072, 131072], dtype: float32, workspace_bytes: 32768}
      refused: counts elements in 32 bits
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [9, 512], dtype: float32, workspace_bytes: 0}
      expect: {srcM: 9, srcK: 512, srcSize: 4608, outMaxK: 8, splitM: 0}
      warns: hold no row
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [129], dtype: float32, workspace_bytes: 1932}
      expect: {splitM: 1, splitSize: 129, reduceSize: 8, tailM: 0}
      warns: pad it to 136
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [64, 16384], dtype: float16, workspace_bytes: 4530816}
      expect: {srcM: 64, srcK: 16384, srcSize: 1048576, outMaxK: 16, splitM: 0}
      warns: cannot hold a row of 16384

  softmax.is_basic_block:
    - {arch: DAV_3510, given: {srcK: 64, tailM: 0, dtype: float32}, expect: {is_basic_block: true}}
