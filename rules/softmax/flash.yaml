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
      floor_floats: 0 if update else whole_tile_floats
      all_rows_floats: max(floor_floats, m * (stat_lanes + k))

  softmax_flash.support:
    include: [softmax.stat_width]
    support:
      DAV_2002, DAV_2201, DAV_3003, DAV_3113, DAV_3510: [float16, float32]
      DAV_1001, DAV_3002: none
    no_kernel: [DAV_1001, DAV_3002]

tables:
  softmax_flash.size:
    about: Least and most scratch space SoftmaxFlash can use.
    include: [softmax_flash.common, softmax_flash.support, softmax.sizer]
    archs:
      # DAV_3003 is whole_tile in softmax.size but not here.
      whole_tile: [DAV_3510, DAV_5102]
      row_by_row: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    inputs:
      reuse_source: bool = false  # makes no difference
    values:
      min_floats:
        by_arch:
          whole_tile: all_rows_floats
          row_by_row: row_floats
      max_floats:
        by_arch:
          whole_tile: max(floor_floats, m * plain_row_floats)
          row_by_row: m * row_floats
    reproduces:
      - functions: {GetSoftMaxFlashMinTmpSize: min_bytes, GetSoftMaxFlashMaxTmpSize: max_bytes}
        parameters: [srcShape, dataTypeSize, isUpdate, isReuseSource]
    examples:
      - {arch: DAV_2201, given: {shape: [8, 512], dtype: float32}, expect: {max_bytes: 18688}}
      - {arch: DAV_3510, given: {shape: [32, 1024], dtype: float32}, expect: {min_bytes: 133248, max_bytes: 140288}}

  softmax_flash.tiling:
    about: How SoftmaxFlash splits its rows to fit a workspace.
    include: [softmax_flash.common, softmax_flash.support, softmax.workspace, softmax.tiler]
    values:
      split_rows: max(usual_split, fewest_rows)
    reproduces:
      - functions: [SoftMaxFlashTilingFunc]
        parameters: [srcShape, dataTypeSize, localWorkSpaceSize, isUpdate = false]
    examples:
      - arch: DAV_2201
        given: {shape: [16, 1024], dtype: float32, workspace_bytes: 65536}
        expect: {splitM: 8, reduceK: 8, rangeM: 2, tailM: 0}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [256, 256], dtype: float32, workspace_bytes: 32768}
        expect: {splitM: 16, reduceK: 8, rangeM: 16, tailM: 0}
        warns: takes all rows at once
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [3, 4096], dtype: float32, workspace_bytes: 32768, update: true}
        expect: {splitM: 0, reduceK: 8, rangeM: 0, tailM: 0}
        warns: hold no row
