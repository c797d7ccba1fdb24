# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  softmax.operands:
    include: [softmax.stat_width]
    support:
      DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510: [float16, float32]
      DAV_1001: none
    inputs:
      dtype: [float16, float32]
      stat_dtype: {type: [float16, float32], default: dtype, about: Element type of the per-row max and sum.}

tables:
  softmax.size:
    about: Least and most scratch space SoftMax can use.
    include: [softmax.rows, softmax.operands]
    archs:
      whole_tile: [DAV_3003, DAV_3510, DAV_5102]
      row_by_row: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3113]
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
      - functions: {GetSoftMaxMinTmpSize: min_bytes, GetSoftMaxMaxTmpSize: max_bytes}
        parameters: {srcShape: shape, dataTypeSize: int, isReuseSource: bool}
        inputs:
          shape: srcShape
          dtype: dtype_of_size(dataTypeSize)
          reuse_source: isReuseSource
    examples:
      - arch: DAV_3510
        given: {shape: [64], dtype: float32}
        expect: {min_bytes: 1344, max_bytes: 1344}
      - arch: DAV_2201
        given: {shape: [1, 256], dtype: float16}
        expect: {min_bytes: 1344, max_bytes: 1344}
      - arch: DAV_2201
        given: {shape: [16, 0], dtype: float16}
        refused: true
      - arch: DAV_3510
        given: {shape: [32768, 65536], dtype: float32}
        refused: true
      - arch: DAV_2201
        given: {shape: [65536, 65536], dtype: float16}
        refused: true
      - arch: DAV_2201
        given: {shape: [32768, 65536], dtype: float16, reuse_source: true}
        refused: true
      - arch: DAV_2201
        given: {shape: [65], dtype: float32}
        expect: {max_bytes: 548}
        warns: true
      # Derived: a row takes 16 + 1024 + 64 floats, as for float16 data.
      - arch: DAV_2201
        given: {shape: [8, 1024], dtype: float32, stat_dtype: float16}
        expect: {min_bytes: 4416}
        warns: make stat_dtype float32

  softmax.tiling:
    about: How SoftMax splits its rows to fit a workspace.
    include: [softmax.tiler, softmax.operands]
    values:
      row_floats: plain_row_floats
      split_rows: usual_split
    reproduces:
      - functions: [SoftMaxTilingFunc]
        parameters: {srcShape: shape, dataTypeSize: int, localWorkSpaceSize: int}
        inputs:
          shape: srcShape
          dtype: dtype_of_size(dataTypeSize)
          workspace_bytes: localWorkSpaceSize
    examples:
      - arch: DAV_2201
        given: {shape: [16], dtype: float16, workspace_bytes: 1920}
        expect: {srcM: 1, srcK: 16, srcSize: 16, outMaxM: 1, outMaxK: 16, outMaxSize: 16, splitM: 1, splitK: 16,
          splitSize: 16, reduceM: 1, reduceK: 16, reduceSize: 16, rangeM: 1, tailM: 0, tailSplitSize: 0,
          tailReduceSize: 0}
      - arch: DAV_3510
        given: {shape: [128, 64], dtype: float32, workspace_bytes: 28287}
        expect: {splitM: 32, splitSize: 2048, reduceSize: 256, rangeM: 4, tailM: 0}
      - arch: DAV_3510
        given: {shape: [40, 0], dtype: float32, workspace_bytes: 65536}
        refused: true
      - arch: DAV_2201
        given: {shape: [131072, 131072], dtype: float32, workspace_bytes: 32768}
        refused: true
      - arch: DAV_3510
        given: {shape: [9, 512], dtype: float32, workspace_bytes: 0}
        expect: {srcM: 9, srcK: 512, srcSize: 4608, outMaxK: 8, splitM: 0}
        warns: true
      - arch: DAV_3510
        given: {shape: [129], dtype: float32, workspace_bytes: 1932}
        expect: {splitM: 1, splitSize: 129, reduceSize: 8, tailM: 0}
        warns: true
      - arch: DAV_2201
        given: {shape: [64, 16384], dtype: float16, workspace_bytes: 4530816}
        expect: {srcM: 64, srcK: 16384, srcSize: 1048576, outMaxK: 16, splitM: 0}
        warns: true

  softmax.is_basic_block:
    about: Whether a SoftMax tiling qualifies for the kernel's basic-block path.
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    inputs:
      srcK: int  # from the tiling
      tailM: int
      dtype: {type: dtype, default: float16}
    values:
      REPEAT_BYTES: 256
      REPEAT_FLOATS: 64
      ROW_LIMIT: 2048
    outputs:
      is_basic_block: tailM == 0 and REPEAT_BYTES // sizeof(dtype) <= srcK < ROW_LIMIT and srcK % REPEAT_FLOATS == 0
    reproduces:
      - functions: {IsBasicBlockInSoftMax: is_basic_block}
        parameters: {srcK: int, tailM: int, dataTypeSize: int = 2}
        inputs:
          srcK: srcK
          tailM: tailM
          dtype: dtype_of_size(dataTypeSize)
    examples:
      - arch: DAV_3510
        given: {srcK: 64, tailM: 0, dtype: float32}
        expect: {is_basic_block: true}
