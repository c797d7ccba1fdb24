# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  topk_radix.whole_rows:
    include: [topk.two_axes]
    require:
      - that: inner > 0 and inner % ROW_MULTIPLE == 0
        message: rows come in multiples of {ROW_MULTIPLE}; pad the last axis to {align_up(max(inner, 1), ROW_MULTIPLE)}

tables:
  topk_radix.size:
    about: Scratch space for TopK by radix select.
    include: [topk_radix.whole_rows, topk.k_in_row, topk.row_limit]
    archs: [DAV_3510, DAV_5102]
    uses_api_reserve: [DAV_3510]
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
      - that: outer > 0
        message: the shape {shape} holds no elements; give each axis a length of 1 or more
        vendor: warns
      - that: mode == normal or inner == ROW_MULTIPLE
        message: the small mode takes rows of exactly {ROW_MULTIPLE}, not {inner}; use the normal mode
        vendor: warns
    warn:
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
          - inner: int
          - outter: int
          - k: int
          - isReuseSource
          - isInitIndex
          - mode: [TOPK_NORMAL, TOPK_NSMALL]
          - isLargest
          - dataType
          # The vendor reads neither of the next two: this overload always sizes a radix select.
          - algo: {type: [RADIX_SELECT, MERGE_SORT], default: MERGE_SORT}
          - order: {type: [UNSET, LARGEST, SMALLEST], default: UNSET}
          - sorted: bool = true
        inputs:
          shape: (outter, inner)
          mode: small if mode == TOPK_NSMALL else normal
        returns: [maxValue, minValue]
    examples:
      - arch: DAV_3510
        given: {shape: [8, 4096], dtype: int16, k: 4096, largest: false, sorted: false}
        expect: {min_bytes: 49152, max_bytes: 49152}
      - arch: DAV_3510
        given: {shape: [8, 1280], dtype: float32, k: 26, index_given: true}
        expect: {min_bytes: 16352, max_bytes: 16352}
      - {arch: DAV_3510, given: {shape: [8, 256], dtype: float16, k: 300}, refused: has no top 300}
