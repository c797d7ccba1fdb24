# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  topk_radix.size:
    about: Scratch space for TopK by radix select.
    include: [topk.row_limit]
    archs: [DAV_3510, DAV_5102]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    support:
      DAV_3510: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64, uint64]
    inputs:
      shape: {type: shape, about: "[outer, inner]: the top k of each row of inner elements are taken."}
      dtype: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64, uint64]
      k: int
      mode: {type: [normal, small], default: normal, about: Small takes all rows at once; they must be 32 long.}
      largest: {type: bool, default: true, about: Whether the largest values are taken or the smallest.}
      sorted: {type: bool, default: true, about: Whether the k results come out in order.}
      index_given: {type: bool, default: false, about: Whether the caller supplies an index for each value.}
      reuse_source: bool = false
    require:
      - that: len(shape) == 2
        message: the shape must be [outer, inner]; give [{prod(shape[:-1])}, {prod(shape[-1:])}]
      - that: inner > 0 and inner % ROW_MULTIPLE == 0
        message: rows come in multiples of {ROW_MULTIPLE}; pad the last axis to {align_up(max(inner, 1), ROW_MULTIPLE)}
      - that: 1 <= k <= inner
        message: a row of {inner} has no top {k}; give k from 1 to {inner}
    warn:
      - unless: outer > 0
        message: the shape {shape} holds no elements; give each axis a length of 1 or more
      - unless: mode == normal or inner == ROW_MULTIPLE
        message: the small mode takes rows of exactly {ROW_MULTIPLE}, not {inner}; use the normal mode
      - unless: not reuse_source or dtype == float32 or not needs_flipping
        message: >-
          the vendor documents reuse_source for float32 only, yet leaves {inner * sizeof(dtype)} bytes out of
          the size for {dtype}; turn reuse_source off
    values:
      ROW_MULTIPLE: 32
      INDEX_BYTES: 4
      HISTOGRAM_BYTES: 256 * 2  # a uint16 count for each value of a byte
      SHORTEST_64_BIT_ROW: 256

      outer: shape[0]
      inner: shape[1]

      candidate_bytes: sizeof(dtype) * (max(inner, SHORTEST_64_BIT_ROW) if sizeof(dtype) == 8 else inner)
      # The histogram and the candidates' indices take turns in one buffer.
      histogram_or_index_bytes: max(HISTOGRAM_BYTES, inner * INDEX_BYTES)
      # Radix select finds the largest unsigned numbers. Anything else has its bits flipped to fit, in a copy.
      needs_flipping: dtype not in (uint8, uint16, uint32, uint64) or not largest
      flipped_bytes: inner * sizeof(dtype) if needs_flipping and not reuse_source else 0
      made_index_bytes:
        - when: index_given
          then: 0
        - when: mode == small
          then: outer * inner * INDEX_BYTES
        - otherwise: inner * INDEX_BYTES
      sort_bytes:
        - when: sorted
          then: sort_radix.size(shape=(k,), dtype=dtype, index_given=true, index_dtype=int32).max_bytes
        - otherwise: 0
    outputs:
      min_bytes: candidate_bytes + histogram_or_index_bytes + flipped_bytes + made_index_bytes + sort_bytes
      max_bytes: min_bytes
    reproduces:
      - functions: [GetTopKMaxMinTmpSize]
        parameters:
          inner: int
          outter: int
          k: int
          isReuseSource: bool
          isInitIndex: bool
          mode: [TOPK_NORMAL, TOPK_NSMALL]
          isLargest: bool
          dataType: dtype
          # The vendor reads neither of the next two: this overload always sizes a radix select.
          algo: {type: [RADIX_SELECT, MERGE_SORT], default: MERGE_SORT}
          order: {type: [UNSET, LARGEST, SMALLEST], default: UNSET}
          sorted: bool = true
        inputs:
          shape: (outter, inner)
          dtype: dataType
          k: k
          mode: small if mode == TOPK_NSMALL else normal
          largest: isLargest
          sorted: sorted
          index_given: isInitIndex
          reuse_source: isReuseSource
        returns: {maxValue: max_bytes, minValue: min_bytes}
    examples:
      - arch: DAV_3510
        given: {shape: [8, 32], dtype: float16, k: 11, mode: small}
        expect: {min_bytes: 2592, max_bytes: 2592}
      - arch: DAV_3510
        given: {shape: [1, 256], dtype: float32, k: 8, largest: false, sorted: false}
        expect: {min_bytes: 4096, max_bytes: 4096}
      - arch: DAV_3510
        given: {shape: [8, 64], dtype: int8, k: 12, index_given: true}
        expect: {min_bytes: 1376, max_bytes: 1376}
      - arch: DAV_3510
        given: {shape: [7, 1023], dtype: uint64, k: 4, largest: false, sorted: false}
        refused: true
      - arch: DAV_3510
        given: {shape: [7, 32], dtype: uint16, k: 0, mode: small, sorted: false, reuse_source: true}
        refused: true
      - arch: DAV_3510
        given: {shape: [1, 256], dtype: int8, k: 28, mode: small, sorted: false}
        expect: {min_bytes: 2560, max_bytes: 2560}
        warns: true
      - arch: DAV_3510
        given: {shape: [0, 64], dtype: int64, k: 24, largest: false, index_given: true, reuse_source: true}
        expect: {min_bytes: 3680, max_bytes: 3680}
        warns: true
      # Derived: 2 bytes for each candidate and 4 for its index.
      - arch: DAV_3510
        given: {shape: [4, 1024], dtype: float16, k: 8, sorted: false, index_given: true, reuse_source: true}
        expect: {min_bytes: 6144}
        warns: for float32 only
