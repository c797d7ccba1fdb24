# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  softmax.operands:
    include: [softmax.stat_width]
    support:
      DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510: [float16, float32]
      DAV_1001: none
    no_kernel: [DAV_1001]
    inputs:
      dtype: [float16, float32]
      stat_dtype: {type: [float16, float32], default: dtype, about: Element type of the per-row max and sum.}

  softmax.all_rows:
    include: [softmax.rows]
    values:
      all_rows_floats: max(whole_tile_floats, m * (stat_lanes + k))

tables:
  softmax.size:
    about: Least and most scratch space SoftMax can use.
    include: [softmax.all_rows, softmax.operands, softmax.sizer]
    archs:
      whole_tile: [DAV_3003, DAV_3510, DAV_5102]
      row_by_row: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3113]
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
      - functions: {GetSoftMaxMinTmpSize: min_bytes, GetSoftMaxMaxTmpSize: max_bytes}
        parameters: [srcShape, dataTypeSize, isReuseSource]
    examples:
      - {arch: DAV_2201, given: {shape: [8, 1024], dtype: float32}, expect: {min_bytes: 4384}}
      - {arch: DAV_3510, given: {shape: [8, 512], dtype: float16}, expect: {min_bytes: 17696}}
      - arch: DAV_2201
        as_vendor: true
        given: {shape: [16, 408], dtype: float16}
        expect: {min_bytes: 1952}
        warns: pad it to 416

  softmax.tiling:
    about: How SoftMax splits its rows to fit a workspace.
    include: [softmax.all_rows, softmax.operands, softmax.workspace, softmax.tiler]
    values:
      row_floats: plain_row_floats
      split_rows: usual_split
    reproduces:
      - functions: [SoftMaxTilingFunc]
        parameters: [srcShape, dataTypeSize, localWorkSpaceSize]
    examples:
      - arch: DAV_2201
        given: {shape: [64, 256], dtype: float16, workspace_bytes: 65536}
        expect: {splitM: 32, reduceK: 16, rangeM: 2, tailM: 0}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [256, 256], dtype: float16, workspace_bytes: 32768}
        expect: {splitM: 16, reduceK: 16, rangeM: 16, tailM: 0}
        warns: takes all rows at once
      - arch: DAV_2201
        as_vendor: true
        given: {shape: [1, 16384], dtype: float16, workspace_bytes: 65536}
        expect: {splitM: 0, reduceK: 16, rangeM: 0, tailM: 0}
        warns: hold no row

  softmax.is_basic_block:
    about: Whether a SoftMax tiling qualifies for the kernel's basic-block path.
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    no_kernel: [DAV_1001]
    inputs:
      srcK: int  # from the tiling
      tailM: int
      dtype: {type: dtype, default: float16}
    values:
      REPEAT_BYTES: arch.repeat_bytes
      REPEAT_FLOATS: arch.repeat_bytes // 4
      ROW_LIMIT: 2048
    outputs:
      is_basic_block: tailM == 0 and REPEAT_BYTES // sizeof(dtype) <= srcK < ROW_LIMIT and srcK % REPEAT_FLOATS == 0
    reproduces:
      - functions: {IsBasicBlockInSoftMax: is_basic_block}
        parameters: [srcK: int, tailM: int, dataTypeSize = 2]
    examples:
      - {arch: DAV_2201, given: {dtype: float32, srcK: 64, tailM: 0}, expect: {is_basic_block: true}}
      - {arch: DAV_3510, given: {dtype: float32, srcK: 256, tailM: 0}, expect: {is_basic_block: true}}
