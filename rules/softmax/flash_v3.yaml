# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  softmax_flash_v3.common:
    include: [softmax.rows]
    inputs:
      dtype: {type: [float16], default: float16}
      stat_dtype: {type: [float32], default: float32, about: Element type of the per-row statistics.}
      update: bool = false
      basic_block: bool = false  # makes no difference
    warn:
      - unless: k >= SHORTEST_ROW and block_aligned
        message: >-
          the vendor documents only a last axis of {SHORTEST_ROW} or more in steps of 64, and rows in steps of 8;
          pad [{m}, {k}] to [{align_up(m, TILE_ROWS)}, {max(align_up(k, REPEAT_FLOATS), SHORTEST_ROW)}]
    values:
      SHORTEST_ROW: 512
      row_floats: 5 * stat_lanes + 2 * k + REPEAT_FLOATS

  softmax_flash_v3.support:
    support:
      DAV_2201, DAV_3510: [float16]
      DAV_1001, DAV_2002, DAV_3002: none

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
          whole_tile: m * (REPEAT_FLOATS + k + (stat_lanes if update else 0)) * FLOAT_BYTES
          row_by_row: m * row_floats * FLOAT_BYTES
    reproduces:
      - functions: [GetSoftMaxFlashV3MaxMinTmpSize]
        parameters:
          srcShape: shape
          dataTypeSize1: int
          dataTypeSize2: int
          isUpdate: bool
          isBasicBlock: bool = false
        inputs:
          shape: srcShape
          dtype: dtype_of_size(dataTypeSize1)
          stat_dtype: dtype_of_size(dataTypeSize2)
          update: isUpdate
          basic_block: isBasicBlock
        returns: {maxValue: max_bytes, minValue: min_bytes}
    examples:
      - arch: DAV_3510
        given: {shape: [96, 896]}
        expect: {min_bytes: 368640, max_bytes: 368640}
      - arch: DAV_2201
        given: {shape: [40, 1984]}
        expect: {min_bytes: 16288, max_bytes: 651520}
      - arch: DAV_2201
        given: {shape: [64]}
        expect: {min_bytes: 928, max_bytes: 928}
        warns: true

  softmax_flash_v3.tiling:
    about: How SoftmaxFlashV3 splits its rows to fit a workspace.
    include: [softmax_flash_v3.common, softmax.tiler, softmax_flash_v3.support]
    values:
      split_rows: round_to_tiles(rows_that_fit, TILE_ROWS)
    reproduces:
      - functions: [SoftMaxFlashV3TilingFunc]
        parameters:
          srcShape: shape
          dataTypeSize1: int
          dataTypeSize2: int
          localWorkSpaceSize: int
          isUpdate: bool
          isBasicBlock: bool = false
        inputs:
          shape: srcShape
          dtype: dtype_of_size(dataTypeSize1)
          stat_dtype: dtype_of_size(dataTypeSize2)
          workspace_bytes: localWorkSpaceSize
          update: isUpdate
          basic_block: isBasicBlock
    examples:
      - arch: DAV_3510
        given: {shape: [8, 2048], workspace_bytes: 32768}
        expect: {srcM: 8, srcK: 2048, srcSize: 16384, outMaxM: 8, outMaxK: 8, outMaxSize: 64, splitM: 1,
          splitK: 2048, splitSize: 2048, reduceM: 1, reduceK: 8, reduceSize: 8, rangeM: 8, tailM: 0,
          tailSplitSize: 0, tailReduceSize: 0}
      - arch: DAV_3510
        given: {shape: [128, 512], workspace_bytes: 95775}
        expect: {splitM: 16, splitSize: 8192, reduceSize: 128, rangeM: 8, tailM: 0}
      - arch: DAV_3510
        given: {shape: [64], workspace_bytes: 544}
        expect: {srcM: 1, srcK: 64, outMaxK: 8, splitM: 0}
        warns: true
