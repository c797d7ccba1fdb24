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

  softmax_grad.support:
    support:
      DAV_2002, DAV_2201, DAV_3002, DAV_3510: [float16, float32]
      DAV_1001: none

tables:
  softmax_grad.size:
    about: Least and most scratch space SoftmaxGrad can use.
    include: [softmax_grad.common, softmax_grad.support]
    archs:
      whole_tile: [DAV_3510, DAV_5102]
      row_by_row: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    inputs:
      reuse_source: bool = false  # makes no difference
    warn:
      - unless: min_bytes <= max_bytes
        message: the vendor's maximum ({max_bytes}) is below its minimum; allocate {min_bytes} bytes
    values:
      min_floats:
        by_arch:
          whole_tile: (1 if front else 2) * align_up(m, REPEAT_FLOATS)
          row_by_row: row_floats
    outputs:
      min_bytes: min_floats * FLOAT_BYTES
      max_bytes: m * row_floats * FLOAT_BYTES
    reproduces:
      - functions: {GetSoftMaxGradMinTmpSize: min_bytes, GetSoftMaxGradMaxTmpSize: max_bytes}
        parameters: {srcShape: shape, dataTypeSize: int, isFront: bool, isReuseSource: bool}
        inputs:
          shape: srcShape
          dtype: dtype_of_size(dataTypeSize)
          front: isFront
          reuse_source: isReuseSource
    examples:
      - arch: DAV_3510
        given: {shape: [3, 64], dtype: float32}
        expect: {min_bytes: 512, max_bytes: 1728}
      - arch: DAV_2201
        given: {shape: [192], dtype: float16}
        expect: {min_bytes: 2688}
      - arch: DAV_2201
        given: {shape: [32], dtype: float32, front: true}
        expect: {max_bytes: 416}
      - arch: DAV_3510
        given: {shape: [96, 0], dtype: float16}
        refused: true
      - arch: DAV_3510
        given: {shape: [32768, 131072], dtype: float32}
        refused: true
      - arch: DAV_3510
        given: {shape: [32768, 65536], dtype: float16, reuse_source: true}
        refused: true
      - arch: DAV_3510
        given: {shape: [16], dtype: float32}
        expect: {min_bytes: 512}
        warns: true
      - arch: DAV_2201
        given: {shape: [33], dtype: float32}
        expect: {max_bytes: 452}
        warns: true

  softmax_grad.tiling:
    about: How SoftmaxGrad splits its rows to fit a workspace.
    include: [softmax_grad.common, softmax.tiler, softmax_grad.support]
    values:
      split_rows: usual_split
    reproduces:
      - functions: [SoftMaxGradTilingFunc]
        parameters: {srcShape: shape, dataTypeSize: int, localWorkSpaceSize: int, isFront: bool = false}
        inputs:
          shape: srcShape
          dtype: dtype_of_size(dataTypeSize)
          workspace_bytes: localWorkSpaceSize
          front: isFront
    examples:
      - arch: DAV_2201
        given: {shape: [64], dtype: float16, workspace_bytes: 32768}
        expect: {srcM: 1, srcK: 64, srcSize: 64, outMaxM: 1, outMaxK: 16, outMaxSize: 16, splitM: 1, splitK: 64,
          splitSize: 64, reduceM: 1, reduceK: 16, reduceSize: 16, rangeM: 1, tailM: 0, tailSplitSize: 0,
          tailReduceSize: 0}
      - arch: DAV_2201
        given: {shape: [512, 64], dtype: float32, workspace_bytes: 89855}
        expect: {splitM: 128, splitSize: 8192, reduceSize: 1024, rangeM: 4, tailM: 0}
      - arch: DAV_3510
        given: {shape: [128], dtype: float32, workspace_bytes: 65536, front: true}
        expect: {splitM: 1, splitSize: 128, reduceSize: 8, tailM: 0}
      - arch: DAV_2201
        given: {shape: [2, 0], dtype: float16, workspace_bytes: 32768}
        refused: true
      - arch: DAV_3510
        given: {shape: [131072, 32768], dtype: float16, workspace_bytes: 0}
        refused: true
      - arch: DAV_3510
        given: {shape: [63], dtype: float32, workspace_bytes: 32768}
        expect: {splitM: 1, splitSize: 63, reduceSize: 8, tailM: 0}
        warns: true
      - arch: DAV_2201
        given: {shape: [9, 256], dtype: float16, workspace_bytes: 1312}
        expect: {srcM: 9, srcK: 256, srcSize: 2304, outMaxK: 16, splitM: 0}
        warns: true
      - arch: DAV_2201
        given: {shape: [2, 32, 16384], dtype: float32, workspace_bytes: 1969920}
        expect: {srcM: 64, srcK: 16384, srcSize: 1048576, outMaxK: 8, splitM: 0}
        warns: true
