# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  softmax_flash_v2.common:
    include: [softmax.rows]
    inputs:
      dtype: [float16, float32]
      stat_dtype: {type: [float16, float32], default: dtype, about: Element type of the per-row max and sum.}
      update: bool = false
      basic_block: bool = false
      compact_stats:
        type: bool
        default: false
        about: Whether max and sum hold one value a row, not a block. The vendor calls this isFlashOutputBrc.
    values:
      blocked: basic_block and block_aligned
      widened_floats: k if half else 0
      loose_row_floats: (2 if half else 1) * stat_lanes + widened_floats + REPEAT_FLOATS
      block_row_floats: stat_lanes + widened_floats + REPEAT_FLOATS
      padded_block_row_floats: block_row_floats + (REPEAT_FLOATS if k == 1024 else 0)

      all_rows_floats:
        - when: update
          then: update_floats
        - when: basic_block
          then: max(whole_tile_floats - 4 * m, m * (stat_lanes + k))
        - otherwise: max(whole_tile_floats, m * (stat_lanes + k))
      update_floats:
        - when: not half
          then: align_up(m, REPEAT_FLOATS) + m * 2 * stat_lanes
        - when: stat_dtype == float16
          then: 2 * align_up(m, REPEAT_FLOATS) + m * (2 * stat_lanes + k)
        - otherwise: 2 * align_up(m, REPEAT_FLOATS) + m * (3 * stat_lanes + k)

  softmax_flash_v2.support:
    include: [softmax.stat_width]
    support:
      DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510: [float16, float32]
      DAV_1001: none
    no_kernel: [DAV_1001]
    require:
      - that: not basic_block or block_aligned and k == shape[-1] and shortest_block_row <= k < BLOCK_ROW_LIMIT
        message: >-
          [{m}, {shape[-1]}] is no basic block, which has rows in steps of {TILE_ROWS} and a last axis from
          {shortest_block_row} to below {BLOCK_ROW_LIMIT} in steps of {REPEAT_FLOATS};
          turn basic_block off, or change the shape
        vendor: warns
      - that: not compact_stats or has_compact_stats
        message: >-
          the kernel has no compact_stats mode on this architecture;
          turn it off, and give max and sum a block a row
        vendor: warns
      - that: not (in_blocks and compact_stats) or least_rows * k < BASIC_BLOCK_LIMIT
        message: >-
          with compact_stats a basic block takes {least_rows} rows at once, and rows of {k} are too long for that;
          turn basic_block or compact_stats off
        vendor: warns
    values:
      BLOCK_ROW_LIMIT: 2048
      shortest_block_row: REPEAT_FLOATS * FLOAT_BYTES // sizeof(dtype)
      has_compact_stats:
        by_arch: {DAV_2002: false, DAV_3002: false,
                  DAV_1001: true, DAV_2201: true, DAV_3003: true, DAV_3113: true, DAV_3510: true, DAV_5102: true}
      # The basic-block kernel has no tail pass, and broadcasts the statistics of TILE_ROWS rows at a time.
      has_block_kernel:
        by_arch: {DAV_2002: true, DAV_2201: true,
                  DAV_1001: false, DAV_3002: false, DAV_3003: false, DAV_3113: false, DAV_3510: false, DAV_5102: false}
      in_blocks: blocked and has_block_kernel
      # The rows of the smallest pass. Compact statistics must start at a block in each one.
      least_rows:
        - when: not compact_stats
          then: TILE_ROWS if in_blocks else 1
        - when: in_blocks and m % block_lanes != 0
          then: m
        - otherwise: min(block_lanes, m)

  softmax_flash_v2.least_pass:
    require:
      - that: takes_all_rows or workspace_bytes >= least_bytes
        message: >-
          a workspace of {workspace_bytes} bytes does not hold the smallest pass that the kernel can take;
          give workspace_bytes {least_bytes} or more
        vendor: warns
    values:
      least_bytes: least_rows * max(row_floats, kernel_row_floats) * FLOAT_BYTES
      # Without a basic-block kernel an update takes the plain one, whose rows need more.
      kernel_row_floats: loose_row_floats if update and not in_blocks else row_floats

tables:
  softmax_flash_v2.size:
    about: Least and most scratch space SoftmaxFlashV2 can use.
    include: [softmax_flash_v2.common, softmax_flash_v2.support, softmax.sizer, check.min_within_max]
    archs:
      whole_tile: [DAV_3510, DAV_5102]
      row_by_row: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    warn:
      - unless: not in_blocks or least_rows <= max(broadcast_rows, TILE_ROWS)
        message: >-
          the vendor sizes passes of {broadcast_rows} rows, which do not divide the {m} rows of this basic block;
          allocate {m * padded_block_row_floats * FLOAT_BYTES} bytes for one pass
        vendor: warns
    values:
      min_floats:
        by_arch:
          whole_tile: all_rows_floats
          row_by_row:
            - when: in_blocks and not as_vendor
              then: least_rows * padded_block_row_floats
            # Unlike the maximum, this does not ask for whole tiles of rows.
            - when: basic_block and k % REPEAT_FLOATS == 0
              then: (broadcast_rows if compact_stats else TILE_ROWS) * padded_block_row_floats
            - otherwise: (broadcast_rows if compact_stats else 1) * loose_row_floats

      max_floats:
        by_arch:
          whole_tile:
            - when: not update
              then: max(whole_tile_floats, m * plain_row_floats)
            - when: m <= 2
              then: update_floats
            - when: blocked
              then: m * block_row_floats
            - otherwise: m * loose_row_floats
          row_by_row:
            - when: blocked
              then: halve_to_limit(m) * padded_block_row_floats
            - otherwise: m * loose_row_floats

      broadcast_rows: min(block_lanes, m)
    reproduces:
      - functions: {GetSoftMaxFlashV2MinTmpSize: min_bytes, GetSoftMaxFlashV2MaxTmpSize: max_bytes}
        parameters: [srcShape, dataTypeSize1, dataTypeSize2, isUpdate, isBasicBlock = false, isFlashOutputBrc = false]
    examples:
      - {arch: DAV_2201, given: {shape: [16, 1024], dtype: float32}, expect: {min_bytes: 288}}
      - {arch: DAV_3510, given: {shape: [32, 128], dtype: float16}, expect: {min_bytes: 18560}}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [16, 2048], dtype: float32, basic_block: true}
        expect: {max_bytes: 135680}
        warns: is no basic block

  softmax_flash_v2.tiling:
    about: How SoftmaxFlashV2 splits its rows to fit a workspace.
    include: [softmax_flash_v2.common, softmax_flash_v2.support, softmax.workspace, softmax_flash_v2.least_pass,
      softmax.tiler]
    warn:
      - unless: not compact_stats or one_pass or split_rows % block_lanes == 0
        message: >-
          compact_stats needs passes of a multiple of {block_lanes} rows, and splitM is {split_rows};
          give workspace_bytes {min(block_lanes, m) * loose_row_floats * FLOAT_BYTES} or more, without basic_block
        vendor: warns
      - unless: not loses_rows
        message: >-
          the basic-block kernel takes rows {least_rows} at a time and has no tail pass, so the vendor's passes of
          {host_rows} get some of the {m} rows wrong; use a multiple of {least_rows} that divides them
        vendor: warns
      - unless: not overruns
        message: >-
          this architecture has no basic-block kernel, and the plain one takes
          {host_rows * kernel_row_floats * FLOAT_BYTES} bytes for the vendor's pass; turn basic_block off
        vendor: warns
    ensure:
      - that: as_vendor or not in_blocks or tailM == 0 and splitM % TILE_ROWS == 0 and splitSize < BASIC_BLOCK_LIMIT
        message: the basic-block kernel cannot take the {m} rows in passes of {splitM}
      - that: as_vendor or takes_all_rows or not compact_stats or one_pass or splitM % block_lanes == 0
        message: after a pass of {splitM} rows the compact statistics do not start at a block
    values:
      one_pass: passes <= 1 and tail_rows == 0
      row_floats: padded_block_row_floats if blocked else loose_row_floats
      wanted_rows: fit_basic_block(rows_that_fit) if blocked else rows_that_fit
      # Rounds after the basic-block fit, and so can undo it; usual_split rounds before it.
      host_rows: round_to_tiles(wanted_rows, block_lanes if compact_stats else TILE_ROWS)
      loses_rows: in_blocks and host_rows > 0 and (host_rows % least_rows != 0 or m % host_rows != 0)
      overruns: blocked and not takes_all_rows and host_rows * kernel_row_floats * FLOAT_BYTES > workspace_bytes

      most_block_rows: min(rows_that_fit, (BASIC_BLOCK_LIMIT - 1) // k)
      split_rows:
        - when: loses_rows and not as_vendor
          then: least_rows * largest_divisor(m // least_rows, most_block_rows // least_rows)
        - when: overruns and not as_vendor
          then: round_to_tiles(workspace_bytes // FLOAT_BYTES // kernel_row_floats, TILE_ROWS)
        - otherwise: host_rows
    reproduces:
      - functions: [SoftMaxFlashV2TilingFunc]
        parameters:
          - srcShape
          - dataTypeSize1
          - dataTypeSize2
          - localWorkSpaceSize
          - isUpdate
          - isBasicBlock = false
          - isFlashOutputBrc = false
    examples:
      - arch: DAV_2201
        given: {shape: [64, 1024], dtype: float16, workspace_bytes: 131072, compact_stats: true}
        expect: {splitM: 16, reduceK: 16, rangeM: 4, tailM: 0}
      - arch: DAV_3510
        given: {shape: [8, 1024], dtype: float32, workspace_bytes: 65536, update: true}
        expect: {splitM: 8, reduceK: 8, rangeM: 1, tailM: 0}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [8, 2048], dtype: float16, stat_dtype: float32, workspace_bytes: 32768, update: true,
                compact_stats: true}
        expect: {splitM: 3, reduceK: 8, rangeM: 2, tailM: 2}
        warns: compact_stats needs passes
