# yaml-language-server: $schema=../../schemas/rules.schema.json
# The vendor's struct has 18 numbered fields whose meaning depends on the kind. The first three are `leading`.
# Each kind lists the others five to a line: param3 to param7, param8 to param12, param13 to param17. The rest are 0.
tables:
  transpose.tiling:
    about: The parameters that the Transpose kernel takes, for a shape and a workspace.
    include: [transpose.common, transpose.support, transpose.whole_fractals]
    inputs:
      workspace_bytes: {type: int, about: Only the fields of the 0213 kinds depend on it.}
    require:
      # The other kinds ignore any further axes.
      - that: len(shape) == rank if permutes else len(shape) >= rank
        message: the kind {kind} takes a {rank}-D shape, not {shape}; merge or add axes
      - that: workspace_bytes >= fractal_bytes or not swaps_middle
        message: a workspace of {workspace_bytes} bytes holds no fractal; give workspace_bytes {fractal_bytes} or more
      - that: kind != nd2nd_only or height * BLOCK_BYTES < pow2(32)
        message: the vendor works out the stride in 32 bits, and {shape} overflows them; use a smaller shape
      - that: workspace_bytes >= 2 * fractal_bytes or swaps_middle or permutes or kind == nd2nd_only
        message: the kind {kind} moves data through two fractals; give workspace_bytes {2 * fractal_bytes} or more
        vendor: warns
    ensure:
      - that: not swaps_middle or pass_elements * sizeof(dtype) <= workspace_bytes
        message: a pass takes {pass_elements * sizeof(dtype)} bytes of a workspace of {workspace_bytes}
      - that: not swaps_middle or passes * pass_elements + tail_elements == strip_elements
        message: the passes do not cover a strip of {strip_elements} elements exactly
    values:
      BLOCK_BYTES: arch.block_bytes
      block_lanes: BLOCK_BYTES // sizeof(dtype)
      side_blocks: FRACTAL_SIDE // block_lanes
      leading:
        - when: not permutes
          then: (block_lanes, shape[0], shape[1])
        - when: len(shape) == 2
          then: (1, shape[0], shape[1])
        - otherwise: shape

      # [B, A1, A2, A3]. A strip goes through the workspace in passes of whole fractals.
      a1: shape[1]
      padded_a3: align_up(shape[3], FRACTAL_SIDE)
      pass_elements: workspace_bytes // fractal_bytes * fractal_elements
      pass_rows: pass_elements // FRACTAL_SIDE
      passes: strip_elements // pass_elements
      tail_elements: strip_elements % pass_elements
      plane_elements: padded_a2 * padded_a3
      output_row_elements: a1 * padded_a3
      swap_fields: >-
        (padded_a3, padded_a2, padded_a3 // FRACTAL_SIDE, pass_elements, pass_rows,
        strip_elements, passes, tail_elements, plane_elements, a1 * plane_elements,
        output_row_elements, a1 * FRACTAL_SIDE, passes * pass_rows * output_row_elements)

      # [B, N, S, H / N]. Split, each head is padded to whole fractals; merged, only H is.
      heads: shape[1]
      head: shape[3]
      hidden: heads * head
      s_fractals: ceil_div(shape[2], FRACTAL_SIDE)
      head_fractals: ceil_div(head, FRACTAL_SIDE)
      hidden_fractals: ceil_div(hidden, FRACTAL_SIDE)
      padded_s: s_fractals * FRACTAL_SIDE
      padded_head: head_fractals * FRACTAL_SIDE
      padded_hidden: hidden_fractals * FRACTAL_SIDE
      s_strip_elements: padded_s * FRACTAL_SIDE
      head_gap: padded_head - head
      split_batch_elements: heads * padded_head * padded_s
      merged_batch_elements: padded_hidden * padded_s
      split_to_nz_fields: >-
        (head, side_blocks, hidden, hidden_fractals, s_fractals,
        padded_hidden, padded_s, head_fractals, padded_head, head_gap,
        s_strip_elements, heads * head_fractals, split_batch_elements, merged_batch_elements)
      split_to_nd_fields: >-
        (head, hidden, hidden_fractals, s_fractals, head_fractals,
        padded_head, head_gap, s_strip_elements, heads * head_fractals, padded_s * padded_head,
        padded_head * FRACTAL_SIDE, padded_head * block_lanes, split_batch_elements, merged_batch_elements, side_blocks)
      merge_fields: >-
        (head, hidden, hidden_fractals, s_fractals, head_fractals,
        padded_hidden, s_strip_elements, padded_hidden * FRACTAL_SIDE, padded_hidden * block_lanes,
        split_batch_elements, merged_batch_elements, side_blocks)

      # [H, W]. param4 is a stride in blocks, which comes to H.
      height: shape[0]
      width: shape[1]
      matrix_fields: (height // FRACTAL_SIDE, height, width // block_lanes)

      fields:
        - when: swaps_middle
          then: swap_fields
        - when: kind == nz2nz_012_with_n
          then: split_to_nz_fields
        - when: kind == nz2nd_012_with_n
          then: split_to_nd_fields
        - when: kind in (nz2nd_012_without_n, nz2nz_012_without_n)
          then: merge_fields
        - when: kind == nd2nd_only
          then: matrix_fields
        - otherwise: ()
      field(number): fields[number - 3] if number - 3 < len(fields) else 0
    struct: ConfusionTransposeTiling
    outputs:
      param0: leading[0]
      param1: leading[1]
      param2: leading[2]
      param3: field(3)
      param4: field(4)
      param5: field(5)
      param6: field(6)
      param7: field(7)
      param8: field(8)
      param9: field(9)
      param10: field(10)
      param11: field(11)
      param12: field(12)
      param13: field(13)
      param14: field(14)
      param15: field(15)
      param16: field(16)
      param17: field(17)
    reproduces:
      - functions: [GetTransposeTilingInfo, GetConfusionTransposeTilingInfo]
        parameters: [srcShape, stackBufferSize, typeSize, transposeTypeIn: int]
        inputs:
          kind: vendor_kind
      - functions: [GetConfusionTransposeOnlyTilingInfo]
        parameters: [srcShape, stackBufferSize, typeSize]
        inputs:
          kind: nd2nd_only
        values: {}
    examples:
      - arch: DAV_2201
        given: {shape: [256, 32], dtype: float32, workspace_bytes: 131072, kind: nd2nd_only}
        expect: {param0: 8, param1: 256, param2: 32, param3: 16, param4: 256, param5: 4}
      - arch: DAV_3510
        given: {shape: [512, 16], dtype: float16, workspace_bytes: 65536, kind: nd2nd_only}
        expect: {param0: 16, param1: 512, param2: 16, param3: 32, param4: 512, param5: 1}
      - arch: DAV_2201
        given: {shape: [1, 8, 128, 64], dtype: float16, kind: nz2nd_0213, workspace_bytes: 256}
        refused: holds no fractal
