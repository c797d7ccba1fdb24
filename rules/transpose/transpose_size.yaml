# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  transpose.size:
    about: Least and most scratch space Transpose can use.
    include: [transpose.common, transpose.support, check.min_within_max, transpose.whole_fractals]
    require:
      - that: len(shape) >= 3 or not swaps_middle
        message: the kind {kind} takes a 4-D shape, not {shape}; give it as [B, A1, A2, A3]
    outputs:
      min_bytes: fractal_bytes if swaps_middle else max_bytes
      max_bytes:
        - when: swaps_middle
          then: strip_elements * sizeof(dtype)
        - when: permutes or kind == nd2nd_only
          then: 0
        - otherwise: 2 * fractal_bytes
    reproduces:
      - functions: [GetTransposeMaxMinTmpSize, GetConfusionTransposeMaxMinTmpSize]
        parameters: [srcShape, typeSize, transposeTypeIn: int]
        inputs:
          kind: vendor_kind
        returns: [maxValue, minValue]
    examples:
      - arch: DAV_2201
        given: {shape: [8, 32, 9, 4], dtype: float16, kind: nz2nz_0213}
        expect: {min_bytes: 512, max_bytes: 512}
      - arch: DAV_3510
        given: {shape: [3, 32, 31, 3], dtype: float16, kind: nz2nd_012_with_n}
        expect: {min_bytes: 1024, max_bytes: 1024}
      # Derived: the ND kinds need no scratch space.
      - arch: DAV_2201
        as_vendor: true
        given: {shape: [4, 32, 64], dtype: float16, kind: nd2nd_021}
        expect: {max_bytes: 0}
        warns: does not document kind nd2nd_021
