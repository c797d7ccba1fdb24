# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  reduce.logical:
    include: [reduce.common]
    archs:
      traced: [DAV_3510]
      untraced: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    inputs:
      dtype: [float32, uint8]
    values:
      takes_unpadded: false
      ar_bytes:
        # A uint8 row is widened to float16 first, even if the source may be reused.
        - when: dtype == uint8
          then: align_up(columns, BLOCK_BYTES) * sizeof(float16) + rows * BLOCK_BYTES
        - when: reuse_source
          then: 0
        - otherwise: compare_bytes(sizeof(dtype))
      ra_bytes: 0 if reuse_source else fold_bytes(sizeof(dtype))

  reduce.logical_support:
    support:
      DAV_2201, DAV_3510: [float32, uint8]
      DAV_1001, DAV_2002, DAV_3002: none

tables:
  reduce_any.size:
    about: Scratch space for ReduceAny.
    include: [reduce.logical, reduce.overrun, reduce.logical_support]
    values:
      traced: {by_arch: {traced: true, untraced: false}}
      kernel_bytes: >-
        reduce_any.kernel(shape=shape, dtype=dtype, pattern=pattern, reuse_source=reuse_source).touched_bytes
    reproduces: [GetReduceAnyMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [9, 9], dtype: float32, pattern: AR}
        expect: {min_bytes: 288, max_bytes: 288}
      - arch: DAV_3510
        given: {shape: [9, 4], dtype: uint8, pattern: AR}
        expect: {min_bytes: 352, max_bytes: 352}
      - arch: DAV_2201
        given: {shape: [8, 64], dtype: float32, pattern: AR}
        expect: {min_bytes: 2048, max_bytes: 2048}
      - arch: DAV_3510
        given: {shape: [8, 8], dtype: float32, pattern: AR}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_2201
        given: {shape: [8, 9], dtype: float32, pattern: AR, reuse_source: true}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_2201
        given: {shape: [1, 65, 8], dtype: uint8, pattern: RA}
        refused: true
      - arch: DAV_2201
        given: {shape: [262144, 262144], dtype: float32, pattern: RA}
        refused: true
      - arch: DAV_3510
        given: {shape: [0, 1569], dtype: uint8, pattern: AR}
        expect: {min_bytes: 3200, max_bytes: 3200}
        warns: true
      - arch: DAV_3510
        given: {shape: [4, 1], dtype: uint8, pattern: AR, inner_pad: false}
        expect: {min_bytes: 192, max_bytes: 192}
        warns: true

  reduce_all.size:
    about: Scratch space for ReduceAll.
    include: [reduce.logical, reduce.overrun, reduce.logical_support]
    values:
      traced: {by_arch: {traced: true, untraced: false}}
      kernel_bytes: >-
        reduce_all.kernel(shape=shape, dtype=dtype, pattern=pattern, reuse_source=reuse_source).touched_bytes
    reproduces: [GetReduceAllMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [1, 9], dtype: float32, pattern: AR}
        expect: {min_bytes: 32, max_bytes: 32}
      - arch: DAV_2201
        given: {shape: [4, 9], dtype: uint8, pattern: AR}
        expect: {min_bytes: 192, max_bytes: 192}
      - arch: DAV_2201
        given: {shape: [1, 64], dtype: float32, pattern: AR}
        expect: {min_bytes: 256, max_bytes: 256}
      - arch: DAV_3510
        given: {shape: [4, 1], dtype: float32, pattern: AR}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [17, 9], dtype: float32, pattern: AR, reuse_source: true}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_2201
        given: {shape: [32, 1, 8], dtype: float32, pattern: AR}
        refused: true
      - arch: DAV_2201
        given: {shape: [524288, 262144], dtype: float32, pattern: RA}
        refused: true
      - arch: DAV_2201
        given: {shape: [1, 1], dtype: uint8, pattern: AR, inner_pad: false}
        expect: {min_bytes: 96, max_bytes: 96}
        warns: true
      - arch: DAV_3510
        given: {shape: [0, 65], dtype: uint8, pattern: AR, inner_pad: false}
        expect: {min_bytes: 192, max_bytes: 192}
        warns: true
