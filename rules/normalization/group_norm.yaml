# yaml-language-server: $schema=../../schemas/rules.schema.json
# Each sample's channels fall into groups. A row here is one group of one sample: its channels' padded H x W planes.
parts:
  group_norm.groups:
    include: [norm.not_empty, norm.mean_variance]
    archs:
      registers: [DAV_3510, DAV_5102]
      passes: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    inputs:
      shape: {type: shape, about: "[N, C, H, W]"}
      dtype: [float16, float32]
      groups: int
      reuse_source: bool = false
    require:
      - that: len(shape) == 4
        message: the shape must be [N, C, H, W], not {shape}; merge axes, or append 1s
      - that: groups > 0
        message: groups is 0; give a number that divides the {channels} channels
      - that: channels % groups == 0
        message: the {channels} channels do not split into {groups} equal groups; give a number that divides them
        vendor: warns
    values:
      channels: shape[1]
      plane: shape[2] * shape[3]
      plane_floats: align_up(plane, BLOCK_BYTES // sizeof(dtype))
      group_channels: channels // groups
      rows: shape[0] * groups
      row_floats: group_channels * plane_floats
      input_floats: shape[0] * channels * plane_floats

      # With float16, gamma and beta are widened in a work copy, which must therefore hold one value a channel.
      least_rows: ceil_div(channels, row_floats) if dtype == float16 else 1
      least_bytes: (statistics_floats + copies * least_rows * row_floats) * FLOAT_BYTES

  # A small shape sums a whole pass in one instruction, with the widest mask that divides a row.
  group_norm.small_shapes:
    values:
      MOST_REPEATS: 255
      MOST_SMALL_SHAPE_REPEATS: 8  # to a row
      TILE_ROWS: 8

      row_blocks: row_floats // BLOCK_FLOATS
      row_repeats: row_blocks // largest_divisor(row_blocks, REPEAT_FLOATS // BLOCK_FLOATS)
      is_small: plane_floats <= REPEAT_FLOATS and row_repeats <= MOST_SMALL_SHAPE_REPEATS
      small_shape_rows: align_down(MOST_REPEATS // row_repeats, TILE_ROWS)
      has_tiling: not is_small or least_rows <= small_shape_rows

  group_norm.support:
    include: [norm.kernels]
    support:
      DAV_2201, DAV_3510: [float16, float32]
      DAV_1001, DAV_2002, DAV_3002: none

tables:
  group_norm.size:
    about: Least and most scratch space GroupNorm can use.
    include: [group_norm.groups, group_norm.small_shapes, group_norm.support, norm.float32_reuse]
    require:
      - that: groups > channels or has_tiling
        message: >-
          no workspace gives a tiling: a pass holds at most {small_shape_rows * row_floats} values,
          and float16 needs one for each of the {channels} channels; use float32, or fewer groups
        vendor: warns
    ensure:
      - that: groups > channels or min_bytes >= least_bytes
        message: there is no tiling for a workspace of min_bytes ({min_bytes}); give it {least_bytes} or more
        vendor: warns
      - that: min_bytes <= max_bytes
        message: max_bytes ({max_bytes}) is below min_bytes ({min_bytes})
    values:
      host_bytes: scratch_bytes(row_floats)
    outputs:
      min_bytes: host_bytes if as_vendor else max(host_bytes, least_bytes)
      max_bytes: scratch_bytes(input_floats)
    reproduces:
      - functions: [GetGroupNormMaxMinTmpSize]
        parameters: [srcShape, typeSize, isReuseSource, groupNum]
        returns: [maxValue, minValue]
    examples:
      - arch: DAV_2201
        given: {shape: [1, 4, 8, 32], dtype: float16, groups: 2}
        expect: {min_bytes: 6208, max_bytes: 12352}
      - arch: DAV_3510
        given: {shape: [17, 32, 1, 8], dtype: float32, groups: 8}
        expect: {min_bytes: 1472, max_bytes: 53312}
      - arch: DAV_3003
        as_vendor: true
        given: {shape: [26, 160, 5, 7], dtype: float16, groups: 161}
        expect: {min_bytes: 33536, max_bytes: 2429696}
        warns: equal groups

  group_norm.tiling:
    about: How GroupNorm splits its groups to fit a workspace.
    include: [group_norm.groups, group_norm.small_shapes, norm.workspace, group_norm.support, norm.float32_reuse]
    require:
      - that: groups <= channels
        message: there are more groups ({groups}) than channels; give a number that divides {channels}
      - that: has_tiling
        message: >-
          no workspace gives a tiling: a pass holds at most {small_shape_rows * row_floats} values,
          and float16 needs one for each of the {channels} channels; use float32, or fewer groups
      - that: workspace_bytes >= register_bytes
        message: >-
          whatever the tiling is, this architecture's kernel keeps two groups and the statistics of all {rows};
          give workspace_bytes {max(register_bytes, least_bytes)} or more
        vendor: warns
      - that: workspace_bytes >= least_bytes
        message: a workspace of {workspace_bytes} bytes holds no pass; give workspace_bytes {least_bytes} or more
    ensure:
      - that: as_vendor or 1 <= bsCurLength and loopRound * bsCurLength + meanVarTailSize == rows
        message: '{loopRound} passes of {bsCurLength} and a tail of {meanVarTailSize} do not cover the {rows} groups'
      - that: (firstTmpStartPos + copies * oneTmpSize) * FLOAT_BYTES <= workspace_bytes
        message: a pass of {bsCurLength} groups does not fit the workspace
    values:
      register_bytes:
        by_arch:
          registers: 2 * (row_floats + mean_floats) * FLOAT_BYTES
          passes: 0

      usable_floats: align_down(workspace_floats, BLOCK_FLOATS)
      most_rows:
        - when: smallShape
          then: min(rows_that_fit(usable_floats, row_floats), small_shape_rows)
        - otherwise: rows_that_fit(usable_floats, row_floats)

      # Counted in floats, since the input is not whole rows where the groups do not divide the channels.
      pass_floats: min(most_rows * row_floats, input_floats)
      tail_floats: input_floats % pass_floats
    struct: GroupNormTiling
    outputs:
      n: shape[0]
      c: channels
      hw: plane
      g: groups
      d: group_channels
      hwAlignSize: plane_floats
      dhwAlignSize: row_floats
      inputXSize: input_floats
      meanVarSize: rows
      numberOfTmpBuf: copies
      meanTmpTensorPos: 0
      meanTmpTensorSize: mean_floats
      varianceTmpTensorPos: mean_floats
      varianceTmpTensorSize: mean_floats
      tmpBufSize: usable_floats
      oneTmpSize: pass_floats
      firstTmpStartPos: statistics_floats
      secondTmpStartPos: statistics_floats + pass_floats
      thirdTmpStartPos: statistics_floats + 2 * pass_floats
      loopRound: input_floats // pass_floats
      inputRoundSize: pass_floats
      inputTailSize: tail_floats
      inputTailPos: input_floats - tail_floats
      meanVarRoundSize: pass_floats // row_floats
      meanVarTailSize: tail_floats // row_floats
      meanVarTailPos: rows - meanVarTailSize
      bshCurLength: pass_floats
      bsCurLength: rows if most_rows * row_floats > input_floats else most_rows
      float32 factor: float32_div(1, group_channels * plane)
      smallShape: is_small
    reproduces:
      - functions: [GetGroupNormNDTilingInfo]
        parameters: [srcShape, stackBufferSize, typeSize, isReuseSource, groupNum]
    examples:
      - arch: DAV_3510
        given: {shape: [8, 21, 2, 32], dtype: float16, groups: 3, workspace_bytes: 129216}
        expect: {bsCurLength: 24, loopRound: 1, meanVarTailSize: 0, smallShape: true}
      - arch: DAV_2201
        given: {shape: [8, 128, 1, 8], dtype: float32, groups: 32, workspace_bytes: 100256}
        expect: {bsCurLength: 248, loopRound: 1, meanVarTailSize: 8, smallShape: true}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [9, 128, 8, 2], dtype: float16, groups: 129, reuse_source: true, workspace_bytes: 16096}
        refused: more groups
