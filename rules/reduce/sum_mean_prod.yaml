# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  reduce.adding:
    include: [reduce.common]
    values:
      # The vendor sizes every dtype as float32, the 64-bit integers too.
      ELEMENT_BYTES: 4
      ar_bytes:
        - when: reuse_source or columns * ELEMENT_BYTES <= REPEAT_BYTES
          then: 0
        - otherwise: rows * folded_columns * ELEMENT_BYTES
      ra_bytes: 0 if reuse_source else fold_bytes(ELEMENT_BYTES)

tables:
  reduce_sum.size:
    about: Scratch space for ReduceSum.
    include: [reduce.adding, reduce.overwrite]
    archs:
      with_integers: [DAV_3510]
      float_only: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    support:
      DAV_3510: [float32, int32, uint32, int64, uint64]
      DAV_2201: [float32]
      DAV_1001, DAV_2002, DAV_3002: none
    inputs:
      dtype:
        by_arch:
          with_integers: [float32, int32, uint32, int64, uint64]
          float_only: [float32]
    warn:
      - unless: sizeof(dtype) <= ELEMENT_BYTES or kernel_bytes <= min_bytes or full_bytes <= min_bytes
        in_fit: covered
        message: >-
          the vendor sizes {dtype} as {ELEMENT_BYTES} bytes an element, but its kernel stores {sizeof(dtype)};
          the full size is {full_bytes} bytes
    values:
      takes_unpadded: {by_arch: {with_integers: true, float_only: false}}
      full_bytes: ar_bytes // ELEMENT_BYTES * sizeof(dtype) if pattern == AR else fold_bytes(sizeof(dtype))
      traced: {by_arch: {with_integers: true, float_only: false}}
      kernel_bytes: >-
        reduce_sum.kernel(shape=shape, dtype=dtype, pattern=pattern, reuse_source=reuse_source).touched_bytes
    reproduces: [GetReduceSumMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [4, 65], dtype: float32, pattern: AR}
        expect: {min_bytes: 1024, max_bytes: 1024}
      - arch: DAV_3510
        given: {shape: [129, 512], dtype: float32, pattern: AR}
        expect: {min_bytes: 132096, max_bytes: 132096}
      - arch: DAV_3510
        given: {shape: [2, 2], dtype: int64, pattern: AR}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [4, 32], dtype: uint32, pattern: RA, inner_pad: false}
        expect: {min_bytes: 256, max_bytes: 256}
      - arch: DAV_2201
        given: {shape: [1, 8], dtype: float32, pattern: RA, inner_pad: false}
        expect: {min_bytes: 32, max_bytes: 32}
        warns: true
      - arch: DAV_3510
        given: {shape: [17, 17, 8], dtype: uint32, pattern: AR}
        refused: true
      - arch: DAV_3510
        given: {shape: [262144, 131072], dtype: uint32, pattern: AR}
        refused: true
      - arch: DAV_2201
        given: {shape: [63, 0], dtype: float32, pattern: RA}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: true
      # Derived: the first fold leaves 4 x 64 elements, or 2 x 64, sized at 4 bytes each and stored at 8.
      - arch: DAV_3510
        given: {shape: [4, 128], dtype: int64, pattern: AR}
        expect: {min_bytes: 1024, max_bytes: 1024}
        warns: the full size is 2048 bytes
      - arch: DAV_3510
        given: {shape: [4, 64], dtype: uint64, pattern: RA}
        expect: {min_bytes: 512, max_bytes: 512}
        warns: the full size is 1024 bytes
      - arch: DAV_3510
        given: {shape: [4, 64], dtype: uint64, pattern: RA, reuse_source: true}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: false

  reduce_mean.size:
    about: Scratch space for ReduceMean.
    include: [reduce.adding, reduce.overwrite]
    archs:
      traced: [DAV_3510]
      untraced: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    support:
      DAV_2201, DAV_3510: [float32]
      DAV_1001, DAV_2002, DAV_3002: none
    inputs:
      dtype: [float32]
    values:
      takes_unpadded: false
      traced: {by_arch: {traced: true, untraced: false}}
      kernel_bytes: >-
        reduce_mean.kernel(shape=shape, dtype=dtype, pattern=pattern, reuse_source=reuse_source).touched_bytes
    reproduces: [GetReduceMeanMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [2, 65], dtype: float32, pattern: AR}
        expect: {min_bytes: 512, max_bytes: 512}
      - arch: DAV_2201
        given: {shape: [2, 512], dtype: float32, pattern: AR}
        expect: {min_bytes: 2048, max_bytes: 2048}
      - arch: DAV_2201
        given: {shape: [9, 8], dtype: float32, pattern: AR}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [64, 9, 8], dtype: float32, pattern: RA}
        refused: true
      - arch: DAV_2201
        given: {shape: [524288, 262144], dtype: float32, pattern: RA}
        refused: true
      - arch: DAV_2201
        given: {shape: [2, 9], dtype: float32, pattern: RA, inner_pad: false}
        expect: {min_bytes: 64, max_bytes: 64}
        warns: true
      - arch: DAV_3510
        given: {shape: [0, 2], dtype: float32, pattern: AR}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: true

  reduce_prod.size:
    about: Scratch space for ReduceProd.
    include: [reduce.common, reduce.overrun]
    archs:
      traced: [DAV_3510]
      untraced: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    support:
      DAV_2201, DAV_3510: [float32]
      DAV_1001, DAV_2002, DAV_3002: none
    inputs:
      dtype: [float32]
    values:
      takes_unpadded: false
      ar_bytes:
        - when: reuse_source
          then: REPEAT_BYTES
        - otherwise: max(folded_columns * sizeof(dtype), BLOCK_BYTES) + rows * BLOCK_BYTES + REPEAT_BYTES
      ra_bytes: 0 if reuse_source else fold_bytes(sizeof(dtype))
      traced: {by_arch: {traced: true, untraced: false}}
      kernel_bytes: >-
        reduce_prod.kernel(shape=shape, dtype=dtype, pattern=pattern, reuse_source=reuse_source).touched_bytes
    reproduces: [GetReduceProdMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [4, 2], dtype: float32, pattern: AR}
        expect: {min_bytes: 416, max_bytes: 416}
      - arch: DAV_3510
        given: {shape: [1, 8], dtype: float32, pattern: AR}
        expect: {min_bytes: 320, max_bytes: 320}
      - arch: DAV_3510
        given: {shape: [9, 1], dtype: float32, pattern: AR, reuse_source: true}
        expect: {min_bytes: 256, max_bytes: 256}
      - arch: DAV_2201
        given: {shape: [4, 9, 8], dtype: float32, pattern: AR}
        refused: true
      - arch: DAV_2201
        given: {shape: [524288, 131072], dtype: float32, pattern: RA}
        refused: true
      - arch: DAV_2201
        given: {shape: [0, 65], dtype: float32, pattern: AR}
        expect: {min_bytes: 512, max_bytes: 512}
        warns: true
      - arch: DAV_3510
        given: {shape: [0, 1], dtype: float32, pattern: AR, inner_pad: false}
        expect: {min_bytes: 288, max_bytes: 288}
        warns: true
