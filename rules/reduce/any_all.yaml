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

alike:
  - tables:
      reduce_any.size: {op: ReduceAny, kernel: reduce_any.kernel, function: GetReduceAnyMaxMinTmpSize}
      reduce_all.size: {op: ReduceAll, kernel: reduce_all.kernel, function: GetReduceAllMaxMinTmpSize}
    about: Scratch space for $op.
    include: [reduce.logical, reduce.aligned_loads, kernel.of_3510]
    no_kernel: [DAV_1001, DAV_2002, DAV_3002, DAV_3003, DAV_3113]
    support:
      DAV_2201, DAV_3510: [float32, uint8]
      DAV_1001, DAV_2002, DAV_3002: none
    values:
      traced: builds_3510_kernel
      kernel_bytes: $kernel(shape=shape, dtype=dtype, pattern=pattern, reuse_source=reuse_source).touched_bytes
    reproduces: [$function]

examples:
  reduce_any.size:
    - arch: DAV_2201
      given: {shape: [32, 128], dtype: float32, pattern: AR}
      expect: {min_bytes: 8192, max_bytes: 8192}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [32, 512], dtype: float32, pattern: AR}
      expect: {min_bytes: 8192}
      warns: the kernel writes 32768 bytes
    # Derived: the safe reading gives what the traced kernel touches.
    - {arch: DAV_3510, given: {shape: [32, 512], dtype: float32, pattern: AR}, expect: {min_bytes: 32768}}
  reduce_all.size:
    - arch: DAV_2201
      given: {shape: [64, 128], dtype: float32, pattern: AR}
      expect: {min_bytes: 16384, max_bytes: 16384}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [8, 560], dtype: float32, pattern: AR}
      expect: {min_bytes: 2048}
      warns: the kernel writes 16384 bytes
    # Derived: the safe reading gives what the traced kernel touches.
    - {arch: DAV_3510, given: {shape: [8, 560], dtype: float32, pattern: AR}, expect: {min_bytes: 16384}}
