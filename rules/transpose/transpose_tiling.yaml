# yaml-language-server: $schema=../../schemas/rules.schema.json
# The vendor's struct has 18 numbered fields whose meaning depends on the kind. The first three are `leading`.
# Each kind lists the others five to a line: param3 to param7, param8 to param12, param13 to param17. The rest are 0.
tables:
  transpose.tiling:
    about: The parameters that the Transpose kernel takes, for a shape and a workspace.
    include: [transpose.common, transpose.support]
    inputs:
      workspace_bytes: {type: int, about: Only the 0213 kinds read it.}
    require:
      # The other kinds ignore any further axes.
      - that: len(shape) == rank if permutes else len(shape) >= rank
        message: the kind {kind} takes a {rank}-D shape, not {shape}; merge or add axes
      - that: workspace_bytes >= fractal_bytes or not swaps_middle
        message: a workspace of {workspace_bytes} bytes holds no fractal; give workspace_bytes {fractal_bytes} or more
      - that: kind != nd2nd_only or height * BLOCK_BYTES < pow2(32)
        message: the vendor works out the stride in 32 bits, and {shape} overflows them; use a smaller shape
    warn:
      - unless: kind != nd2nd_only or (height % FRACTAL_SIDE == 0 and width % FRACTAL_SIDE == 0)
        message: >-
          the kind {kind} takes axes in steps of {FRACTAL_SIDE};
          pad {shape} to [{align_up(height, FRACTAL_SIDE)}, {align_up(width, FRACTAL_SIDE)}]
    values:
      BLOCK_BYTES: 32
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
        parameters: {srcShape: shape, stackBufferSize: int, typeSize: int, transposeTypeIn: int}
        inputs:
          shape: srcShape
          dtype: dtype_of_size(typeSize)
          kind: vendor_kind
          workspace_bytes: stackBufferSize
      - functions: [GetConfusionTransposeOnlyTilingInfo]
        parameters: {srcShape: shape, stackBufferSize: int, typeSize: int}
        values: {}
        inputs:
          shape: srcShape
          dtype: dtype_of_size(typeSize)
          kind: nd2nd_only
          workspace_bytes: stackBufferSize
    examples:
      - arch: DAV_3510
        given: {shape: [25, 14], dtype: float16, kind: nd2nd_021, workspace_bytes: 0}
        expect: {param0: 1, param1: 25, param2: 14, param3: 0, param4: 0, param5: 0, param6: 0, param7: 0,
          param8: 0, param9: 0, param10: 0, param11: 0, param12: 0, param13: 0, param14: 0, param15: 0, param16: 0,
          param17: 0}
      - arch: DAV_2201
        given: {shape: [2, 3, 1, 6], dtype: float32, kind: nz2nz_0213, workspace_bytes: 1024}
        expect: {param0: 8, param1: 2, param2: 3, param3: 16, param5: 1}
      - arch: DAV_3510
        given: {shape: [6, 7, 95], dtype: float16, kind: nd2nd_102, workspace_bytes: 0}
        expect: {param0: 6, param1: 7, param2: 95, param3: 0}
      - arch: DAV_3510
        given: {shape: [32, 16], dtype: float32, kind: nd2nd_only, workspace_bytes: 0}
        expect: {param0: 8, param1: 32, param2: 16, param3: 2, param6: 0}
      - arch: DAV_2201
        given: {shape: [8, 4, 64, 7], dtype: float32, kind: nz2nz_012_with_n, workspace_bytes: 2048}
        expect: {param0: 8, param2: 4, param3: 7, param4: 2, param5: 28}
      - arch: DAV_2201
        given: {shape: [1, 9, 9, 35], dtype: float32, kind: nz2nd_012_with_n, workspace_bytes: 2048}
        expect: {param0: 8, param1: 1, param2: 9, param3: 35, param4: 315}
      - arch: DAV_3510
        given: {shape: [8, 4, 2, 27], dtype: float32, kind: nz2nz_012_without_n, workspace_bytes: 687}
        expect: {param0: 8, param2: 4, param3: 27, param4: 108, param5: 7}
      - arch: DAV_2201
        given: {shape: [512], dtype: int8, kind: nd2nd_021, workspace_bytes: 4096}
        refused: true
      - arch: DAV_2201
        given: {shape: [2, 17, 768, 56], dtype: int8, kind: nz2nd_0213, workspace_bytes: 0}
        refused: true
      - arch: DAV_3510
        given: {shape: [32, 8], dtype: int8, kind: nd2nd_only, workspace_bytes: 0}
        expect: {param0: 32, param2: 8, param3: 2, param5: 0}
        warns: true
      - arch: DAV_3510
        given: {shape: [256, 16, 8], dtype: float16, kind: nd2nd_only, workspace_bytes: 0}
        expect: {param0: 16, param1: 256, param3: 16, param5: 1, param6: 0}
        warns: true
      - arch: DAV_2201
        given: {shape: [8, 2, 57, 71, 16], dtype: int8, kind: nz2nz_012_with_n, workspace_bytes: 512}
        expect: {param0: 32, param1: 8, param2: 2, param3: 71, param4: 0}
        warns: true
      - arch: DAV_3510
        given: {shape: [8, 24, 511, 256, 2], dtype: float32, kind: nz2nd_012_with_n, workspace_bytes: 2048}
        expect: {param0: 8, param2: 24, param3: 256, param4: 6144, param5: 384}
        warns: true
      - arch: DAV_3510
        given: {shape: [8, 26, 4, 28, 1], dtype: float32, kind: nz2nd_012_without_n, workspace_bytes: 2048}
        expect: {param0: 8, param2: 26, param3: 28, param4: 728, param5: 46}
        warns: true
      - arch: DAV_3113
        given: {shape: [7, 9, 7, 128, 2], dtype: int64, kind: nz2nz_0213, workspace_bytes: 2048}
        expect: {param0: 4, param1: 7, param2: 9, param3: 128, param4: 16}
        warns: true
      - arch: DAV_1001
        given: {shape: [1, 9, 16, 9, 2], dtype: float32, kind: nz2nd_0213, workspace_bytes: 2048}
        expect: {param0: 8, param1: 1, param2: 9, param3: 16, param6: 512}
        warns: true
