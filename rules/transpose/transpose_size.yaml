# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  transpose.size:
    about: Least and most scratch space Transpose can use.
    include: [transpose.common, transpose.support]
    require:
      - that: len(shape) >= 3 or not swaps_middle
        message: the kind {kind} takes a 4-D shape, not {shape}; give it as [B, A1, A2, A3]
    warn:
      - unless: min_bytes <= max_bytes
        message: the vendor's maximum ({max_bytes}) is below its minimum; allocate {min_bytes} bytes
      - unless: kind != nd2nd_only or len(shape) < 2 or (shape[0] % FRACTAL_SIDE == 0 and shape[1] % FRACTAL_SIDE == 0)
        message: >-
          the kind {kind} takes axes in steps of {FRACTAL_SIDE};
          pad {shape} to [{align_up(shape[0], FRACTAL_SIDE)}, {align_up(shape[1], FRACTAL_SIDE)}]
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
        parameters: {srcShape: shape, typeSize: int, transposeTypeIn: int}
        inputs:
          shape: srcShape
          dtype: dtype_of_size(typeSize)
          kind: vendor_kind
        returns: {maxValue: max_bytes, minValue: min_bytes}
    examples:
      - arch: DAV_2201
        given: {shape: [1, 3, 10, 9], dtype: float16, kind: nz2nz_0213}
        expect: {min_bytes: 512, max_bytes: 512}
      - arch: DAV_2201
        given: {shape: [8, 7, 14, 256], dtype: float32, kind: nz2nd_012_with_n}
        expect: {min_bytes: 2048, max_bytes: 2048}
      - arch: DAV_2201
        given: {shape: [255, 4], dtype: float16, kind: nd2nd_021}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_2201
        given: {shape: [4, 33, 256], dtype: int8, kind: nd2nd_210}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_2201
        given: {shape: [4, 8, 9, 19], dtype: int8, kind: nz2nz_0213}
        expect: {min_bytes: 256, max_bytes: 256}
        warns: true
      - arch: DAV_2201
        given: {shape: [4, 16, 640, 16, 2], dtype: int64, kind: nz2nz_012_without_n}
        expect: {min_bytes: 4096, max_bytes: 4096}
        warns: true
      - arch: DAV_3510
        given: {shape: [8, 33, 9, 8], dtype: float16, kind: nd2nd_102}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: true
      - arch: DAV_2002
        given: {shape: [8, 32, 39, 3, 8], dtype: float32, kind: nz2nd_0213}
        expect: {min_bytes: 1024, max_bytes: 3072}
        warns: true
      - arch: DAV_3002
        given: {shape: [1, 24, 37, 256, 16], dtype: int64, kind: nz2nz_0213}
        expect: {min_bytes: 2048, max_bytes: 6144}
        warns: true
      - arch: DAV_3003
        given: {shape: [7, 192, 192], dtype: float32, kind: nz2nd_012_without_n}
        expect: {min_bytes: 2048, max_bytes: 2048}
        warns: true
      - arch: DAV_3003
        given: {shape: [320, 24, 1], dtype: int8, kind: nd2nd_only}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: true
      # Derived: the ND kinds need no scratch space.
      - arch: DAV_2201
        given: {shape: [100, 64], dtype: float16, kind: nd2nd_only}
        expect: {max_bytes: 0}
        warns: "to [112, 64]"
      - arch: DAV_2201
        given: {shape: [4, 32, 64], dtype: float16, kind: nd2nd_021}
        expect: {max_bytes: 0}
        warns: does not document kind nd2nd_021
