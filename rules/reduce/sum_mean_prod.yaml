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
    include: [reduce.adding, reduce.overwrite, kernel.of_3510]
    archs:
      with_integers: [DAV_3510]
      float_only: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    no_kernel: [DAV_1001, DAV_2002, DAV_3002, DAV_3003, DAV_3113]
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
      - unless: sizeof(dtype) <= ELEMENT_BYTES or traced_kernel_bytes <= min_bytes or full_bytes <= min_bytes
        message: >-
          the vendor sizes {dtype} as {ELEMENT_BYTES} bytes an element, but its kernel stores {sizeof(dtype)};
          the full size is {full_bytes} bytes
    values:
      takes_unpadded: {by_arch: {with_integers: true, float_only: false}}
      full_bytes: ar_bytes // ELEMENT_BYTES * sizeof(dtype) if pattern == AR else fold_bytes(sizeof(dtype))
      traced: builds_3510_kernel
      kernel_bytes: reduce_sum.kernel(shape=shape, dtype=dtype, pattern=pattern, reuse_source=reuse_source).touched_bytes
    reproduces: [GetReduceSumMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [64, 64], dtype: float32, pattern: RA}
        expect: {min_bytes: 8192, max_bytes: 8192}
      - {arch: DAV_3510, given: {shape: [8, 800], dtype: float32, pattern: AR}, expect: {min_bytes: 16384}}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [32, 513], dtype: float32, pattern: RA}
        expect: {min_bytes: 33280, max_bytes: 33280}
        warns: overwrites the source
      - {arch: DAV_3510, given: {shape: [32, 513], dtype: float32, pattern: RA}, refused: pad them to 520}

  reduce_mean.size:
    about: Scratch space for ReduceMean.
    include: [reduce.adding, reduce.overwrite, kernel.of_3510]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    no_kernel: [DAV_1001, DAV_2002, DAV_3002, DAV_3003, DAV_3113]
    support:
      DAV_2201, DAV_3510: [float32]
      DAV_1001, DAV_2002, DAV_3002: none
    inputs:
      dtype: [float32]
    values:
      takes_unpadded: false
      traced: builds_3510_kernel
      kernel_bytes: reduce_mean.kernel(shape=shape, dtype=dtype, pattern=pattern, reuse_source=reuse_source).touched_bytes
    reproduces: [GetReduceMeanMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [32, 128], dtype: float32, pattern: RA}
        expect: {min_bytes: 8192, max_bytes: 8192}
      - {arch: DAV_3510, given: {shape: [8, 520], dtype: float32, pattern: AR}, expect: {min_bytes: 16384}}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [16, 861], dtype: float32, pattern: AR}
        expect: {min_bytes: 32768, max_bytes: 32768}
        warns: overwrites the source

  reduce_prod.size:
    about: Scratch space for ReduceProd.
    include: [reduce.common, reduce.aligned_loads, kernel.of_3510]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    no_kernel: [DAV_1001, DAV_2002, DAV_3002, DAV_3003, DAV_3113]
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
      traced: builds_3510_kernel
      kernel_bytes: reduce_prod.kernel(shape=shape, dtype=dtype, pattern=pattern, reuse_source=reuse_source).touched_bytes
    reproduces: [GetReduceProdMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [8, 1024], dtype: float32, pattern: AR}
        expect: {min_bytes: 2560, max_bytes: 2560}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [128, 128], dtype: float32, pattern: AR}
        expect: {min_bytes: 4608, max_bytes: 4608}
        warns: the kernel writes 32768 bytes
      # Derived: half of each row, 128 * 64 * 4 bytes.
      - {arch: DAV_3510, given: {shape: [128, 128], dtype: float32, pattern: AR}, expect: {min_bytes: 32768}}
