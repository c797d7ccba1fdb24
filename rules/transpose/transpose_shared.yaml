# yaml-language-server: $schema=../../schemas/rules.schema.json
# What the size and the tiling of Transpose have in common. NZ data lies in square fractals; ND data in plain rows.
parts:
  transpose.common:
    include: [check.warn_if_empty, kernel.of_3510]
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
        about: The vendor's TransposeType.
    require:
      - that: len(shape) == rank
        message: the kind {kind} takes a {rank}-D shape, not {shape}; merge or add axes
        vendor: warns
      - that: >-
          dtype in (float16, float32, int16, uint16, int32, uint32) or (permutes and dtype in (int8, uint8, bfloat16))
        message: >-
          the kernel does not take {dtype} with the kind {kind};
          use float16, float32, int16, uint16, int32 or uint32
        vendor: warns
      - that: builds_3510_kernel or not permutes
        message: only DAV_3510 and DAV_5102 have the kind {kind}; use nd2nd_only on each matrix
        vendor: warns
    values:
      FRACTAL_SIDE: 16
      fractal_elements: FRACTAL_SIDE * FRACTAL_SIDE
      fractal_bytes: fractal_elements * sizeof(dtype)

      swaps_middle: kind in (nz2nd_0213, nz2nz_0213)
      permutes: kind in (nd2nd_021, nd2nd_102, nd2nd_210)
      rank:
        - when: kind == nd2nd_only or (kind == nd2nd_021 and len(shape) <= 2)
          then: 2
        - when: permutes
          then: 3
        - otherwise: 4

      # The 0213 kinds move one strip at a time: all of A2, one fractal wide.
      padded_a2: align_up(shape[2], FRACTAL_SIDE)
      strip_elements: padded_a2 * FRACTAL_SIDE
    signature:
      values:
        vendor_kind:
          - {when: transposeTypeIn == 1, then: nz2nd_0213}
          - {when: transposeTypeIn == 2, then: nz2nz_0213}
          - {when: transposeTypeIn == 3, then: nz2nz_012_with_n}
          - {when: transposeTypeIn == 4, then: nz2nd_012_with_n}
          - {when: transposeTypeIn == 5, then: nz2nd_012_without_n}
          - {when: transposeTypeIn == 6, then: nz2nz_012_without_n}
          - {when: transposeTypeIn == 7, then: nd2nd_only}
          - {when: transposeTypeIn == 13, then: nd2nd_021}
          - {when: transposeTypeIn == 14, then: nd2nd_102}
          - {when: transposeTypeIn == 15, then: nd2nd_210}
          - otherwise:
              refuse: the vendor writes no answer for transposeTypeIn {transposeTypeIn}; give 1 to 7, or 13 to 15

  transpose.support:
    about: Only DAV_3510 has the kinds that permute three axes. transpose.common checks the dtype against the kind.
    support:
      DAV_3510: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32]
      DAV_2002, DAV_2201:
        kind: [nz2nd_0213, nz2nz_0213, nz2nz_012_with_n, nz2nd_012_with_n, nz2nd_012_without_n, nz2nz_012_without_n,
               nd2nd_only]
      DAV_1001, DAV_3002: none

  transpose.whole_fractals:
    require:
      - that: kind != nd2nd_only or len(shape) < 2 or (shape[0] % FRACTAL_SIDE == 0 and shape[1] % FRACTAL_SIDE == 0)
        message: >-
          the kind {kind} takes axes in steps of {FRACTAL_SIDE};
          pad {shape} to [{align_up(shape[0], FRACTAL_SIDE)}, {align_up(shape[1], FRACTAL_SIDE)}]
        vendor: warns
