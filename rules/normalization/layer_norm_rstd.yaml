# yaml-language-server: $schema=../../schemas/rules.schema.json
# The LayerNorm that returns a mean and rstd, the reciprocal of the standard deviation.
parts:
  layer_norm_rstd.rows:
    include: [norm.units, norm.any_dtype, check.warn_if_empty]
    archs:
      registers: [DAV_3510, DAV_5102]
      passes: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    inputs:
      shape: {type: shape, about: "[A, R]: A rows of R elements, before padding."}
      compute_rstd: {type: bool, default: true, about: Whether rstd is returned or the variance.}
      reuse_source: bool = false  # makes no difference
    require:
      - that: len(shape) == 2
        message: the shape must be [A, R]; give [{prod(shape[:-1])}, {prod(shape[-1:])}]
    values:
      # Passes use no registers, but their tiling still divides 0 by a figure that comes from this one.
      REGISTER_BYTES: {by_arch: {registers: arch.vector_register_bytes, passes: arch.repeat_bytes}}
      register_floats: REGISTER_BYTES // FLOAT_BYTES
      rows: shape[0]
      length: shape[1]
      in_passes: passes
    signature:
      values:
        in_passes: passes
        # The vendor reads two axes, whatever the rank.
        axes: srcShape[:2] if in_passes else (srcShape[0], srcShape[-1])
      require:
        - that: len(srcShape) >= (2 if in_passes else 1)
          message: srcShape must be [A, R]; give [1, {prod(srcShape)}]
      warn:
        - unless: len(srcShape) == 4 or not in_passes
          message: the vendor logs an error unless srcShape has 4 axes, yet reads only {axes}; append 1s to quiet it
        - unless: prod(srcShape) == prod(axes)
          message: the vendor reads {srcShape} as {axes}; merge the axes to [A, R]

  layer_norm_rstd.needs:
    include: [norm.kernels, norm.support_with_bfloat16, norm.bfloat16_in_registers]
    values:
      # Each register of a row leaves one sum, and the sums are kept in pairs of registers.
      partial_sum_floats: align_up(ceil_div(length, register_floats), 2 * register_floats)
      register_bytes: (partial_sum_floats + (1 if compute_rstd else 2) * rows) * FLOAT_BYTES

tables:
  layer_norm_rstd.size:
    about: Least and most scratch space for the LayerNorm that returns rstd.
    include: [layer_norm_rstd.rows, layer_norm_rstd.needs]
    uses_api_reserve: [DAV_1001, DAV_2002, DAV_2201]
    require:
      - that: compute_rstd or not in_passes
        message: on this architecture the vendor has no size without rstd; set compute_rstd, or use layer_norm.size
    values:
      variance_bytes: buffer_bytes(rows)
    outputs:
      # Finding the statistics never takes more room than the Normalize that follows it.
      min_bytes:
        by_arch:
          registers: register_bytes
          passes: variance_bytes + normalize.size(shape=shape, dtype=dtype).min_bytes
      max_bytes:
        by_arch:
          registers: register_bytes
          passes: variance_bytes + normalize.size(shape=shape, dtype=dtype).max_bytes
    reproduces:
      - functions: [GetLayerNormMaxMinTmpSize]
        parameters: [srcShape, typeSize, isReuseSource, isComputeRstd, isOnlyOutput: bool]
        require:
          - that: len(srcShape) >= (2 if in_passes else 1)
            message: srcShape must be [A, R]; give [1, {prod(srcShape)}]
          - that: not isOnlyOutput
            message: LayerNorm always returns its statistics as well; clear isOnlyOutput
        inputs:
          shape: axes
        returns: [maxValue, minValue]
    examples:
      - {arch: DAV_2201, given: {shape: [4, 1280], dtype: float16}, expect: {min_bytes: 20512, max_bytes: 92192}}
      - {arch: DAV_3510, given: {shape: [9, 384], dtype: float32}, expect: {min_bytes: 548, max_bytes: 548}}
      # Derived: the vendor builds this size from variables that it never wrote.
      - {arch: DAV_2201, given: {shape: [8, 1024], dtype: float16, compute_rstd: false}, refused: no size without rstd}

  layer_norm_rstd.tiling:
    about: How the LayerNorm that returns rstd splits its rows to fit a workspace, or folds them in registers.
    include: [layer_norm_rstd.rows, norm.workspace, layer_norm_rstd.needs]
    uses_api_reserve: [DAV_1001, DAV_2002, DAV_2201]
    require:
      - that: length > 0 and (rows > 0 or not in_passes)
        message: the shape {shape} holds no elements; give each axis a length of 1 or more
      - that: length < pow2(31)
        message: rows of {length} overflow the vendor's 32-bit arithmetic; use shorter rows
      - that: compute_rstd or not in_passes
        message: on this architecture the kernel cannot return the variance; set compute_rstd, or use layer_norm.tiling
        vendor: warns
      - that: workspace_bytes >= least_bytes or not in_passes
        message: a workspace of {workspace_bytes} bytes holds no row; give workspace_bytes {needed_bytes} or more
      - that: workspace_bytes >= needed_bytes
        message: >-
          the kernel needs more than the {workspace_bytes} bytes of this workspace;
          give workspace_bytes {needed_bytes} or more
        vendor: warns
    ensure:
      - that: not in_passes or 1 <= aCurLength <= rows and loopRound * aCurLength + meanVarTailSize == rows
        message: '{loopRound} passes of {aCurLength} and a tail of {meanVarTailSize} do not cover the {rows} rows'
      - that: not in_passes or (secondTmpStartPos + oneTmpSize) * FLOAT_BYTES <= workspace_bytes
        message: a pass of {aCurLength} rows does not fit the workspace
    values:
      COPIES: 2
      padded_length: align_up(length, BLOCK_BYTES // sizeof(dtype))
      variance_floats: align_up(rows, BLOCK_FLOATS)
      least_bytes: (variance_floats + COPIES * padded_length) * FLOAT_BYTES
      # The kernel then runs Normalize in the same space, with an rstd for each row, or with gamma and beta widened too.
      normalize_floats: max(variance_floats, (COPIES if sizeof(dtype) == FLOAT_BYTES else 2 * COPIES) * padded_length)
      needed_bytes: (variance_floats + normalize_floats) * FLOAT_BYTES if in_passes else register_bytes
      pass_rows: min((workspace_floats - variance_floats) // COPIES // padded_length, rows)
      pass_floats: pass_rows * padded_length
      tail_rows: rows % pass_rows

      # In registers, a row is folded onto its head, a power of two. The mean divides by a power of two,
      # which is exact, and is then corrected to the true length.
      head_length: max(floor_pow2(length), register_floats)
      divisor: head_length if length <= head_length else 2 * head_length
    struct: LayerNormSeparateTiling
    # Each kind of architecture leaves the other's fields at 0.
    outputs:
      aLength: rows if in_passes else 0
      rLength: length
      halfAddRepeatTimes: 0
      rHeadLength: 0 if in_passes else head_length
      float32 k2Rec: float32_div(0 if in_passes else 1, divisor)
      float32 k2RRec: float32_div(0 if in_passes else divisor, length)
      inputXSize: rows * padded_length if in_passes else 0
      meanVarSize: rows if in_passes else 0
      numberOfTmpBuf: COPIES if in_passes else 0
      varianceTmpTensorPos: 0
      varianceTmpTensorSize: variance_floats if in_passes else 0
      tmpBufSize: workspace_floats if in_passes else 0
      oneTmpSize: pass_floats if in_passes else floor_log2(head_length)  # in registers it carries an exponent
      firstTmpStartPos: variance_floats if in_passes else 0
      secondTmpStartPos: variance_floats + pass_floats if in_passes else 0
      thirdTmpStartPos: 0
      loopRound: rows // pass_rows if in_passes else 0
      inputRoundSize: pass_floats if in_passes else 0
      inputTailSize: tail_rows * padded_length if in_passes else 0
      inputTailPos: (rows - tail_rows) * padded_length if in_passes else 0
      meanVarRoundSize: pass_rows if in_passes else 0
      meanVarTailSize: tail_rows if in_passes else 0
      meanVarTailPos: rows - tail_rows if in_passes else 0
      arCurLength: pass_floats if in_passes else 0
      aCurLength: pass_rows if in_passes else 0
      float32 rValueBack: float32_div(1 if in_passes else 0, length)
    reproduces:
      - functions: [GetLayerNormNDTilingInfo]
        parameters: [srcShape, stackBufferSize, typeSize, isReuseSource, isComputeRstd]
        inputs:
          shape: axes
    examples:
      - arch: DAV_2201
        given: {shape: [2, 3072], dtype: float16, workspace_bytes: 49184}
        expect: {aCurLength: 2, loopRound: 1, rHeadLength: 0}
      - arch: DAV_3510
        given: {shape: [8, 2048], dtype: float32, workspace_bytes: 544}
        expect: {aCurLength: 0, loopRound: 0, rHeadLength: 2048}
      - arch: DAV_2201
        as_vendor: true
        given: {shape: [15, 36], dtype: float32, compute_rstd: false, workspace_bytes: 2848}
        expect: {aCurLength: 8, loopRound: 1, rHeadLength: 0}
        warns: cannot return the variance
