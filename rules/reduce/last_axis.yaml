# yaml-language-server: $schema=../../schemas/rules.schema.json
# Sum and Mean reduce the last axis, one row at a time. Each repeat of a row leaves one partial sum in scratch space.
parts:
  last_axis.inputs:
    inputs:
      shape: {type: shape, about: "The vendor's size reads only the last axis, but give the rows too."}
      reuse_source: bool = false  # makes no difference
    require:
      - that: len(shape) > 0 and shape[-1] > 0
        message: the shape {shape} has nothing to reduce; give a last axis of 1 or more

  mean.dtypes:
    inputs:
      dtype: [float16, float32]
      sum_dtype: {type: [float16, float32], default: dtype, about: Element type that the kernel adds in.}
    require:
      - that: sizeof(sum_dtype) >= sizeof(dtype)
        message: a float32 input cannot be added in float16; make sum_dtype float32

  last_axis.common:
    needs:
      sum_dtype: element type of the partial sums
    include: [last_axis.inputs]
    archs:
      all_rows: [DAV_3510]
      one_row: [DAV_2201]
      untraced: [DAV_1001, DAV_2002, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    require:
      - that: columns + repeat_lanes <= pow2(32)
        message: the vendor rounds the last axis up in 32 bits, and {columns} overflows them; use a shorter axis
    values:
      BLOCK_BYTES: arch.block_bytes
      REPEAT_BYTES: arch.repeat_bytes
      columns: shape[-1]
      repeat_lanes: REPEAT_BYTES // sizeof(sum_dtype)
      partial_sums: ceil_div(columns, repeat_lanes)
      partial_sum_bytes: align_up(partial_sums * sizeof(sum_dtype), BLOCK_BYTES)

  last_axis.overrun:
    needs:
      kernel_bytes: what the operator's kernel table gives, or 0 where it has no answer
    warn:
      - unless: kernel_bytes <= min_bytes
        message: >-
          the kernel writes {kernel_bytes} bytes of scratch space, more than the vendor's {min_bytes};
          allocate {kernel_bytes} bytes

  last_axis.kernel:
    about: What the kernels write, from their source and a trace on a host. See docs/vendor-defects.md.
    include: [last_axis.inputs]
    needs:
      sum_dtype: element type of the partial sums
      step_bytes: how much of a row one instruction adds up
    values:
      BLOCK_BYTES: arch.block_bytes
      PITCH_STEP: 32  # in partial sums
      rows: prod(shape[:-1])
      columns: shape[-1]
      partial_sums: ceil_div(columns * sizeof(sum_dtype), step_bytes)
      # The kernel of DAV_3510 keeps the partial sums of every row at once.
      all_rows_bytes:
        - when: partial_sums == 1 or rows == 0
          then: 0
        - otherwise: ((rows - 1) * pitch + partial_sums) * sizeof(sum_dtype)
      pitch: align_up(partial_sums, PITCH_STEP)

tables:
  sum.size:
    about: Scratch space for Sum.
    include: [last_axis.common, last_axis.overrun, elementwise.floats, check.warn_if_empty,
      kernel.of_3510_with_kirins, support.floats_with_kirins]
    no_kernel: [DAV_1001, DAV_3002]
    inputs:
      dtype: dtype
    values:
      sum_dtype: dtype
      kernel_bytes: sum.kernel(shape=shape, dtype=dtype).touched_bytes if builds_3510_kernel else 0
    outputs:
      min_bytes: partial_sum_bytes if as_vendor else max(partial_sum_bytes, kernel_bytes)
      max_bytes: min_bytes
    reproduces:
      - functions: [GetSumMaxMinTmpSize]
        parameters: [n: int, typeSize, isReuseSource]
        inputs:
          shape: (n,)
        returns: [maxSize, minSize]
    examples:
      - {arch: DAV_2201, given: {shape: [4096], dtype: float32}, expect: {min_bytes: 256, max_bytes: 256}}
      - {arch: DAV_3510, given: {shape: [3073], dtype: float16}, expect: {min_bytes: 64, max_bytes: 64}}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [8, 1024], dtype: float32}
        expect: {min_bytes: 64}
        warns: the kernel writes 960 bytes
      # Derived: the safe reading gives what the traced kernel touches.
      - {arch: DAV_3510, given: {shape: [8, 1024], dtype: float32}, expect: {min_bytes: 960, max_bytes: 960}}

  sum.kernel:
    about: Scratch space that the Sum kernel writes.
    include: [last_axis.kernel]
    archs: [DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002]
    support:
      DAV_3510: [float16, float32]
    inputs:
      dtype: dtype
    values:
      sum_dtype: dtype
      step_bytes: arch.vector_register_bytes
    outputs:
      uint64 touched_bytes: align_up(all_rows_bytes, BLOCK_BYTES)
    examples:
      - {arch: DAV_3510, given: {shape: [8, 1024], dtype: float32}, expect: {touched_bytes: 960}}
      - {arch: DAV_3510, given: {shape: [16, 256], dtype: float32}, expect: {touched_bytes: 1952}}

  mean.size:
    about: Scratch space for Mean.
    include: [last_axis.common, mean.dtypes, last_axis.overrun, check.warn_if_empty, support.floats]
    warn:
      - unless: reserved_bytes >= partial_sum_bytes or kernel_bytes <= min_bytes
        message: >-
          the vendor sizes each of the {partial_sums} partial sums as one byte, not {sizeof(sum_dtype)};
          at full size a row takes {widened_row_bytes + partial_sum_bytes} bytes
    values:
      traced: true  # every architecture builds one of the two kernels
      kernel_bytes: mean.kernel(shape=shape, dtype=dtype, sum_dtype=sum_dtype).touched_bytes if traced else 0
      reserved_bytes: align_up(partial_sums, BLOCK_BYTES)  # the vendor sizes a partial sum as one byte
      widened_row_bytes:
        - when: sum_dtype != dtype
          then: align_up(columns, BLOCK_BYTES // sizeof(dtype)) * sizeof(sum_dtype)
        - otherwise: 0
      host_bytes: widened_row_bytes + reserved_bytes
    outputs:
      min_bytes: host_bytes if as_vendor else max(host_bytes, kernel_bytes)
      max_bytes: min_bytes
    reproduces:
      - functions: [GetMeanMaxMinTmpSize]
        parameters: [n: int, srcTypeSize, accTypeSize: int, isReuseSource]
        inputs:
          shape: (n,)
          sum_dtype: dtype_of_size(accTypeSize)
        returns: [maxSize, minSize]
    examples:
      - {arch: DAV_2201, given: {shape: [8, 128], dtype: float32}, expect: {min_bytes: 32}}
      - {arch: DAV_3510, given: {shape: [16, 512], dtype: float16, sum_dtype: float32}, expect: {min_bytes: 2080}}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [2048], dtype: float32}
        expect: {min_bytes: 32, max_bytes: 32}
        warns: the kernel writes 128 bytes
      # Derived: 32 partial sums of 4 bytes.
      - {arch: DAV_3510, given: {shape: [2048], dtype: float32}, expect: {min_bytes: 128, max_bytes: 128}}

  mean.kernel:
    about: Scratch space that the Mean kernel writes.
    include: [last_axis.kernel, mean.dtypes]
    archs:
      all_rows: [DAV_3510, DAV_5102]
      one_row: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    values:
      step_bytes: {by_arch: {all_rows: arch.vector_register_bytes, one_row: arch.repeat_bytes}}
      one_row_bytes:
        - when: rows == 0
          then: 0
        # The padded row is widened first, and the partial sums follow it.
        - when: sum_dtype != dtype
          then: (align_up(columns, BLOCK_BYTES // sizeof(dtype)) + partial_sums) * sizeof(sum_dtype)
        - otherwise: 0 if partial_sums == 1 else partial_sums * sizeof(sum_dtype)
    outputs:
      uint64 touched_bytes:
        by_arch:
          all_rows: align_up(all_rows_bytes, BLOCK_BYTES)
          one_row: align_up(one_row_bytes, BLOCK_BYTES)
    examples:
      - {arch: DAV_2201, given: {shape: [16, 1024], dtype: float32}, expect: {touched_bytes: 64}}
      - {arch: DAV_3510, given: {shape: [8, 1024], dtype: float16}, expect: {touched_bytes: 480}}

  mean.factors:
    about: Copies of its input that Mean keeps in scratch space.
    include: [elementwise.factors, support.floats]
    values:
      half_copies: 1
      float_copies: 1
    reproduces:
      - functions: [GetMeanTmpBufferFactorSize]
        returns: [maxLiveNodeCount, extraBuffer]
    examples:
      - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 1, extra_bytes: 0}}
      - {arch: DAV_3510, given: {dtype: float16}, expect: {live_copies: 1, extra_bytes: 0}}
