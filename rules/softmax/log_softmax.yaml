# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  log_softmax.common:
    include: [softmax.rows]
    inputs:
      dtype: [float16, float32]
    values:
      stat_dtype: dtype

  log_softmax.support:
    support:
      DAV_2002, DAV_2201, DAV_3510: [float16, float32]
      DAV_1001, DAV_3002: none
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113]

tables:
  log_softmax.size:
    about: Least and most scratch space LogSoftMax can use.
    include: [log_softmax.common, log_softmax.support, softmax.all_rows, softmax.sizer]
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
          row_by_row: plain_row_floats
      max_floats:
        by_arch:
          whole_tile: max(whole_tile_floats, m * plain_row_floats)
          row_by_row: m * plain_row_floats
    reproduces:
      - functions: {GetLogSoftMaxMinTmpSize: min_bytes, GetLogSoftMaxMaxTmpSize: max_bytes}
        parameters: [srcShape, dataTypeSize, isReuseSource]
    examples:
      - {arch: DAV_2201, given: {shape: [64, 512], dtype: float32}, expect: {max_bytes: 149504}}
      - {arch: DAV_3510, given: {shape: [32, 1024], dtype: float32}, expect: {min_bytes: 133248}}

  log_softmax.tiling:
    about: How LogSoftMax splits its rows to fit a workspace.
    include: [log_softmax.common, log_softmax.support, softmax.all_rows, softmax.workspace]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    inputs:
      workspace_bytes: int
    # Where SoftMax gives a splitM of 0, LogSoftMax divides by it.
    require:
      - that: workspace_bytes >= row_bytes
        message: a workspace of {workspace_bytes} bytes holds no row; give workspace_bytes {row_bytes} or more
      - that: split_rows > 0
        message: >-
          a basic block cannot hold a row of {k}; keep the last axis below {BASIC_BLOCK_LIMIT},
          or give workspace_bytes from {row_bytes} to {TILE_ROWS * row_bytes}
    values:
      row_floats: plain_row_floats
      row_bytes: row_floats * FLOAT_BYTES
      split_rows: softmax.tiling(shape=shape, dtype=dtype, workspace_bytes=workspace_bytes).splitM
      tail_rows: m % split_rows
    struct: LogSoftMaxTiling
    outputs:
      srcM: m
      srcK: k
      srcSize: m * k
      outMaxM: m
      outMaxK: stat_lanes
      outMaxSize: m * stat_lanes
      splitM: split_rows
      splitK: k
      splitSize: split_rows * k
      reduceM: split_rows
      reduceK: stat_lanes
      reduceSize: split_rows * stat_lanes
      rangeM: m // split_rows
      tailM: tail_rows
      tailSplitSize: tail_rows * k
      tailReduceSize: tail_rows * stat_lanes
    reproduces:
      - functions: [LogSoftMaxTilingFunc]
        parameters: [srcShape, dataTypeSize, localWorkSpaceSize]
    examples:
      - arch: DAV_2201
        given: {shape: [8, 1024], dtype: float32, workspace_bytes: 65536}
        expect: {splitM: 8, reduceK: 8, rangeM: 1, tailM: 0}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [104, 232], dtype: float32, workspace_bytes: 65536}
        expect: {splitM: 48, reduceK: 8, rangeM: 2, tailM: 8}
        warns: takes all rows at once
      - {arch: DAV_2201, given: {shape: [16, 2048], dtype: float16, workspace_bytes: 8511}, refused: holds no row}
