# yaml-language-server: $schema=../../schemas/rules.schema.json
# Welford's running mean and variance: WelfordUpdate takes in one slice of data, and WelfordFinalize merges the results.
tables:
  welford_update.size:
    about: Least and most scratch space WelfordUpdate can use.
    include: [norm.units, norm.any_dtype, norm.kernels, norm.support_with_bfloat16, norm.bfloat16_in_registers,
      check.warn_if_empty]
    archs:
      registers: [DAV_3510, DAV_5102]
      buffers: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    inputs:
      shape: shape
      reuse_source: bool = false
    require:
      - that: prod(shape[:-1]) <= 1
        message: the kernel takes one row, not {prod(shape[:-1])}; give [1, {length}], and make one call for each row
        vendor: warns
    warn:
      - unless: length == padded_length
        message: the last axis ({length}) does not fill whole {arch.block_bytes}-byte blocks; pad it to {padded_length}
    values:
      length: prod(shape[-1:])
      padded_length: align_up(length, BLOCK_BYTES // sizeof(dtype))
      copies:
        by_arch:
          registers: 0
          buffers:
            - when: len(shape) != 2
              then:
                refuse: the shape must be 2-D; give [{prod(shape[:-1])}, {prod(shape[-1:])}]
            - when: sizeof(dtype) == 2
              then: 3
            - when: reuse_source
              then: 1
            - otherwise: 2
    outputs:
      min_bytes: copies * REPEAT_FLOATS * FLOAT_BYTES
      max_bytes: copies * align_up(prod(shape), REPEAT_FLOATS) * FLOAT_BYTES
    reproduces:
      - functions: [GetWelfordUpdateMaxMinTmpSize]
        # typeSizeU and isInplace make no difference.
        parameters: [srcShape, typeSizeT: int, typeSizeU: int, isReuseSource, isInplace: bool]
        warn:
          - unless: typeSizeT > 0
            message: typeSizeT is 0, which the vendor does not check and sizes like 8; give 2 or 4
        inputs:
          dtype: dtype_of_size(typeSizeT) if typeSizeT > 0 else int64
        returns: [maxValue, minValue]
    examples:
      - {arch: DAV_3510, given: {shape: [1, 4096], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
      - {arch: DAV_2201, given: {shape: [1, 288], dtype: float32}, expect: {min_bytes: 512, max_bytes: 2560}}
      - arch: DAV_5102
        as_vendor: true
        given: {shape: [24, 256], dtype: float16}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: takes one row

  welford_finalize.size:
    about: Least and most scratch space WelfordFinalize can use.
    include: [norm.units, norm.kernels, check.warn_if_empty]
    uses_api_reserve: [DAV_1001, DAV_2002, DAV_2201]
    archs:
      registers: [DAV_3510, DAV_5102]
      buffers: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    support:
      DAV_2002, DAV_2201, DAV_3510: [float32]
      DAV_1001, DAV_3002: none
    inputs:
      shape: {type: shape, about: "[N]: how many partial results there are to merge."}
      dtype: dtype = float32  # makes no difference: the partial results are float32
      reuse_source: bool = false  # makes no difference
    require:
      - that: len(shape) > 0
        message: the shape has no axes; give [N], the number of partial results
    warn:
      - unless: shape[-1] % BLOCK_FLOATS == 0
        message: >-
          the length ({shape[-1]}) does not fill whole {arch.block_bytes}-byte blocks;
          pad it to {align_up(length, BLOCK_FLOATS)}
    values:
      REGISTER_BYTES: arch.vector_register_bytes
      length:
        by_arch:
          registers: shape[-1] if as_vendor else align_up(shape[-1], BLOCK_FLOATS)
          buffers:
            - when: len(shape) > 1
              then:
                refuse: the shape must be 1-D on this architecture; give [{shape[-1]}], and make one call for each row
            - when: shape[0] == 0 or shape[0] % BLOCK_FLOATS != 0
              then:
                refuse: >-
                  the length must fill whole {arch.block_bytes}-byte blocks;
                  pad it to {align_up(max(shape[0], 1), BLOCK_FLOATS)}
            - otherwise: shape[0]

      # The row is folded to a power of two, and each register of that leaves one sum, kept in pairs of registers.
      register_floats: REGISTER_BYTES // FLOAT_BYTES
      partial_sum_floats: align_up(floor_pow2(length) // register_floats, 2 * register_floats)
      scratch_floats(floats_in_hand):
        by_arch:
          registers: length + partial_sum_floats
          buffers: 2 * floats_in_hand + 2 * REPEAT_FLOATS
    outputs:
      min_bytes: scratch_floats(REPEAT_FLOATS) * FLOAT_BYTES
      max_bytes: scratch_floats(max(length, REPEAT_FLOATS)) * FLOAT_BYTES
    reproduces:
      - functions: [GetWelfordFinalizeMaxMinTmpSize]
        parameters: {srcShape: shape, typeSize: int, isReuseSource: bool}
        inputs:
          shape: srcShape
          reuse_source: isReuseSource
        returns: [maxValue, minValue]
    examples:
      - {arch: DAV_3510, given: {shape: [8192]}, expect: {min_bytes: 33280, max_bytes: 33280}}
      - {arch: DAV_2201, given: {shape: [4096]}, expect: {min_bytes: 1024, max_bytes: 33280}}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [348]}
        expect: {min_bytes: 1904, max_bytes: 1904}
        warns: does not fill whole 32-byte blocks
