# yaml-language-server: $schema=../../schemas/rules.schema.json
# Sort, and the Concat that prepares its input. Each needs one exact amount, so minimum and maximum are equal.
parts:
  sort.merging:
    include: [check.has_elements, check.count_in_32_bits]
    needs:
      sized_count: the elements that the size is for, with any padding
    # A merge sort moves each value with its index: as an 8-byte record, or as a proposal of 8 elements.
    archs:
      records: [DAV_2201, DAV_3003, DAV_3510]
      proposals: [DAV_1001, DAV_2002, DAV_3002, DAV_3113, DAV_5102]
    inputs:
      shape: shape
      dtype: [float16, float32]
    warn:
      - unless: count * sizeof(dtype) < chip.usable_ub_bytes
        message: the input alone ({count * sizeof(dtype)} bytes) fills the UB; sort it in pieces and merge them
    values:
      PROPOSAL_ELEMENTS: 8
      count: prod(shape)
      sized_count: count
      proposal_bytes: sized_count * PROPOSAL_ELEMENTS * sizeof(dtype)
    signature:
      parameters: [elemCount: int, dataTypeSize]
      inputs:
        shape: (elemCount,)

  sort.repeats:
    needs:
      repeat_elements: elements that one repeat takes
    require:
      - that: count <= MOST_REPEATS * repeat_elements
        message: >-
          one call takes at most {MOST_REPEATS} repeats of {repeat_elements},
          so {MOST_REPEATS * repeat_elements} elements, not {count}; sort the input in pieces and merge them
        vendor: warns
    warn:
      - unless: count % repeat_elements == 0
        message: >-
          the kernel takes whole repeats of {repeat_elements} elements;
          pad {count} to {align_up(count, repeat_elements)}
    values:
      MOST_REPEATS: 255
      sized_count: count if as_vendor else align_up(count, repeat_elements)

tables:
  sort.size:
    about: Scratch space for Sort, the merge sort of a concatenated input.
    include: [sort.merging, sort.repeats]
    support:
      DAV_2002, DAV_2201, DAV_3510: [float16, float32]
      DAV_3003, DAV_3113: [float16]
      DAV_1001, DAV_3002: none
    values:
      RECORD_BYTES: 8
      repeat_elements: {by_arch: {records: 32, DAV_1001: 16, DAV_2002: 16, DAV_3002: 32, DAV_3113: 32, DAV_5102: 32}}
    outputs:
      min_bytes:
        by_arch:
          records: sized_count * RECORD_BYTES
          proposals: proposal_bytes
      max_bytes: min_bytes
    reproduces:
      - functions: {GetSortTmpSize: max_bytes}
    examples:
      - {arch: DAV_2201, given: {shape: [512], dtype: float32}, expect: {max_bytes: 4096}}
      - {arch: DAV_3510, given: {shape: [2048], dtype: float32}, expect: {max_bytes: 16384}}
      # Derived: 8 bytes an element as records, and 16 as float16 proposals.
      - arch: DAV_2201
        as_vendor: true
        given: {shape: [8192], dtype: float16}
        expect: {min_bytes: 65536}
        warns: at most 255 repeats of 32

  concat.size:
    about: Scratch space for Concat, which packs values for Sort.
    include: [sort.merging, sort.repeats]
    support:
      DAV_2002, DAV_2201, DAV_3510: [float16, float32]
      DAV_1001, DAV_3002: none
    values:
      repeat_elements: 16
    outputs:
      min_bytes:
        by_arch:
          records: 0  # Sort builds the records itself
          proposals: proposal_bytes
      max_bytes: min_bytes
    reproduces:
      - functions: {GetConcatTmpSize: max_bytes}
    examples:
      - {arch: DAV_2201, given: {shape: [512], dtype: float32}, expect: {max_bytes: 0}}
      - {arch: DAV_2002, given: {shape: [1024], dtype: float16}, expect: {max_bytes: 16384}}
      - arch: DAV_2002
        as_vendor: true
        given: {shape: [5120], dtype: float16}
        expect: {max_bytes: 81920}
        warns: at most 255 repeats of 16
