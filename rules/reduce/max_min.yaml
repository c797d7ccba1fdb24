# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  reduce.extreme:
    include: [reduce.common]
    archs:
      with_integers: [DAV_3510]
      float_only: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    inputs:
      dtype:
        by_arch:
          with_integers: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64, uint64]
          float_only: [float16, float32]
    warn:
      - unless: element_bytes == sizeof(dtype) or traced_kernel_bytes <= min_bytes
        message: >-
          the vendor sizes {dtype} as one byte an element, not {sizeof(dtype)}; its formula at full size
          ({full_bytes} bytes) can still be less than the kernel writes
    values:
      takes_unpadded: {by_arch: {with_integers: true, float_only: false}}
      element_bytes: sizeof(dtype) if dtype in (float16, float32, int32) else 1
      full_bytes: compare_bytes(sizeof(dtype)) if pattern == AR else fold_bytes(sizeof(dtype))
      ar_bytes: 0 if reuse_source else compare_bytes(element_bytes)
      ra_bytes: 0 if reuse_source else fold_bytes(element_bytes)

alike:
  - tables:
      reduce_max.size: {op: ReduceMax, kernel: reduce_max.kernel, function: GetReduceMaxMaxMinTmpSize}
      reduce_min.size: {op: ReduceMin, kernel: reduce_min.kernel, function: GetReduceMinMaxMinTmpSize}
    about: Scratch space for $op.
    include: [reduce.extreme, reduce.overwrite, kernel.of_3510]
    no_kernel: [DAV_1001, DAV_2002, DAV_3002, DAV_3003, DAV_3113]
    support:
      DAV_3510: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64, uint64]
      DAV_2201: [float16, float32]
      DAV_1001, DAV_2002, DAV_3002: none
    values:
      traced: builds_3510_kernel
      kernel_bytes: $kernel(shape=shape, dtype=dtype, pattern=pattern, reuse_source=reuse_source).touched_bytes
    reproduces: [$function]

examples:
  reduce_max.size:
    - arch: DAV_2201
      given: {shape: [4, 1024], dtype: float32, pattern: AR}
      expect: {min_bytes: 1024, max_bytes: 1024}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [8, 512], dtype: float32, pattern: AR}
      expect: {min_bytes: 2048}
      warns: the kernel writes 8192 bytes
    # Derived: the safe reading gives what the traced kernel touches.
    - arch: DAV_3510
      given: {shape: [8, 512], dtype: float32, pattern: AR}
      expect: {min_bytes: 8192, max_bytes: 8192}
    - {arch: DAV_5102, given: {shape: [8, 1024], dtype: float32, pattern: AR}, expect: {min_bytes: 16384}}
  reduce_min.size:
    - arch: DAV_2201
      given: {shape: [128, 128], dtype: float16, pattern: AR}
      expect: {min_bytes: 32768, max_bytes: 32768}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [8, 1024], dtype: float16, pattern: AR}
      expect: {min_bytes: 2048}
      warns: the kernel writes 8192 bytes
    # Derived: the safe reading gives what the traced kernel touches.
    - {arch: DAV_3510, given: {shape: [8, 1024], dtype: float16, pattern: AR}, expect: {min_bytes: 8192}}
