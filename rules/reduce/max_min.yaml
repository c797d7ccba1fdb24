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
      - unless: >-
          element_bytes == sizeof(dtype) or min_bytes >= min(
          reduce_max.kernel(shape=shape, dtype=dtype, pattern=pattern, reuse_source=reuse_source).touched_bytes,
          reduce_min.kernel(shape=shape, dtype=dtype, pattern=pattern, reuse_source=reuse_source).touched_bytes)
        in_fit: covered
        message: >-
          the vendor sizes {dtype} as one byte an element, not {sizeof(dtype)}; its formula at full size
          ({full_bytes} bytes) can still be less than the kernel writes
    values:
      takes_unpadded: {by_arch: {with_integers: true, float_only: false}}
      element_bytes: sizeof(dtype) if dtype in (float16, float32, int32) else 1
      full_bytes: compare_bytes(sizeof(dtype)) if pattern == AR else fold_bytes(sizeof(dtype))
      ar_bytes: 0 if reuse_source else compare_bytes(element_bytes)
      ra_bytes: 0 if reuse_source else fold_bytes(element_bytes)

  reduce.extreme_support:
    support:
      DAV_3510: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64, uint64]
      DAV_2201: [float16, float32]
      DAV_1001, DAV_2002, DAV_3002: none

tables:
  reduce_max.size:
    about: Scratch space for ReduceMax.
    include: [reduce.extreme, reduce.overwrite, reduce.extreme_support]
    values:
      traced: {by_arch: {with_integers: true, float_only: false}}
      kernel_bytes: >-
        reduce_max.kernel(shape=shape, dtype=dtype, pattern=pattern, reuse_source=reuse_source).touched_bytes
    reproduces: [GetReduceMaxMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [1, 64], dtype: float32, pattern: AR}
        expect: {min_bytes: 256, max_bytes: 256}
      - arch: DAV_3510
        given: {shape: [9, 65], dtype: float16, pattern: AR}
        expect: {min_bytes: 288, max_bytes: 288}
      - arch: DAV_3510
        given: {shape: [1, 2], dtype: int32, pattern: AR}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [8, 129], dtype: int8, pattern: AR, inner_pad: false}
        expect: {min_bytes: 256, max_bytes: 256}
      - arch: DAV_2201
        given: {shape: [1, 129], dtype: float16, pattern: RA, inner_pad: false}
        expect: {min_bytes: 288, max_bytes: 288}
        warns: true
      - arch: DAV_3510
        given: {shape: [64, 64, 8], dtype: float32, pattern: AR}
        refused: true
      - arch: DAV_2201
        given: {shape: [524288, 262144], dtype: float32, pattern: RA}
        refused: true
      - arch: DAV_3510
        given: {shape: [9, 2], dtype: uint64, pattern: RA}
        expect: {min_bytes: 256, max_bytes: 256}
        warns: true
      - arch: DAV_2201
        given: {shape: [0, 65], dtype: float16, pattern: RA}
        expect: {min_bytes: 160, max_bytes: 160}
        warns: true

  reduce_min.size:
    about: Scratch space for ReduceMin.
    include: [reduce.extreme, reduce.overwrite, reduce.extreme_support]
    values:
      traced: {by_arch: {with_integers: true, float_only: false}}
      kernel_bytes: >-
        reduce_min.kernel(shape=shape, dtype=dtype, pattern=pattern, reuse_source=reuse_source).touched_bytes
    reproduces: [GetReduceMinMaxMinTmpSize]
    examples:
      - arch: DAV_3510
        given: {shape: [2, 9], dtype: float32, pattern: AR}
        expect: {min_bytes: 64, max_bytes: 64}
      - arch: DAV_3510
        given: {shape: [4, 128], dtype: float16, pattern: AR}
        expect: {min_bytes: 1024, max_bytes: 1024}
      - arch: DAV_3510
        given: {shape: [8, 8], dtype: int32, pattern: AR}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_3510
        given: {shape: [17, 9], dtype: float32, pattern: RA, inner_pad: false}
        expect: {min_bytes: 1024, max_bytes: 1024}
      - arch: DAV_2201
        given: {shape: [8, 8], dtype: float16, pattern: RA, inner_pad: false}
        expect: {min_bytes: 128, max_bytes: 128}
        warns: true
      - arch: DAV_2201
        given: {shape: [8, 4, 8], dtype: float32, pattern: RA}
        refused: true
      - arch: DAV_2002
        given: {shape: [262144, 262144], dtype: float32, pattern: RA}
        refused: true
      - arch: DAV_3510
        given: {shape: [9, 9], dtype: int16, pattern: RA}
        expect: {min_bytes: 256, max_bytes: 256}
        warns: true
      - arch: DAV_3510
        given: {shape: [129, 0], dtype: float32, pattern: AR}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: true
