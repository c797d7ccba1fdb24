# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  softmax_flash_v3.common:
    include: [softmax.rows]
    inputs:
      dtype: {type: [float16], default: float16}
      stat_dtype: {type: [float32], default: float32, about: Element type of the per-row statistics.}
      update: bool = false
      basic_block: bool = false  # makes no difference
    # The kernel allows no padding, so this tests the row as given.
    require:
      - that: k == shape[-1] and k >= SHORTEST_ROW and block_aligned
        message: >-
          the kernel takes only a last axis of {SHORTEST_ROW} or more in steps of {REPEAT_FLOATS},
          and rows in steps of {TILE_ROWS};
          pad [{m}, {shape[-1]}] to [{align_up(m, TILE_ROWS)}, {max(align_up(k, REPEAT_FLOATS), SHORTEST_ROW)}]
        vendor: warns
    values:
      SHORTEST_ROW: 512
      row_floats: 5 * stat_lanes + 2 * k + REPEAT_FLOATS
      all_rows_floats: m * (REPEAT_FLOATS + k + (stat_lanes if update else 0))

  softmax_flash_v3.support:
    support:
      DAV_2201, DAV_3510: [float16]
      DAV_1001, DAV_2002, DAV_3002: none
    no_kernel: [DAV_1001, DAV_2002, DAV_3002, DAV_3003, DAV_3113]

tables:
  softmax_flash_v3.size:
    about: Least and most scratch space SoftmaxFlashV3 can use.
    include: [softmax_flash_v3.common, softmax_flash_v3.support]
    archs:
      whole_tile: [DAV_3510, DAV_5102]
      row_by_row: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    outputs:
      min_bytes:
        by_arch:
          whole_tile: max_bytes
          row_by_row: row_floats * FLOAT_BYTES
      max_bytes:
        by_arch:
          whole_tile: all_rows_floats * FLOAT_BYTES
          row_by_row: m * row_floats * FLOAT_BYTES
    reproduces:
      - functions: [GetSoftMaxFlashV3MaxMinTmpSize]
        parameters: [srcShape, dataTypeSize1, dataTypeSize2, isUpdate, isBasicBlock = false]
        returns: [maxValue, minValue]
    examples:
      - {arch: DAV_2201, given: {shape: [16, 1024], dtype: float16}, expect: {min_bytes: 8608, max_bytes: 137728}}
      - {arch: DAV_3510, given: {shape: [64, 1024], dtype: float16}, expect: {min_bytes: 278528, max_bytes: 278528}}
      - arch: DAV_2201
        as_vendor: true
        given: {shape: [16, 256], dtype: float16, basic_block: true}
        expect: {min_bytes: 2464, max_bytes: 39424}
        warns: a last axis of 512 or more

  softmax_flash_v3.tiling:
    about: How SoftmaxFlashV3 splits its rows to fit a workspace.
    include: [softmax_flash_v3.common, softmax_flash_v3.support, softmax.workspace, softmax.tiler]
    values:
      split_rows: round_to_tiles(rows_that_fit, TILE_ROWS)
    reproduces:
      - functions: [SoftMaxFlashV3TilingFunc]
        parameters: [srcShape, dataTypeSize1, dataTypeSize2, localWorkSpaceSize, isUpdate, isBasicBlock = false]
    examples:
      - arch: DAV_2201
        given: {shape: [64, 1024], dtype: float16, workspace_bytes: 65536, basic_block: true}
        expect: {splitM: 7, reduceK: 8, rangeM: 9, tailM: 1}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [8, 2048], dtype: float16, workspace_bytes: 32768}
        expect: {splitM: 1, reduceK: 8, rangeM: 8, tailM: 0}
        warns: takes all rows at once
