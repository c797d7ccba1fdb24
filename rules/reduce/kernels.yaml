# yaml-language-server: $schema=../../schemas/rules.schema.json
# What the reductions' kernels write on DAV_3510, which can be far more than the vendor's size.
# The formulas follow the kernels' source and a trace of them on a host: see docs/vendor-defects.md.
parts:
  reduce.kernel:
    about: The kernel folds the reduced axis in halves, and the first fold goes to scratch space.
    include: [reduce.inputs]
    needs:
      folds_in_source: whether the folds go to the source, and not to scratch space
      packs_rows: whether RA folds several short rows in one register
    archs: [DAV_3510]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    values:
      BLOCK_BYTES: 32
      REGISTER_BYTES: 256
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
        in_fit: covered
        message: >-
          the kernel writes {kernel_bytes} bytes of scratch space, more than the vendor's {min_bytes};
          allocate {kernel_bytes} bytes, or set reuse_source

  reduce.overwrite:
    about: Max, Min, Sum and Mean fold rows that are not whole blocks in the source, whatever reuse_source says.
    include: [reduce.overrun]
    warn:
      - unless: not traced or reuse_source or columns * sizeof(dtype) % BLOCK_BYTES == 0 or folds_in_registers
        message: >-
          the kernel overwrites the source although reuse_source is off, as rows of {columns * sizeof(dtype)} bytes
          are not whole {BLOCK_BYTES}-byte blocks; pad them to {align_up(columns, BLOCK_BYTES // sizeof(dtype))}
          elements, or keep a copy of the source
    values:
      REGISTER_BYTES: 256
      folds_in_registers:
        - when: pattern == AR
          then: rows == 0 or columns <= REGISTER_BYTES // min(sizeof(dtype), 4)
        - otherwise: rows in (0, 1, 2, 4) or rows == 8 and sizeof(dtype) < 8

tables:
  reduce_max.kernel:
    about: Scratch space that the ReduceMax kernel writes.
    include: [reduce.kernel]
    inputs:
      dtype: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64, uint64]
    values:
      folds_in_source: reuse_source or not whole_blocks
      packs_rows: short_rows
    examples:
      - {arch: DAV_3510, given: {shape: [7, 16], dtype: bfloat16, pattern: AR}, expect: {touched_bytes: 0}}
      - {arch: DAV_3510, given: {shape: [65, 9], dtype: bfloat16, pattern: AR, reuse_source: true}, expect: {touched_bytes: 0}}
      - {arch: DAV_3510, given: {shape: [152, 256], dtype: bfloat16, pattern: AR}, expect: {touched_bytes: 38912}}
      - {arch: DAV_3510, given: {shape: [2, 16], dtype: bfloat16, pattern: RA}, expect: {touched_bytes: 0}}
      - {arch: DAV_3510, given: {shape: [1, 368], dtype: bfloat16, pattern: RA}, expect: {touched_bytes: 0}}
      - {arch: DAV_3510, given: {shape: [4, 16], dtype: bfloat16, pattern: RA}, expect: {touched_bytes: 64}}
      - {arch: DAV_3510, given: {shape: [128, 16], dtype: bfloat16, pattern: RA}, expect: {touched_bytes: 2048}}

  reduce_min.kernel:
    about: Scratch space that the ReduceMin kernel writes.
    include: [reduce.kernel]
    inputs:
      dtype: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64, uint64]
    values:
      folds_in_source: reuse_source or not whole_blocks
      packs_rows: row_bytes <= REGISTER_BYTES // 2  # 8-byte elements too
    examples:
      - {arch: DAV_3510, given: {shape: [29, 256], dtype: bfloat16, pattern: AR}, expect: {touched_bytes: 7424}}
      - {arch: DAV_3510, given: {shape: [3, 16], dtype: bfloat16, pattern: RA}, expect: {touched_bytes: 64}}

  reduce_sum.kernel:
    about: Scratch space that the ReduceSum kernel writes.
    include: [reduce.kernel]
    inputs:
      dtype: [float32, int32, uint32, int64, uint64]
    values:
      folds_in_source: reuse_source or not whole_blocks
      packs_rows: short_rows
    examples:
      - {arch: DAV_3510, given: {shape: [8, 800], dtype: float32, pattern: AR}, expect: {touched_bytes: 16384}}
      - {arch: DAV_3510, given: {shape: [5, 512], dtype: float32, pattern: RA}, expect: {touched_bytes: 8192}}

  reduce_mean.kernel:
    about: Scratch space that the ReduceMean kernel writes.
    include: [reduce.kernel]
    inputs:
      dtype: [float32]
    values:
      folds_in_source: reuse_source or not whole_blocks
      packs_rows: short_rows
    examples:
      - {arch: DAV_3510, given: {shape: [8, 520], dtype: float32, pattern: AR}, expect: {touched_bytes: 16384}}
      - {arch: DAV_3510, given: {shape: [15, 312], dtype: float32, pattern: RA}, expect: {touched_bytes: 9984}}

  reduce_prod.kernel:
    about: Scratch space that the ReduceProd kernel writes.
    include: [reduce.kernel]
    inputs:
      dtype: [float32]
    values:
      folds_in_source: reuse_source
      packs_rows: short_rows
    examples:
      - {arch: DAV_3510, given: {shape: [1, 296], dtype: float32, pattern: AR}, expect: {touched_bytes: 1024}}
      - {arch: DAV_3510, given: {shape: [17, 72], dtype: float32, pattern: RA}, expect: {touched_bytes: 4608}}

  reduce_any.kernel:
    about: Scratch space that the ReduceAny kernel writes.
    include: [reduce.kernel]
    inputs:
      dtype: [float32, uint8]
    values:
      folds_in_source: reuse_source
      packs_rows: short_rows
    examples:
      - {arch: DAV_3510, given: {shape: [2, 80], dtype: float32, pattern: AR}, expect: {touched_bytes: 512}}
      - {arch: DAV_3510, given: {shape: [86, 256], dtype: float32, pattern: RA}, expect: {touched_bytes: 65536}}

  reduce_all.kernel:
    about: Scratch space that the ReduceAll kernel writes.
    include: [reduce.kernel]
    inputs:
      dtype: [float32, uint8]
    values:
      folds_in_source: reuse_source
      packs_rows: short_rows
    examples:
      - {arch: DAV_3510, given: {shape: [3, 72], dtype: float32, pattern: AR}, expect: {touched_bytes: 768}}
      - {arch: DAV_3510, given: {shape: [17, 336], dtype: float32, pattern: RA}, expect: {touched_bytes: 21504}}
