# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  normalize.size:
    about: Least and most scratch space for Normalize, which applies a known mean and variance.
    include: [norm.units, norm.any_dtype, norm.kernels, norm.support_with_bfloat16, norm.bfloat16_in_registers,
      check.warn_if_empty]
    archs:
      registers: [DAV_3510, DAV_5102]
      buffers: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    inputs:
      shape: {type: shape, about: "[A, R]: A rows of R elements, before padding."}
      gamma_dtype: {type: dtype, default: dtype, about: The element type of gamma and beta.}
      reuse_source: bool = false  # makes no difference
    require:
      - that: len(shape) >= 2 or not uses_buffers
        message: the shape must be [A, R]; give [1, {prod(shape)}]
      - that: prod(shape[2:]) == 1 or not uses_buffers
        message: the vendor reads only the first two axes of {shape}; give [{prod(shape[:-1])}, {shape[-1]}]
        vendor: warns
      - that: gamma_dtype in (dtype, float32)
        message: the kernel takes no {gamma_dtype} gamma with a {dtype} input; give gamma the input's dtype, or float32
        vendor: warns
    ensure:
      - that: as_vendor or min_bytes <= max_bytes
        message: max_bytes ({max_bytes}) is below min_bytes ({min_bytes})
    values:
      TILE_ROWS: 8  # rows that one broadcast of the statistics covers
      uses_buffers: buffers
      rows: shape[0]
      padded_length: align_up(shape[1], BLOCK_BYTES // sizeof(dtype))

      work_bytes(rows_in_hand): 2 * buffer_bytes(rows_in_hand * padded_length)
      # Gamma and beta as float32. The maximum counts them even where they are float32 already.
      gamma_beta_bytes: 2 * buffer_bytes(padded_length)
      widened_bytes: 0 if sizeof(gamma_dtype) == FLOAT_BYTES else gamma_beta_bytes
      rstd_bytes: buffer_bytes(rows)
    outputs:
      min_bytes: max(work_bytes(1) + widened_bytes, rstd_bytes) if uses_buffers else 0
      max_bytes: work_bytes(align_up(rows, TILE_ROWS)) + gamma_beta_bytes if uses_buffers else 0
    reproduces:
      - functions: [GetNormalizeMaxMinTmpSize]
        parameters: [srcShape, typeSizeU: int, typeSizeT: int, isReuseSource, isComputeRstd, isOnlyOutput: bool]
        require:
          - that: isComputeRstd and not isOnlyOutput
            message: Normalize always returns rstd as well; set isComputeRstd, and clear isOnlyOutput
        inputs:
          dtype: dtype_of_size(typeSizeT)
          gamma_dtype: dtype_of_size(typeSizeU)
        returns: [maxValue, minValue]
    examples:
      - arch: DAV_2201
        given: {shape: [128, 64], dtype: float16, gamma_dtype: float32}
        expect: {min_bytes: 512, max_bytes: 66048}
      - {arch: DAV_3510, given: {shape: [256, 27], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
      - arch: DAV_2201
        as_vendor: true
        given: {shape: [21, 512], dtype: float16, gamma_dtype: int64}
        expect: {min_bytes: 8192, max_bytes: 102400}
        warns: takes no int64 gamma
