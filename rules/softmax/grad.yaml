# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  softmax_grad.common:
    include: [softmax.rows]
    inputs:
      dtype: [float16, float32]
      front: {type: bool, default: false, about: Stop at the per-row sum of grad * x.}
    values:
      stat_dtype: dtype
      row_floats:
        - when: half
          then: 2 * stat_lanes + 3 * k + REPEAT_FLOATS
        - when: front
          then: plain_row_floats
        - otherwise: plain_row_floats + stat_lanes
      all_rows_floats: (1 if front else 2) * align_up(m, REPEAT_FLOATS)

  softmax_grad.support:
    support:
      DAV_2002, DAV_2201, DAV_3002, DAV_3510: [float16, float32]
      DAV_1001: none
    no_kernel: [DAV_1001]

tables:
  softmax_grad.size:
    about: Least and most scratch space SoftmaxGrad can use.
    include: [softmax_grad.common, softmax_grad.support, softmax.sizer, check.min_within_max]
    archs:
      whole_tile: [DAV_3510, DAV_5102]
      row_by_row: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    inputs:
      reuse_source: bool = false  # makes no difference
    values:
      min_floats:
        by_arch:
          whole_tile: all_rows_floats
          row_by_row: row_floats
      max_floats: m * row_floats
    reproduces:
      - functions: {GetSoftMaxGradMinTmpSize: min_bytes, GetSoftMaxGradMaxTmpSize: max_bytes}
        parameters: [srcShape, dataTypeSize, isFront, isReuseSource]
    examples:
      - {arch: DAV_2201, given: {shape: [16, 256], dtype: float16}, expect: {max_bytes: 55296}}
      - {arch: DAV_3510, given: {shape: [8, 1024], dtype: float16}, expect: {max_bytes: 101376}}

  softmax_grad.tiling:
    about: How SoftmaxGrad splits its rows to fit a workspace.
    include: [softmax_grad.common, softmax_grad.support, softmax.workspace, softmax.tiler]
    values:
      split_rows: max(usual_split, fewest_rows)
    reproduces:
      - functions: [SoftMaxGradTilingFunc]
        parameters: [srcShape, dataTypeSize, localWorkSpaceSize, isFront = false]
    examples:
      - arch: DAV_2201
        given: {shape: [16, 1024], dtype: float16, workspace_bytes: 131072, front: true}
        expect: {splitM: 8, reduceK: 16, rangeM: 2, tailM: 0}
      - arch: DAV_3510
        given: {shape: [512, 64], dtype: float16, workspace_bytes: 32768}
        expect: {splitM: 16, reduceK: 16, rangeM: 32, tailM: 0}
