# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  cumsum.size:
    about: Least and most scratch space CumSum can use.
    include: [support.floats, check.warn_if_empty, check.min_within_max]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    no_kernel: [DAV_1001, DAV_3002]
    inputs:
      shape: shape
      dtype: [float16, float32]
      last_axis: {type: bool, default: true, about: "Sum along each row; otherwise down each column."}
      reuse_source: bool = false  # makes no difference
    require:
      - that: len(shape) == 2
        message: the shape must be 2-D, not {shape}; merge axes, or give a vector of N as [1, N]
      - that: columns > 0 and columns % block_lanes == 0
        message: >-
          the last axis ({columns}) does not fill one or more whole {arch.block_bytes}-byte blocks;
          pad it to {align_up(max(columns, 1), block_lanes)}
    values:
      BLOCK_BYTES: arch.block_bytes
      TRANSPOSE_ROWS: 16
      rows: shape[0]
      columns: shape[1]
      half: dtype == float16
      block_lanes: BLOCK_BYTES // sizeof(dtype)

      # Down the columns, float16 is summed in a float32 copy, and float32 in place.
      widened_bytes: rows * columns * sizeof(float32) if half else 0
      # Along the rows, the kernel transposes there and back. float16 takes a third copy for the cast.
      transposed_row_bytes: (3 if half else 2) * columns * sizeof(dtype)
    outputs:
      min_bytes: TRANSPOSE_ROWS * transposed_row_bytes if last_axis else widened_bytes
      max_bytes: align_up(rows, TRANSPOSE_ROWS) * transposed_row_bytes if last_axis else widened_bytes
    reproduces:
      - functions: [GetCumSumMaxMinTmpSize]
        parameters: [srcShape, typeSize, isLastAxis: bool, isReuseSource]
        inputs:
          last_axis: isLastAxis
        returns: [maxValue, minValue]
    examples:
      - {arch: DAV_2002, given: {shape: [256, 32], dtype: float16}, expect: {min_bytes: 3072, max_bytes: 49152}}
      - arch: DAV_2201
        given: {shape: [2, 3584], dtype: float32, last_axis: false}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [32, 383], dtype: float32, last_axis: false, reuse_source: true}
        refused: does not fill one or more whole 32-byte blocks
