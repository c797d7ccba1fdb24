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

tables:
  log_softmax.size:
    about: Least and most scratch space LogSoftMax can use.
    include: [log_softmax.common, log_softmax.support]
    archs:
      # DAV_3003 is whole_tile in softmax.size but not here.
      whole_tile: [DAV_3510, DAV_5102]
      row_by_row: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    inputs:
      reuse_source: bool = false  # makes no difference
    values:
      min_floats:
        by_arch:
          whole_tile: max(whole_tile_floats, m * (stat_lanes + k))
          row_by_row: plain_row_floats
      max_floats:
        by_arch:
          whole_tile: max(whole_tile_floats, m * plain_row_floats)
          row_by_row: m * plain_row_floats
    outputs:
      min_bytes: min_floats * FLOAT_BYTES
      max_bytes: max_floats * FLOAT_BYTES
    reproduces:
      - functions: {GetLogSoftMaxMinTmpSize: min_bytes, GetLogSoftMaxMaxTmpSize: max_bytes}
        parameters: {srcShape: shape, dataTypeSize: int, isReuseSource: bool}
        inputs:
          shape: srcShape
          dtype: dtype_of_size(dataTypeSize)
          reuse_source: isReuseSource
    examples:
      - arch: DAV_5102
        given: {shape: [8, 64], dtype: float16}
        expect: {min_bytes: 3360, max_bytes: 4608}
      - arch: DAV_2201
        given: {shape: [40, 8], dtype: float32}
        expect: {min_bytes: 320}
      - arch: DAV_2201
        given: {shape: [1024], dtype: float16}
        expect: {max_bytes: 4416}
      - arch: DAV_3510
        given: {shape: [0, 528], dtype: float16}
        refused: true
      - arch: DAV_2201
        given: {shape: [37, 1035], dtype: float16, reuse_source: true}
        expect: {min_bytes: 4460}
        warns: true

  log_softmax.tiling:
    about: How LogSoftMax splits its rows to fit a workspace.
    include: [log_softmax.common, log_softmax.support]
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
      row_bytes: plain_row_floats * FLOAT_BYTES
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
        parameters: {srcShape: shape, dataTypeSize: int, localWorkSpaceSize: int}
        inputs:
          shape: srcShape
          dtype: dtype_of_size(dataTypeSize)
          workspace_bytes: localWorkSpaceSize
    examples:
      - arch: DAV_3510
        given: {shape: [4, 8], dtype: float32, workspace_bytes: 1157}
        expect: {srcM: 4, srcK: 8, srcSize: 32, outMaxM: 4, outMaxK: 8, outMaxSize: 32, splitM: 3, splitK: 8,
          splitSize: 24, reduceM: 3, reduceK: 8, reduceSize: 24, rangeM: 1, tailM: 1, tailSplitSize: 8,
          tailReduceSize: 8}
      - arch: DAV_3510
        given: {shape: [112], dtype: float16, workspace_bytes: 1504}
        expect: {splitM: 1, splitSize: 112, reduceSize: 16, tailM: 0}
      - arch: DAV_2201
        given: {shape: [128], dtype: float16, workspace_bytes: 0}
        refused: true
      - arch: DAV_3510
        given: {shape: [8, 0], dtype: float16, workspace_bytes: 0}
        refused: true
      - arch: DAV_3510
        given: {shape: [296, 16384], dtype: float32, workspace_bytes: 1072576}
        refused: true
      - arch: DAV_3113
        given: {shape: [3, 19], dtype: float16, workspace_bytes: 1188}
        expect: {splitM: 3, splitSize: 57, reduceSize: 48, rangeM: 1, tailM: 0}
        warns: true
      # Derived from the vendor's source: halving the rows ends at 0, which it then divides by.
      - arch: DAV_2201
        given: {shape: [16, 16384], dtype: float16, workspace_bytes: 2097152}
        refused: basic block
