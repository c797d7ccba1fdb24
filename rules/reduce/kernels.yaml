# yaml-language-server: $schema=../../schemas/rules.schema.json
# What the reductions' kernels write on DAV_3510 and DAV_5102, which can be far more than the vendor's size.
# The formulas follow the kernels' source and a trace of them on a host: see docs/vendor-defects.md.
parts:
  reduce.kernel:
    about: The kernel folds the reduced axis in halves, and the first fold goes to scratch space.
    include: [reduce.inputs]
    needs:
      folds_in_source: whether the folds go to the source, and not to scratch space
      packs_rows: whether RA folds several short rows in one register
    archs: [DAV_3510, DAV_5102]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    values:
      BLOCK_BYTES: arch.block_bytes
      REGISTER_BYTES: arch.vector_register_bytes
      LONGEST_FOLD: 32768
      rows: shape[0]
      columns: shape[1]
      row_bytes: columns * sizeof(dtype)
      whole_blocks: row_bytes % BLOCK_BYTES == 0
      # 8-byte elements take a pair of registers.
      lanes: REGISTER_BYTES // min(sizeof(dtype), 4)
      short_rows: sizeof(dtype) < 8 and columns <= lanes // 2

      # The first fold leaves the largest power of two below the length of the axis.
      kept_columns: min(floor_pow2(columns - 1), LONGEST_FOLD)
      kept_rows_bytes: floor_pow2(rows - 1) * row_bytes
      # A row of more than twice LONGEST_FOLD runs on past its share.
      last_row_columns: max(kept_columns, align_down(columns - kept_columns, lanes))

      ar_bytes:
        - when: rows == 0 or columns <= lanes
          then: 0
        - otherwise: ((rows - 1) * kept_columns + last_row_columns) * sizeof(dtype)
      ra_bytes:
        - when: rows <= 1
          then: 0
        - when: rows == 2 and (packs_rows or sizeof(dtype) < 8 and columns > lanes)
          then: 0
        # The second fold of packed rows stores whole registers.
        - when: rows > 4 and packs_rows
          then: max(kept_rows_bytes, align_up(kept_rows_bytes // 2, lanes * sizeof(dtype)))
        - otherwise: kept_rows_bytes
    outputs:
      uint64 touched_bytes:
        - when: folds_in_source
          then: 0
        - otherwise: align_up(ar_bytes if pattern == AR else ra_bytes, BLOCK_BYTES)

  reduce.overrun:
    about: The warning of a size table whose kernel writes more.
    needs:
      traced: whether the operator's kernel table covers this architecture
      kernel_bytes: what the operator's kernel table gives
    warn:
      - unless: not traced or kernel_bytes <= min_bytes
        message: >-
          the kernel writes {kernel_bytes} bytes of scratch space, more than the vendor's {min_bytes};
          allocate {kernel_bytes} bytes, or set reuse_source
    values:
      traced_kernel_bytes: kernel_bytes if traced else 0

  reduce.overwrite:
    about: Max, Min, Sum and Mean fold rows that are not whole blocks in the source, whatever reuse_source says.
    include: [reduce.overrun]
    require:
      - that: not traced or reuse_source or columns * sizeof(dtype) % BLOCK_BYTES == 0 or folds_in_registers
        message: >-
          the kernel overwrites the source although reuse_source is off, as rows of {columns * sizeof(dtype)} bytes
          are not whole {BLOCK_BYTES}-byte blocks; pad them to {align_up(columns, BLOCK_BYTES // sizeof(dtype))}
          elements, or set reuse_source
        vendor: warns
    values:
      REGISTER_BYTES: arch.vector_register_bytes
      folds_in_registers:
        - when: pattern == AR
          then: rows == 0 or columns <= REGISTER_BYTES // min(sizeof(dtype), 4)
        - otherwise: rows in (0, 1, 2, 4) or rows == 8 and sizeof(dtype) < 8

  reduce.aligned_loads:
    about: Prod, Any and All have no path for rows that are not whole blocks. The size holds for the padded rows too.
    include: [reduce.overrun]
    warn:
      - unless: not traced or columns * sizeof(dtype) % BLOCK_BYTES == 0
        message: >-
          the last axis ({columns}) does not fill whole {BLOCK_BYTES}-byte blocks;
          pad it to {align_up(columns, BLOCK_BYTES // sizeof(dtype))}, and give the kernel that length

alike:
  # These four have a path of their own for rows that are not whole blocks.
  - tables:
      reduce_max.kernel:
        op: ReduceMax
        dtypes: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64, uint64]
        packs: short_rows
      reduce_min.kernel:
        op: ReduceMin
        dtypes: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64, uint64]
        packs: row_bytes <= REGISTER_BYTES // 2  # of 8-byte elements too
      reduce_sum.kernel: {op: ReduceSum, dtypes: [float32, int32, uint32, int64, uint64], packs: short_rows}
      reduce_mean.kernel: {op: ReduceMean, dtypes: [float32], packs: short_rows}
    about: Scratch space that the $op kernel writes.
    include: [reduce.kernel]
    inputs:
      dtype: $dtypes
    values:
      folds_in_source: reuse_source or not whole_blocks
      packs_rows: $packs

  - tables:
      reduce_prod.kernel: {op: ReduceProd, dtypes: [float32]}
      reduce_any.kernel: {op: ReduceAny, dtypes: [float32, uint8]}
      reduce_all.kernel: {op: ReduceAll, dtypes: [float32, uint8]}
    about: Scratch space that the $op kernel writes.
    include: [reduce.kernel]
    inputs:
      dtype: $dtypes
    values:
      folds_in_source: reuse_source
      packs_rows: short_rows

examples:
  reduce_max.kernel:
    - {arch: DAV_3510, given: {shape: [8, 512], dtype: float32, pattern: AR}, expect: {touched_bytes: 8192}}
    - {arch: DAV_3510, given: {shape: [8, 1024], dtype: bfloat16, pattern: RA}, expect: {touched_bytes: 8192}}
  reduce_min.kernel:
    - {arch: DAV_3510, given: {shape: [8, 1024], dtype: float16, pattern: AR}, expect: {touched_bytes: 8192}}
    - {arch: DAV_3510, given: {shape: [8, 1024], dtype: float16, pattern: RA}, expect: {touched_bytes: 8192}}
  reduce_sum.kernel:
    - {arch: DAV_3510, given: {shape: [8, 800], dtype: float32, pattern: AR}, expect: {touched_bytes: 16384}}
    - {arch: DAV_3510, given: {shape: [8, 1024], dtype: int32, pattern: RA}, expect: {touched_bytes: 16384}}
  reduce_mean.kernel:
    - {arch: DAV_3510, given: {shape: [8, 520], dtype: float32, pattern: AR}, expect: {touched_bytes: 16384}}
    - {arch: DAV_3510, given: {shape: [16, 1168], dtype: float32, pattern: RA}, expect: {touched_bytes: 37376}}
  reduce_prod.kernel:
    - {arch: DAV_3510, given: {shape: [32, 512], dtype: float32, pattern: RA}, expect: {touched_bytes: 32768}}
    - {arch: DAV_3510, given: {shape: [8, 752], dtype: float32, pattern: AR}, expect: {touched_bytes: 16384}}
  reduce_any.kernel:
    - {arch: DAV_3510, given: {shape: [32, 512], dtype: float32, pattern: AR}, expect: {touched_bytes: 32768}}
    - {arch: DAV_3510, given: {shape: [32, 256], dtype: float32, pattern: RA}, expect: {touched_bytes: 16384}}
  reduce_all.kernel:
    - {arch: DAV_3510, given: {shape: [8, 560], dtype: float32, pattern: AR}, expect: {touched_bytes: 16384}}
    - {arch: DAV_3510, given: {shape: [8, 512], dtype: uint8, pattern: RA}, expect: {touched_bytes: 2048}}
