# yaml-language-server: $schema=../../schemas/rules.schema.json
# TopK by merge sort. It needs one exact amount, so its minimum and maximum are equal.
parts:
  topk.merging:
    include: [topk.two_axes, check.has_elements]
    needs:
      negated_element_bytes: room for one negated value, where the small mode looks for the smallest
    # A value is sorted with its index: as a proposal of 8 elements, or as an 8-byte record in UB or in registers.
    archs:
      proposals: [DAV_2002]
      records: [DAV_1001, DAV_2201, DAV_3002, DAV_3113]
      registers: [DAV_3003, DAV_3510, DAV_5102]
    inputs:
      shape: {type: shape, about: "[outer, inner]: the top k of each row of inner elements are taken."}
      dtype: [float16, float32]
      mode: {type: [normal, small], default: normal, about: Small takes all rows at once; they must be 32 long.}
      largest: {type: bool, default: true, about: Whether the largest values are taken or the smallest.}
      index_given: {type: bool, default: false, about: Whether the caller supplies an index for each value.}
      reuse_source: bool = false  # makes no difference
    require:
      - that: prod(shape) < pow2(31)
        message: the vendor counts elements in an int32, and {shape} overflows it; use a smaller shape
      - that: by_row or inner == SORT_RUN
        message: the small mode takes rows of exactly {SORT_RUN}, not {inner}; pad shorter rows, or use the normal mode
      - that: index_given or can_make_index or dtype != float16
        message: in float16 this architecture numbers rows of up to {LONGEST_NUMBERED_ROW} only; set index_given
        vendor: warns
      - that: by_row or outer <= MOST_REPEATS or not sorts_a_row_a_repeat
        message: the small mode sorts at most {MOST_REPEATS} rows, not {outer}; take fewer rows a call
        vendor: warns
      - that: not given(chip.usable_ub_bytes) or input_bytes <= chip.usable_ub_bytes
        message: the input alone ({input_bytes} bytes) is larger than the UB; take fewer rows a call
        vendor: warns
    warn:
      - unless: inner % SORT_RUN == 0
        message: the last axis ({inner}) is not a multiple of {SORT_RUN}; pad it to {align_up(inner, SORT_RUN)}
      - unless: index_given or can_make_index or dtype == float16
        message: >-
          the vendor logs an error for rows over {LONGEST_NUMBERED_ROW} without index_given,
          but only the float16 kernel has that limit
        vendor: warns
    values:
      SORT_RUN: 32  # elements that one instruction sorts
      PROPOSAL_ELEMENTS: 8
      RECORD_BYTES: 8
      INDEX_BYTES: 4
      MASK_BYTES: 64
      LONGEST_NUMBERED_ROW: 2048
      MOST_REPEATS: 255

      outer: shape[0]
      inner: shape[1]
      by_row: mode == normal
      sorts_a_row_a_repeat: {by_arch: {proposals: false, records: true, registers: true}}
      row_elements: inner if as_vendor else align_up(inner, SORT_RUN)
      input_bytes: outer * row_elements * sizeof(dtype)
      can_make_index:
        by_arch: {proposals: inner <= LONGEST_NUMBERED_ROW, records: true, registers: true}

      # The elements that are sorted together, each as one entry.
      batch: row_elements if by_row else outer * row_elements
      entry_bytes:
        by_arch: {proposals: PROPOSAL_ELEMENTS * sizeof(dtype), records: RECORD_BYTES, registers: RECORD_BYTES}
      sorted_bytes: batch * entry_bytes
      # Merging goes back and forth between two buffers.
      merge_bytes: 2 * sorted_bytes
      made_index_bytes: 0 if index_given else batch * INDEX_BYTES
      negated_bytes: 0 if largest else batch * negated_element_bytes

      scratch_bytes:
        - when: by_row
          then:
            by_arch:
              proposals: merge_bytes + batch * INDEX_BYTES
              records: merge_bytes + made_index_bytes
              registers: merge_bytes + made_index_bytes
        - otherwise:
            by_arch:
              proposals: merge_bytes
              records: sorted_bytes + negated_bytes + MASK_BYTES + made_index_bytes
              registers: sorted_bytes + made_index_bytes

  topk.two_axes:
    require:
      - that: len(shape) == 2
        message: the shape must be [outer, inner]; give [{prod(shape[:-1])}, {prod(shape[-1:])}]

  topk.k_in_row:
    require:
      - that: 1 <= k <= inner
        message: a row of {inner} has no top {k}; give k from 1 to {inner}

  topk.row_limit:
    warn:
      - unless: inner <= LONGEST_ROW
        message: >-
          the vendor documents rows of at most {LONGEST_ROW}, not {inner};
          take the top k of each piece of a row, then of those results
    values:
      LONGEST_ROW: 4096

  topk.support:
    include: [topk.row_limit]
    support:
      DAV_2002, DAV_2201, DAV_3510: [float16, float32]
      DAV_3003, DAV_3113: [float16]
      DAV_1001, DAV_3002: none
    uses_api_reserve: [DAV_3510]

tables:
  topk.size:
    about: Scratch space for TopK by merge sort.
    include: [topk.merging, topk.support]
    no_kernel: [DAV_1001, DAV_3002]
    inputs:
      k: int = 1  # makes no difference to the size
    require:
      - that: 1 <= k <= inner
        message: a row of {inner} has no top {k}, so TopK has no tiling; give k from 1 to {inner}
        vendor: warns
    values:
      negated_element_bytes: 4  # even for float16, where the tiling uses 2
    outputs:
      min_bytes: scratch_bytes
      max_bytes: min_bytes
    reproduces:
      - functions: [GetTopKMaxMinTmpSize]
        parameters:
          - inner: int
          - outter: int
          - isReuseSource
          - isInitIndex
          - mode: [TOPK_NORMAL, TOPK_NSMALL]
          - isLargest
          - dataTypeSize
        inputs:
          shape: (outter, inner)
          mode: small if mode == TOPK_NSMALL else normal
        returns: [maxValue, minValue]
    examples:
      - arch: DAV_2201
        given: {shape: [64, 32], dtype: float32, largest: false}
        expect: {min_bytes: 640, max_bytes: 640}
      - {arch: DAV_3510, given: {shape: [32, 192], dtype: float32}, expect: {min_bytes: 3840, max_bytes: 3840}}
      # Derived: two buffers of 8-byte records, and a 4-byte index, for each element of a row.
      - arch: DAV_2201
        given: {shape: [1, 8192], dtype: float16}
        expect: {min_bytes: 163840}
        warns: rows of at most 4096
