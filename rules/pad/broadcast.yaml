# yaml-language-server: $schema=../../schemas/rules.schema.json
# Broadcast has three cases: a plain copy or fill, [1, columns] repeated downwards, and [rows, 1] stretched across.
tables:
  broadcast.size:
    about: Least and most scratch space Broadcast can use.
    include: [check.min_within_max]
    archs:
      by_blocks: [DAV_2201]
      by_transposing: [DAV_2002]
      copy_or_fill_only: [DAV_1001, DAV_3002, DAV_3003, DAV_3113]
      many_axes: [DAV_3510, DAV_5102]
    no_kernel: [DAV_1001, DAV_3002]
    support:
      DAV_3510: [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32,
        float64, hifloat8, float8_e5m2, float8_e4m3fn, float8_e8m0]
      DAV_2002, DAV_2201, DAV_3003, DAV_3113: [int8, uint8, float16, float32]
      DAV_1001, DAV_3002: none
    inputs:
      shape: shape
      output_shape: shape
      dtype: dtype
      reuse_source: bool = false  # makes no difference
    require:
      - that: len(shape) > 0 and prod(shape) > 0
        message: the shape {shape} holds no elements; give one axis or more, each of length 1 or more
      - that: len(shape) == len(output_shape)
        message: the shapes {shape} and {output_shape} differ in rank; put axes of 1 in front of the shorter
      - that: len(shape) <= 2 or not sizes_every_case
        message: this architecture broadcasts only 1-D and 2-D shapes, not {shape}; merge axes
      - that: first_mismatch == len(shape)
        message: >-
          axis {first_mismatch} of {shape} cannot broadcast to {output_shape};
          make it 1 or {output_shape[first_mismatch]}
      - that: copy_or_fill or sizes_every_case
        message: >-
          on this architecture the vendor gives a size only for a single element or for equal shapes,
          and leaves it unwritten for {shape} to {output_shape}; only DAV_2002 and DAV_2201 have a formula
      - that: not repeats_row or columns % block_lanes == 0
        message: >-
          the last axis ({columns}) does not fill whole {arch.block_bytes}-byte blocks;
          pad it to {align_up(columns, block_lanes)}
      - that: not transposes or copy_or_fill or repeats_row or rows % block_lanes == 0
        message: >-
          the first axis ({rows}) does not fill whole {arch.block_bytes}-byte blocks;
          pad it to {align_up(rows, block_lanes)}
      - that: len(shape) <= most_axes
        message: this architecture's kernel takes at most {most_axes} axes, not {len(shape)}; merge axes
        vendor: warns
      - that: prod(output_shape) > 0
        message: the output {output_shape} holds no elements; give each axis a length of 1 or more
        vendor: warns
      - that: sizeof(dtype) <= 4 or not sizes_every_case
        message: this architecture's kernel takes elements of up to 4 bytes, not {dtype}; cast the input
        vendor: warns
    values:
      BLOCK_BYTES: arch.block_bytes
      BLOCKS_PER_REPEAT: arch.repeat_bytes // arch.block_bytes
      sizes_every_case: {by_arch: {by_blocks: true, by_transposing: true, copy_or_fill_only: false, many_axes: false}}
      most_axes: {by_arch: {by_blocks: 2, by_transposing: 2, copy_or_fill_only: 2, many_axes: 9}}
      transposes: {by_arch: {by_blocks: false, by_transposing: true, copy_or_fill_only: false, many_axes: false}}

      first_mismatch:
        first_of: count_up(0, len(shape))
        where: shape[candidate] not in (1, output_shape[candidate])
        otherwise: len(shape)
      copy_or_fill: prod(shape) in (1, prod(output_shape))
      repeats_row: not copy_or_fill and shape[1] != 1
      rows: output_shape[0]
      columns: output_shape[1]

      # One-byte elements are broadcast as float16, in copies of both the input and the output.
      widens: sizeof(dtype) == 1
      element_bytes: sizeof(float16) if widens else sizeof(dtype)
      block_lanes: BLOCK_BYTES // element_bytes
      in_blocks(elements): align_up(elements * element_bytes, BLOCK_BYTES)
      cast_bytes: in_blocks(prod(shape)) + in_blocks(prod(output_shape)) if widens else 0

      # by_blocks spreads each row's value over a block, and builds rows that end within a block in a padded copy.
      padded_row_bytes: 0 if columns % block_lanes == 0 else in_blocks(columns)
      all_rows_bytes:
        - when: copy_or_fill and not widens
          then: 0
        - when: copy_or_fill or repeats_row
          then: cast_bytes + BLOCK_BYTES
        - when: transposes
          then: cast_bytes + BLOCK_BYTES + rows * columns * element_bytes
        - otherwise: cast_bytes + align_up(rows, BLOCKS_PER_REPEAT) * BLOCK_BYTES + rows * padded_row_bytes
    outputs:
      min_bytes:
        - when: copy_or_fill or repeats_row
          then: all_rows_bytes
        - when: transposes
          then: cast_bytes + BLOCK_BYTES + ceil_div(columns, BLOCKS_PER_REPEAT) * BLOCK_BYTES
        - otherwise: cast_bytes + block_lanes * (BLOCK_BYTES + padded_row_bytes)
      max_bytes: all_rows_bytes if as_vendor else max(all_rows_bytes, min_bytes)
    reproduces:
      - functions: [GetBroadCastMaxMinTmpSize]
        parameters: [srcShape, dstShape: shape, typeSize, isReuseSource]
        inputs:
          output_shape: dstShape
        returns: [maxValue, minValue]
    examples:
      - arch: DAV_2201
        given: {shape: [1, 384], dtype: float32, output_shape: [8, 384]}
        expect: {min_bytes: 32, max_bytes: 32}
      - arch: DAV_2002
        given: {shape: [1, 1280], dtype: int8, output_shape: [48, 1280]}
        expect: {min_bytes: 125472, max_bytes: 125472}
      - arch: DAV_2201
        as_vendor: true
        given: {shape: [8, 1], dtype: float16, output_shape: [8, 896]}
        expect: {min_bytes: 512, max_bytes: 256}
        warns: is below its minimum
      # Derived: the maximum is raised to the minimum, 16 blocks.
      - arch: DAV_2201
        given: {shape: [8, 1], dtype: float16, output_shape: [8, 896]}
        expect: {min_bytes: 512, max_bytes: 512}
