# yaml-language-server: $schema=../../schemas/rules.schema.json
# Sort, and the Concat that prepares its input. Each needs one exact amount, so minimum and maximum are equal.
parts:
  sort.merging:
    # A merge sort moves each value with its index: as an 8-byte record, or as a proposal of 8 elements.
    archs:
      records: [DAV_2201, DAV_3003, DAV_3510]
      proposals: [DAV_1001, DAV_2002, DAV_3002, DAV_3113, DAV_5102]
    inputs:
      shape: shape
      dtype: [float16, float32]
    require:
      - that: count > 0
        message: the shape {shape} holds no elements; give each axis a length of 1 or more
      - that: count < pow2(32)
        message: the vendor counts elements in 32 bits, and {shape} overflows them; use a smaller shape
    warn:
      - unless: count * sizeof(dtype) < chip.usable_ub_bytes
        message: the input alone ({count * sizeof(dtype)} bytes) fills the UB; sort it in pieces and merge them
    values:
      PROPOSAL_ELEMENTS: 8
      count: prod(shape)
      proposal_bytes: count * PROPOSAL_ELEMENTS * sizeof(dtype)
    signature:
      parameters: {elemCount: int, dataTypeSize: int}
      inputs:
        shape: (elemCount,)
        dtype: dtype_of_size(dataTypeSize)

tables:
  sort.size:
    about: Scratch space for Sort, the merge sort of a concatenated input.
    include: [sort.merging]
    values:
      RECORD_BYTES: 8
    outputs:
      min_bytes:
        by_arch:
          records: count * RECORD_BYTES
          proposals: proposal_bytes
      max_bytes: min_bytes
    reproduces:
      - functions: {GetSortTmpSize: max_bytes}
    examples:
      - arch: DAV_3510
        given: {shape: [7], dtype: float16}
        expect: {max_bytes: 56}
      - arch: DAV_3002
        given: {shape: [5], dtype: float32}
        expect: {max_bytes: 160}
      - arch: DAV_3113
        given: {shape: [0], dtype: float16}
        refused: true
      - arch: DAV_2201
        given: {shape: [98176], dtype: float16}
        expect: {max_bytes: 785408}
        warns: true

  concat.size:
    about: Scratch space for Concat, which packs values for Sort.
    include: [sort.merging]
    outputs:
      min_bytes:
        by_arch:
          records: 0  # Sort builds the records itself
          proposals: proposal_bytes
      max_bytes: min_bytes
    reproduces:
      - functions: {GetConcatTmpSize: max_bytes}
    examples:
      - arch: DAV_3510
        given: {shape: [2], dtype: float16}
        expect: {max_bytes: 0}
      - arch: DAV_5102
        given: {shape: [16], dtype: float32}
        expect: {max_bytes: 512}
      - arch: DAV_3003
        given: {shape: [0], dtype: float16}
        refused: true
      - arch: DAV_2201
        given: {shape: [98208], dtype: float16}
        expect: {max_bytes: 0}
        warns: true
