# yaml-language-server: $schema=../../schemas/rules.schema.json
# The axes before dim make the rows, and half of the rest the columns. The cores share out tiles of rows and columns.
# In the functions, `room` is the elements that a tile may hold and `w` is its width.
structs:
  # Other operators share the struct, and set the fields from activateLeft on.
  SwiGluTilingData:
    fields:
      - uint32 is32BAligned
      - uint32 isDoubleBuffer
      - uint64 rowLen
      - uint64 colLen
      - uint32 baseRowLen
      - uint32 baseColLen
      - uint32 activateLeft
      - uint32 biasIsEmpty
      - uint32 quantScaleIsEmpty
      - uint32 activateScaleIsEmpty
      - uint64 swiColLen
      - uint64 perRowLen
      - uint64 modRowLen
      - uint32 usedCoreNum

tables:
  op.swi_glu:
    about: The whole host tiling of the SwiGlu operator.
    include: [op.buffers_within_ub]
    archs:
      aligned_only: [DAV_2002]
      any_width: [DAV_2201]
      also_empty: [DAV_3510]
    # The operator is also built for DAV_3003 and DAV_3113, but no tiling was recorded there.
    unsupported: [DAV_1001, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    inputs:
      shape: shape
      dtype:
        by_arch:
          aligned_only: [float16, float32]
          any_width: [float16, bfloat16, float32]
          also_empty: [float16, bfloat16, float32]
      dim: {type: signed int, default: -1, about: The axis that is cut in two.}
    context:
      shape: input[0].origin_shape
      dtype: input[0].dtype
      dim: attr[0].int
      workspace_bytes: whole
    require:
      - that: -len(shape) <= dim < len(shape)
        message: the shape {shape} has no axis {dim}; give a dim from {-len(shape)} to {len(shape) - 1}
      - that: shape[dim] % 2 == 0
        message: axis {dim} of {shape} cannot be cut in two; give it an even length
      - that: prod(max(n, 1) for n in shape) <= INT64_MAX
        message: the vendor counts elements in an int64, and {shape} overflows it; use a smaller shape
      - that: cols % col_step == 0
        message: half a row must be a multiple of {col_step} here, not {cols}; pad it to {align_up(cols, col_step)}
      - that: takes_empty or 0 not in shape or is_too_wide(double_room)
        message: the shape {shape} holds no elements; give each axis a length of 1 or more
      - that: takes_empty or rows > 0
        message: block_dim is 0, as the shape {shape} has no rows; do not launch the kernel
        vendor: warns
    # The kernel deals the tiles out in turn, so any tile and any number of cores cover the input.
    ensure:
      - that: as_vendor or 1 <= block_dim <= chip.vector_cores
        message: block_dim is {block_dim}, and the chip has {chip.vector_cores} vector cores
      - that: 0 in shape or 1 <= tile_rows <= min(rows, MOST_COPY_ROWS) and 1 <= tile_cols <= min(cols, longest_copy)
        message: one copy cannot take a tile of [{tile_rows}, {tile_cols}] from [{rows}, {cols}]
      - that: 0 in shape or tile_rows == 1 or (cols - 1) % tile_cols + 1 >= narrowest_copy
        message: the gap between the rows of a tile of [{tile_rows}, {tile_cols}] is too long for one copy
        vendor: warns
    values:
      INT64_MAX: 9223372036854775807
      FLOAT_BYTES: 4
      CACHE_LINE_BYTES: 512
      # What one strided copy can do: its rows, and a row's length or gap in blocks, or in bytes if it is unaligned.
      MOST_COPY_ROWS: 4095
      MOST_COPY_UNITS: 65535

      takes_empty: also_empty
      col_step: 64 // sizeof(dtype) if aligned_only else 1
      rows: prod(shape[:dim])
      cols: prod(shape[dim:]) // 2
      block_elements: arch.block_bytes // sizeof(dtype)
      line_elements: CACHE_LINE_BYTES // sizeof(dtype)
      aligned: cols % block_elements == 0

      # Three queues with this many copies, and one float32 buffer, or two to widen narrower data.
      element_bytes(copies): 3 * copies * sizeof(dtype) + (1 if dtype == float32 else 2) * FLOAT_BYTES
      double_room: align_down(chip.usable_ub_bytes // element_bytes(2), block_elements)
      single_room: align_down(chip.usable_ub_bytes // element_bytes(1), block_elements)

      longest_copy: MOST_COPY_UNITS if aligned else MOST_COPY_UNITS // sizeof(dtype)
      cut_to_lines(w): align_down(w, line_elements) if line_elements < w < cols else w
      widest(room): cut_to_lines(min(cols, room, longest_copy))
      # A narrower copy leaves too long a gap from row to row, and so can take only one row.
      narrowest_copy: 2 * cols - (MOST_COPY_UNITS * block_elements if aligned else MOST_COPY_UNITS // sizeof(dtype))
      is_too_wide(room): widest(room) < narrowest_copy

      most_rows: min(max(rows, 1), MOST_COPY_ROWS)
      height(room, w): min(room // align_up(min(w, cols), block_elements), most_rows)
      tiles(room, w): ceil_div(rows, height(room, w)) * ceil_div(cols, w)
      # Widths go down by cache lines. One that passes the end of a row stands for the whole row.
      best_width(room):
        - when: is_too_wide(room)
          then: widest(room)
        - otherwise:
            best_of: count_down(align_up(widest(room), line_elements), line_elements)
            where: cols % min(candidate, cols) >= narrowest_copy or height(room, candidate) == 1
            # The most cores, then the fewest tiles, the largest tile, and the most tiles that are full.
            maximize:
              - min(tiles(room, candidate), chip.vector_cores)
              - -tiles(room, candidate)
              - height(room, candidate) * min(candidate, cols)
              - rows // height(room, candidate) * max(cols // candidate, 1)
            until: height(room, candidate) == most_rows
      double_width: min(best_width(double_room), cols)
      single_width: min(best_width(single_room), cols)
      allocated_bytes(h, w, copies): h * align_up(w, block_elements) * element_bytes(copies)
    outputs:
      # The vendor's number for the dtype.
      tiling_key: 0 if dtype == float32 else 1 if dtype == float16 else 27
      workspace_bytes: 16 * 1024 * 1024  # also where the library needs less
    templates:
      empty:
        about: There is no work, and the vendor leaves the whole struct unset.
        when: takes_empty and 0 in shape
        values: {tile_cols: 0, tile_rows: 0, kernel_bytes: 0}
        outputs: {tiling_key: 100, block_dim: chip.vector_cores, workspace_bytes: 0}
        struct: SwiGluTilingData
        data: {rowLen: 0}

      single_buffers:
        about: One large tile on every core, in place of two small ones.
        when: >-
          ceil_div(tiles(double_room, double_width), chip.vector_cores) == 2
          and tiles(single_room, single_width) == chip.vector_cores
        warn:
          - unless: false
            message: >-
              the vendor reads this tile from a variable that has left scope, so another build may answer differently;
              compare it with your toolkit's tiling
            vendor: warns
        values:
          buffers: 1
          tile_cols: single_width
          tile_rows: height(single_room, single_width)
          kernel_bytes: allocated_bytes(tile_rows, tile_cols, buffers)
        outputs: {block_dim: chip.vector_cores}

      double_buffers:
        values:
          buffers: 2
          tile_cols: double_width
          tile_rows: height(double_room, double_width)
          kernel_bytes: allocated_bytes(tile_rows, tile_cols, buffers)
        outputs:
          block_dim: min(tiles(double_room, double_width), chip.vector_cores)

    struct: SwiGluTilingData
    data:
      is32BAligned: 1 if aligned else 0
      isDoubleBuffer: 1 if buffers == 2 else 0
      rowLen: rows
      colLen: cols
      baseRowLen: tile_rows
      baseColLen: tile_cols
    examples:
      - arch: Ascend910B1
        given: {shape: [384, 9728], dtype: float16}
        expect: {tiling_key: 1, block_dim: 48, workspace_bytes: 16777216,
          data: {is32BAligned: 1, isDoubleBuffer: 1, rowLen: 384, colLen: 4864, baseRowLen: 2, baseColLen: 4864}}
      - arch: Ascend950PR_9599
        given: {shape: [591, 2816], dtype: float32}
        expect: {tiling_key: 0, block_dim: 72, data: {baseRowLen: 70, baseColLen: 128}}
