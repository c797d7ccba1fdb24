# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  softmax_flash.common:
    include: [softmax.rows]
    inputs:
      dtype: [float16, float32]
      update: bool = false
      stat_dtype: {type: [float16, float32], default: dtype, about: Element type of the per-row max and sum.}
    values:
      row_floats:
        - when: update
          then: 4 * stat_lanes + 2 * k
        - otherwise: plain_row_floats

  softmax_flash.support:
    include: [softmax.stat_width]
    support:
      DAV_2002, DAV_2201, DAV_3003, DAV_3113, DAV_3510: [float16, float32]
      DAV_1001, DAV_3002: none

tables:
  softmax_flash.size:
    about: Least and most scratch space SoftmaxFlash can use.
    include: [softmax_flash.common, softmax_flash.support]
    archs:
      # DAV_3003 is whole_tile in softmax.size but not here.
      whole_tile: [DAV_3510, DAV_5102]
      row_by_row: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    inputs:
      reuse_source: bool = false  # makes no difference
    values:
      floor_floats: 0 if update else whole_tile_floats
      min_floats:
        by_arch:
          whole_tile: max(floor_floats, m * (stat_lanes + k))
          row_by_row: row_floats
      max_floats:
        by_arch:
          whole_tile: max(floor_floats, m * plain_row_floats)
          row_by_row: m * row_floats
    outputs:
      min_bytes: min_floats * FLOAT_BYTES
      max_bytes: max_floats * FLOAT_BYTES
    reproduces:
      - functions: {GetSoftMaxFlashMinTmpSize: min_bytes, GetSoftMaxFlashMaxTmpSize: max_bytes}
        parameters: {srcShape: shape, dataTypeSize: int, isUpdate: bool, isReuseSource: bool}
        inputs:
          shape: srcShape
          dtype: dtype_of_size(dataTypeSize)
          update: isUpdate
          reuse_source: isReuseSource
    examples:
      - arch: DAV_2201
        given: {shape: [1, 16], dtype: float32}
        expect: {min_bytes: 352, max_bytes: 352}
      - arch: DAV_3510
        given: {shape: [256, 64], dtype: float16}
        expect: {min_bytes: 81920, max_bytes: 147456}
      - arch: DAV_2201
        given: {shape: [16], dtype: float32, update: true}
        expect: {min_bytes: 256}
      - arch: DAV_2201
        given: {shape: [32768, 32768], dtype: float32}
        refused: true
      - arch: DAV_3510
        given: {shape: [131072, 65536], dtype: float32}
        refused: true
      - arch: DAV_3510
        given: {shape: [32768, 32768], dtype: float32, update: true}
        refused: true
      - arch: DAV_3510
        given: {shape: [0, 8, 48, 512], dtype: float32, update: true}
        refused: true
      - arch: DAV_2201
        given: {shape: [40, 17], dtype: float16}
        expect: {max_bytes: 15520}
        warns: true

  softmax_flash.tiling:
    about: How SoftmaxFlash splits its rows to fit a workspace.
    include: [softmax_flash.common, softmax.tiler, softmax_flash.support]
    values:
      split_rows: usual_split
    reproduces:
      - functions: [SoftMaxFlashTilingFunc]
        parameters: {srcShape: shape, dataTypeSize: int, localWorkSpaceSize: int, isUpdate: bool = false}
        inputs:
          shape: srcShape
          dtype: dtype_of_size(dataTypeSize)
          workspace_bytes: localWorkSpaceSize
          update: isUpdate
    examples:
      - arch: DAV_3510
        given: {shape: [16], dtype: float16, workspace_bytes: 32768}
        expect: {srcM: 1, srcK: 16, srcSize: 16, outMaxM: 1, outMaxK: 16, outMaxSize: 16, splitM: 1, splitK: 16,
          splitSize: 16, reduceM: 1, reduceK: 16, reduceSize: 16, rangeM: 1, tailM: 0, tailSplitSize: 0,
          tailReduceSize: 0}
      - arch: DAV_2201
        given: {shape: [32, 192], dtype: float32, workspace_bytes: 27640, update: true}
        expect: {splitM: 16, splitSize: 3072, reduceSize: 128, rangeM: 2, tailM: 0}
      - arch: DAV_2201
        given: {shape: [0, 1984], dtype: float16, workspace_bytes: 131072}
        refused: true
      - arch: DAV_2201
        given: {shape: [65536, 65536], dtype: float16, workspace_bytes: 236562943, update: true}
        refused: true
      - arch: DAV_3510
        given: {shape: [64], dtype: float32, workspace_bytes: 0}
        expect: {srcM: 1, srcK: 64, outMaxK: 8, splitM: 0}
        warns: true
      - arch: DAV_3510
        given: {shape: [3, 8], dtype: float16, workspace_bytes: 320}
        expect: {srcM: 3, srcK: 8, srcSize: 24, outMaxK: 16, splitM: 0}
        warns: true
      - arch: DAV_2201
        given: {shape: [3, 16, 16384], dtype: float32, workspace_bytes: 1974719}
        expect: {srcM: 48, srcK: 16384, srcSize: 786432, outMaxK: 8, splitM: 0}
        warns: true
