# yaml-language-server: $schema=../../schemas/rules.schema.json
# The vendor's shared tiling for an operator that broadcasts its inputs. add.yaml shows how to include it.
# It covers up to three contiguous inputs, each broadcast as it is read, one output, and no scalar parameters.
parts:
  # Reduces the shapes to the fewest axes that broadcast the same way: `input_dims` and `dims`, the output's.
  op.merged_axes:
    needs:
      shapes: the shapes of the inputs, as in (x_shape, y_shape); a shorter one gets leading 1s
    values:
      MOST_AXES: 8
      INT64_MAX: 9223372036854775807

      rank: max(len(s) for s in shapes)
      padded_shapes: ((1 for i in count_up(len(s), rank)) + s for s in shapes)
      output_shape: (max(s[i] for s in padded_shapes) for i in count_up(0, rank))
      broadcasts(s): all(s[i] in (1, output_shape[i]) for i in count_up(0, rank))
      misfits: (i for i in count_up(0, len(shapes)) if not broadcasts(padded_shapes[i]))

      # Axes of length 1 vanish. Neighbours merge unless some input is broadcast along just one of the two.
      long_axes: (i for i in count_up(0, rank) if output_shape[i] > 1)
      differ(i, j): any((s[i] == 1) != (s[j] == 1) for s in padded_shapes)
      cuts: (long_axes[i] for i in count_up(1, len(long_axes)) if differ(long_axes[i - 1], long_axes[i]))
      # These are not under `require`, so that an operator's own template may take what this tiling refuses.
      edges:
        - when: any(0 in s for s in shapes)
          then:
            refuse: an input holds no elements; give each axis a length of 1 or more
        - when: len(misfits) > 0
          then:
            refuse: >-
              the shape {shapes[misfits[0]]} does not broadcast to {output_shape};
              give each axis that length, or 1
        - when: prod(output_shape) > INT64_MAX
          then:
            refuse: the vendor counts elements in an int64, and {output_shape} overflows it; use smaller shapes
        - when: len(cuts) >= MOST_AXES
          then:
            refuse: >-
              {len(cuts) + 1} axes remain once neighbours that broadcast alike are merged, and the limit is {MOST_AXES};
              expand an input beforehand
        - otherwise: (0,) + cuts + (rank,)
      merged(s): (prod(s[edges[i]:edges[i + 1]]) for i in count_up(0, len(edges) - 1))
      dims: merged(output_shape)
      input_dims: (merged(s) for s in padded_shapes)

  op.broadcast:
    include: [op.merged_axes]
    needs:
      input_dtype: a function, as in `input_dtype(i)`, that gives the dtype of each input, counted from 0
      buffers: how many tiles the kernel keeps in UB at once, with both halves of a double buffer counted
      ub_broadcast_buffers: the same, when it broadcasts in UB and not while loading
      widest_bytes: the size of the widest element that the kernel holds, also between casts
      narrowest_bytes: the size of the narrowest
    values:
      LONG_ROW_BYTES: 4096
      input_count: len(shapes)

      # Broadcasting in UB pays for long rows, and for rows of narrow elements that fill whole blocks.
      broadcast_inputs: (i for i in count_up(0, input_count) if 1 in input_dims[i])
      has_long_rows: any(input_dims[i][-1] * sizeof(input_dtype(i)) >= LONG_ROW_BYTES for i in broadcast_inputs)
      fills_blocks(type): >-
        type in (int8, uint8, int16, uint16, float16, bfloat16) and dims[-1] % (arch.block_bytes // sizeof(type)) == 0
      broadcasts_in_ub: has_long_rows or fills_blocks(input_dtype(broadcast_inputs[0]))
    outputs:
      workspace_bytes: arch.system_workspace_bytes
    templates:
      one_axis:
        about: Each input has the output's shape, or is a single element.
        # More inputs take another struct, which is not stated here.
        when: len(dims) == 1 and input_count <= 3 and largest_tile > 0
        ensure:
          - that: (block_dim - 1) * core_tiles * tile < length <= block_dim * core_tiles * tile
            message: "{block_dim} cores with {core_tiles} tiles of {tile} do not cover the {length} elements exactly"
          - that: 1 <= block_dim <= chip.vector_cores
            message: block_dim is {block_dim}, and the chip has {chip.vector_cores} vector cores
          - that: buffers * align_up(tile * widest_bytes, arch.block_bytes) <= chip.usable_ub_bytes
            message: "{buffers} buffers of {tile} elements do not fit UB"
        values:
          CACHE_LINE_BYTES: 512

          length: dims[0]
          smallest_tile: CACHE_LINE_BYTES // narrowest_bytes
          largest_tile: align_down(chip.usable_ub_bytes // buffers, CACHE_LINE_BYTES) // widest_bytes
          even_share: length // chip.vector_cores
          tile:
            - when: even_share < smallest_tile
              then: smallest_tile
            - when: even_share < largest_tile
              then: align_down(even_share, CACHE_LINE_BYTES // widest_bytes)
            - otherwise: largest_tile
          tiles: ceil_div(length, tile)
          # A core takes at least two tiles, so that double buffering has something to overlap.
          core_tiles: max(ceil_div(tiles, chip.vector_cores), 2)
        outputs:
          tiling_key: 8
          block_dim: ceil_div(tiles, core_tiles)
        struct: BroadcastOneDimTilingDataAdvance
        data:
          int64 dimLen: length
          int32 tileNum: tile
          int16 blockNum: block_dim
          int16 scalarFlag: sum(pow2(i) for i in broadcast_inputs)

      # A tile is `slices` steps along the split axis, with every later axis whole.
      many_axes:
        about: Some input is broadcast along only some axes.
        when: len(dims) > 1 and capacity > 0
        ensure:
          - that: 1 <= last_slices <= slices
            message: "{pieces} pieces of {slices} leave {last_slices} of an axis of {dims[split_axis]} for the last"
          - that: 1 <= last_core_tiles <= core_tiles
            message: "{block_dim} cores with {core_tiles} each leave {last_core_tiles} of {tiles} tiles for the last"
          - that: 1 <= block_dim <= chip.vector_cores
            message: block_dim is {block_dim}, and the chip has {chip.vector_cores} vector cores
          - that: slices * prod(dims[split_axis + 1:]) <= capacity
            message: a tile of {slices} slices does not fit a buffer of {capacity} elements
          - that: live_buffers * align_up(capacity * widest_bytes, arch.block_bytes) <= chip.usable_ub_bytes
            message: "{live_buffers} buffers of {capacity} elements do not fit UB"
        values:
          MOST_LOADED_AXES: 5
          MOST_UNROLLED_AXES: 4

          live_buffers: ub_broadcast_buffers if broadcasts_in_ub else buffers
          repeat_elements: arch.repeat_bytes // narrowest_bytes
          capacity: align_down(chip.usable_ub_bytes // (live_buffers * widest_bytes), repeat_elements)
          split_axis:
            first_of: count_up(0, len(dims))
            where: prod(dims[candidate + 1:]) <= capacity
          tile_axes: len(dims) - split_axis
          # This may pass the length of the axis. The only tile is then the tail.
          slices: capacity // prod(dims[split_axis + 1:])
          pieces: ceil_div(dims[split_axis], slices)
          last_slices: dims[split_axis] - (pieces - 1) * slices
          tiles: prod(dims[:split_axis]) * pieces
          core_tiles: ceil_div(tiles, chip.vector_cores)
          last_core_tiles: tiles - (block_dim - 1) * core_tiles
          strides(s): (0 if s[i] == 1 else prod(s[i + 1:]) for i in count_up(0, len(s)))
        outputs:
          tiling_key:
            - when: broadcasts_in_ub and tile_axes <= MOST_UNROLLED_AXES
              then: 1 + tile_axes
            - when: broadcasts_in_ub
              then: 6
            - when: tile_axes <= MOST_LOADED_AXES
              then: 0
            - otherwise: 1
          block_dim: ceil_div(tiles, core_tiles)
        struct: BroadcastBaseTilingData
        data:
          int32 scheMode: 0
          int32 shapeLen: len(dims)
          int32 ubSplitAxis: split_axis
          int32 ubFormer: slices
          int32 ubTail: last_slices
          int64 ubOuter: pieces
          int64 blockFormer: core_tiles
          int64 blockTail: last_core_tiles
          int64 dimProductBeforeUbInner: tiles
          int64 elemNum: capacity
          int64 blockNum: block_dim
          int64 outputDims[MOST_AXES]: dims
          int64 outputStrides[MOST_AXES]: strides(dims)
          int64 inputDims[input_count][2]: 0
          int64 inputBrcDims[input_count][MOST_AXES]: input_dims
          int64 inputStrides[input_count][MOST_AXES]: 0
          int64 inputBrcStrides[input_count][MOST_AXES]: (strides(s) for s in input_dims)
          int8 scalarData[16]: 0
