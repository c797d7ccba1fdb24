# yaml-language-server: $schema=../../schemas/rules.schema.json
# Where the safe reading parts from the vendor's. Every figure is derived from the kernels' source.
examples:
  softmax.size:
    # Rows lie 1008 apart: (16 + 1008 + 64) * 4 bytes each.
    - arch: DAV_2201
      given: {shape: [8, 1000], dtype: float16}
      expect: {min_bytes: 4352, max_bytes: 34816}
      warns: pad it to 1008
    # All rows at once: (8 * (8 + 1024) + 256 + 8) * 4, where the vendor sizes one row.
    - {arch: DAV_3113, given: {shape: [8, 1024], dtype: float16}, expect: {min_bytes: 34080, max_bytes: 35328}}
    - arch: DAV_3113
      as_vendor: true
      given: {shape: [8, 1024], dtype: float16}
      expect: {min_bytes: 4416}
      warns: takes all rows at once; allocate 34080
    - {arch: DAV_2201, given: {shape: [8, 64], dtype: float32, stat_dtype: float16}, refused: make stat_dtype float32}
    - {arch: DAV_1001, given: {shape: [8, 64], dtype: float32}, refused: no such kernel}

  softmax.tiling:
    # The kernel writes 256 * (16 + 256) * 4 bytes, whatever splitM is.
    - arch: DAV_3510
      given: {shape: [256, 256], dtype: float16, workspace_bytes: 278527}
      refused: do not hold [256, 256]; give workspace_bytes 278528
    - {arch: DAV_3003, given: {shape: [8, 1024], dtype: float16, workspace_bytes: 4416}, refused: all rows at once}
    - {arch: DAV_3113, given: {shape: [8, 1024], dtype: float16, workspace_bytes: 4416}, refused: all rows at once}
    - {arch: DAV_2002, given: {shape: [8, 1024], dtype: float16, workspace_bytes: 4415}, refused: hold no row}
    # Three padded rows of 4352 bytes fit.
    - arch: DAV_3002
      given: {shape: [8, 1000], dtype: float16, workspace_bytes: 17407}
      expect: {srcK: 1008, splitM: 3, splitSize: 3024, rangeM: 2, tailM: 2}
      warns: pad it to 1008
    # Too long for a basic block, so one plain pass: 16 rows of 65856 bytes.
    - arch: DAV_2201
      given: {shape: [16, 16384], dtype: float16, workspace_bytes: 2097152}
      expect: {splitM: 16, rangeM: 1, tailM: 0}

  softmax_flash.size:
    # An update keeps 16 * (16 + 512) floats, which is more than the vendor's row of 4 * 16 + 2 * 512.
    - {arch: DAV_3003, given: {shape: [16, 512], dtype: float16, update: true}, expect: {min_bytes: 33792}}

  softmax_flash.tiling:
    # The kernel needs (8 + 4096) * 4 bytes, half of what a row of a pass would.
    - arch: DAV_5102
      given: {shape: [1, 4096], dtype: float32, update: true, workspace_bytes: 16416}
      expect: {splitM: 1, rangeM: 1, tailM: 0}

  softmax_flash_v2.size:
    # The vendor's maximum covers 6 rows, and its minimum 8, of (8 + 64) * 4 bytes.
    - arch: DAV_2201
      given: {shape: [24, 1536], dtype: float32, update: true, basic_block: true}
      expect: {min_bytes: 2304, max_bytes: 2304}
    # Passes of 16 do not divide 24 rows, so there is one pass: 24 * (16 + 128 + 64) * 4.
    - arch: DAV_2201
      given: {shape: [24, 128], dtype: float16, basic_block: true, compact_stats: true}
      expect: {min_bytes: 19968, max_bytes: 19968}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [24, 128], dtype: float16, basic_block: true, compact_stats: true}
      expect: {min_bytes: 13312}
      warns: do not divide the 24 rows
    # 16 rows of 1024 are 256 repeats, and an instruction takes 255.
    - arch: DAV_2201
      given: {shape: [32, 1024], dtype: float16, basic_block: true, compact_stats: true}
      refused: takes 16 rows at once
    # All rows at once, 8 * (16 + 512) floats; the vendor's 8 * (16 + 512 + 64) are more.
    - {arch: DAV_3003, given: {shape: [8, 512], dtype: float16, basic_block: true}, expect: {min_bytes: 18944}}
    # All rows at once: (16 * (8 + 512) + 256 + 16 - 4 * 16) * 4.
    - {arch: DAV_3113, given: {shape: [16, 512], dtype: float16, basic_block: true}, expect: {min_bytes: 34112}}
    - {arch: DAV_5102, given: {shape: [16, 512], dtype: float16, basic_block: true}, expect: {min_bytes: 34112}}

  softmax_flash_v2.tiling:
    # All 40 rows fit, but only 8 divides them and keeps a pass under 16384 elements.
    - arch: DAV_2201
      given: {shape: [40, 512], dtype: float16, basic_block: true, workspace_bytes: 98304}
      expect: {splitM: 8, rangeM: 5, tailM: 0}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [40, 512], dtype: float16, basic_block: true, workspace_bytes: 98304}
      expect: {splitM: 16, rangeM: 2, tailM: 8}
      warns: has no tail pass
    # The vendor halves 72 to 36 and rounds that to 32. Of 8 and 24, which divide 72, 24 is the larger.
    - arch: DAV_2002
      given: {shape: [72, 256], dtype: float16, basic_block: true, workspace_bytes: 131072}
      expect: {splitM: 24, rangeM: 3, tailM: 0}
    # 8 rows of (16 + 512 + 64) * 4 bytes.
    - arch: DAV_2201
      given: {shape: [8, 512], dtype: float16, basic_block: true, workspace_bytes: 12000}
      refused: smallest pass that the kernel can take; give workspace_bytes 18944
    # The plain kernel takes (2 * 16 + 512 + 64) * 4 bytes a row, so 7 fit where the vendor counts 8.
    - arch: DAV_3002
      given: {shape: [8, 512], dtype: float16, basic_block: true, update: true, workspace_bytes: 18944}
      expect: {splitM: 7, rangeM: 1, tailM: 1}
    - arch: DAV_3002
      as_vendor: true
      given: {shape: [8, 512], dtype: float16, basic_block: true, update: true, workspace_bytes: 18944}
      expect: {splitM: 8}
      warns: the plain one takes 19456 bytes
    - arch: DAV_1001
      as_vendor: true
      given: {shape: [8, 512], dtype: float16, basic_block: true, workspace_bytes: 18944}
      expect: {splitM: 8}
      warns: no such kernel

  softmax_flash_v3.size:
    - {arch: DAV_3510, given: {shape: [8, 510]}, refused: "pad [8, 510] to [8, 512]"}

  softmax_flash_v3.tiling:
    # 8 * (64 + 2048) * 4 bytes.
    - {arch: DAV_3510, given: {shape: [8, 2048], workspace_bytes: 32768}, refused: give workspace_bytes 67584}

  softmax_grad.size:
    # Two registers of sums; the vendor's maximum is 352.
    - {arch: DAV_3510, given: {shape: [1, 8], dtype: float32}, expect: {min_bytes: 512, max_bytes: 512}}

  softmax_grad.tiling:
    - {arch: DAV_3510, given: {shape: [16, 256], dtype: float16, workspace_bytes: 512}, expect: {splitM: 1, rangeM: 16}}

  log_softmax.tiling:
    # (104 * (8 + 232) + 256 + 104) * 4 bytes.
    - arch: DAV_3510
      given: {shape: [104, 232], dtype: float32, workspace_bytes: 65536}
      refused: give workspace_bytes 101280
