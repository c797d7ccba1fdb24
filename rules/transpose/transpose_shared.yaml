# yaml-language-server: $schema=../../schemas/rules.schema.json
# What the size and the tiling of Transpose have in common. NZ data lies in square fractals; ND data in plain rows.
parts:
  transpose.common:
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    inputs:
      shape: shape
      dtype: dtype
      kind:
        type:
          - nz2nd_0213           # [B, A1, A2, A3]: swap A1 and A2
          - nz2nz_0213
          - nz2nz_012_with_n     # [B, N, S, H / N]: split H into N heads
          - nz2nd_012_with_n
          - nz2nd_012_without_n  # [B, N, S, H / N]: merge the N heads into H
          - nz2nz_012_without_n
          - nd2nd_only           # [H, W]: swap H and W
          - nd2nd_021            # three axes into the order of the digits; this one also takes two
          - nd2nd_102
          - nd2nd_210
        default: nd2nd_only
        about: The vendor's TransposeType.
      type_number: {type: int, default: 0, about: "The vendor's number for a kind; unless 0, it overrides kind."}
    warn:
      - unless: len(shape) == rank
        message: the kind {chosen} takes a {rank}-D shape, not {shape}; merge or add axes
      - unless: >-
          dtype in (float16, float32, int16, uint16, int32, uint32) or (permutes and dtype in (int8, uint8, bfloat16))
        message: the kernel is not documented for {dtype} with the kind {chosen}; use float16 or float32
    values:
      FRACTAL_SIDE: 16
      fractal_elements: FRACTAL_SIDE * FRACTAL_SIDE
      fractal_bytes: fractal_elements * sizeof(dtype)

      chosen:
        - {when: type_number == 0, then: kind}
        - {when: type_number == 1, then: nz2nd_0213}
        - {when: type_number == 2, then: nz2nz_0213}
        - {when: type_number == 3, then: nz2nz_012_with_n}
        - {when: type_number == 4, then: nz2nd_012_with_n}
        - {when: type_number == 5, then: nz2nd_012_without_n}
        - {when: type_number == 6, then: nz2nz_012_without_n}
        - {when: type_number == 7, then: nd2nd_only}
        - {when: type_number == 13, then: nd2nd_021}
        - {when: type_number == 14, then: nd2nd_102}
        - {when: type_number == 15, then: nd2nd_210}
        - otherwise:
            refuse: the vendor writes no answer for type {type_number}; give 1 to 7, or 13 to 15
      swaps_middle: chosen in (nz2nd_0213, nz2nz_0213)
      permutes: chosen in (nd2nd_021, nd2nd_102, nd2nd_210)
      rank:
        - when: chosen == nd2nd_only or (chosen == nd2nd_021 and len(shape) <= 2)
          then: 2
        - when: permutes
          then: 3
        - otherwise: 4

      # The 0213 kinds move one strip at a time: all of A2, one fractal wide.
      padded_a2: align_up(shape[2], FRACTAL_SIDE)
      strip_elements: padded_a2 * FRACTAL_SIDE
    signature:
      require:
        - that: transposeTypeIn > 0
          message: the vendor writes no answer for type 0; give 1 to 7, or 13 to 15
