# yaml-language-server: $schema=../../schemas/rules.schema.json
# Sizes and offsets count elements of the input's dtype. A field that an architecture or a mode has no use for is 0.
tables:
  topk.tiling:
    about: The buffer layout, repeat counts and masks of TopK by merge sort.
    include: [topk.merging, topk.support, topk.k_in_row]
    no_kernel: [DAV_1001, DAV_3002]
    inputs:
      k: int
    require:
      # The vendor's tiling drops the remainder, and topk.merging warns of it.
      - that: as_vendor or inner % SORT_RUN == 0
        message: the last axis ({inner}) is not a multiple of {SORT_RUN}; pad it to {align_up(inner, SORT_RUN)}
    ensure:
      - that: as_vendor or not by_row or sortRepeat * (PROPOSAL_RUN if uses_proposals else SORT_RUN) == inner
        message: the {sortRepeat} repeats do not sort a whole row of {inner}
      - that: max(srcIndexOffset, topkNSmallSrcIndexOffset) + elements(made_index_bytes) <= tmpLocalSize
        message: the indices reach past the {tmpLocalSize} elements of scratch space
    values:
      BLOCK_BYTES: arch.block_bytes
      PROPOSAL_RUN: 16  # proposals that one instruction sorts
      MERGE_WAYS: 4

      negated_element_bytes: sizeof(dtype)
      half: dtype == float16
      elements(bytes): bytes // sizeof(dtype)
      padded_k(element_bytes): align_up(k, BLOCK_BYTES // element_bytes)

      uses_proposals:
        by_arch: {proposals: true, records: false, registers: false}
      uses_records:
        by_arch: {proposals: false, records: true, registers: false}
      row_proposals: uses_proposals and by_row
      row_records: uses_records and by_row
      small_proposals: uses_proposals and not by_row
      small_records: uses_records and not by_row
      queue_step: elements(entry_bytes) if row_proposals or row_records else 0

      # The small mode picks its first k results with masks. One word of a mask covers `slots` results,
      # and sets the lowest of every `stride` bits.
      picked(word, slots): min(max(k - word * slots, 0), slots)
      mask(word, slots, stride): (pow2(stride * picked(word, slots)) - 1) // (pow2(stride) - 1)
      value_mask(word):
        - when: small_proposals
          then: mask(word, 8 * sizeof(dtype), 1)
        - when: small_records and not half
          then: mask(word, 16, 2)
        - otherwise: 0
      index_mask(word):
        - when: small_proposals
          then: mask(word, 32, 1)
        - when: small_records
          then: 2 * mask(word, 16, 2)  # the index is the upper half of a record
        - otherwise: 0
      half_value_mask(word): mask(word, 4, 4) if small_records and half else 0
    struct: TopkTiling
    outputs:
      int32 tmpLocalSize: elements(scratch_bytes)
      int32 allDataSize: 0 if row_proposals else outer * inner
      int32 innerDataSize: elements(sorted_bytes)
      uint32 sortRepeat:
        - when: uses_proposals
          then: batch // PROPOSAL_RUN
        - otherwise: inner // SORT_RUN if by_row else 0
      int32 mrgSortRepeat: inner // MERGE_WAYS if row_proposals or row_records else 0
      int32 kAlignFourBytes: padded_k(4) if by_row or uses_records else 0
      int32 kAlignTwoBytes: padded_k(2) if by_row else 0
      int32 maskOffset: outer * (padded_k(sizeof(dtype)) if by_row else k)
      int32 maskVreducev2FourBytes: k * RECORD_BYTES // 4 if by_row and not uses_proposals else 0
      int32 maskVreducev2TwoBytes: k * RECORD_BYTES // 2 if by_row and not uses_proposals else 0
      int32 mrgSortSrc1offset: inner * PROPOSAL_ELEMENTS if small_proposals else queue_step
      int32 mrgSortSrc2offset: 2 * queue_step
      int32 mrgSortSrc3offset: 3 * queue_step
      int32 mrgSortTwoQueueSrc1Offset:
        - when: small_proposals
          then: PROPOSAL_RUN * PROPOSAL_ELEMENTS
        - otherwise: queue_step if row_records else 0
      int32 mrgFourQueueTailPara1: 2 * inner if row_records else 0
      int32 mrgFourQueueTailPara2: elements(INDEX_BYTES) if row_records else 0
      int32 srcIndexOffset:
        # Widening float16 cannot be done in place, so it gets a buffer of its own.
        - when: small_proposals
          then: topkNSmallSrcIndexOffset + (batch if half else 0)
        - when: by_row and (uses_proposals or not index_given)
          then: elements(merge_bytes)
        - otherwise: 0
      uint32 copyUbToUbBlockCount: sorted_bytes // BLOCK_BYTES if uses_proposals or row_records else 0
      int32 topkMrgSrc1MaskSizeOffset: elements(sorted_bytes + negated_bytes) if small_records else 0
      int32 topkNSmallSrcIndexOffset:
        - when: small_proposals
          then: elements(sorted_bytes) + batch
        - when: small_records and not index_given
          then: topkMrgSrc1MaskSizeOffset + elements(MASK_BYTES)
        - otherwise: 0
      uint32 vreduceValMask0: value_mask(0)
      uint32 vreduceValMask1: value_mask(1)
      uint32 vreduceIdxMask0: index_mask(0)
      uint32 vreduceIdxMask1: index_mask(1)
      uint16 vreducehalfValMask0: half_value_mask(0)
      uint16 vreducehalfValMask1: half_value_mask(1)
      uint16 vreducehalfValMask2: half_value_mask(2)
      uint16 vreducehalfValMask3: half_value_mask(3)
      uint16 vreducehalfValMask4: half_value_mask(4)
      uint16 vreducehalfValMask5: half_value_mask(5)
      uint16 vreducehalfValMask6: half_value_mask(6)
      uint16 vreducehalfValMask7: half_value_mask(7)
    reproduces:
      - functions: [TopKTilingFunc]
        parameters:
          - inner: int
          - outter: int
          - k: int
          - dataTypeSize
          - isInitIndex
          - mode: [TOPK_NORMAL, TOPK_NSMALL]
          - isLargest
        inputs:
          shape: (outter, inner)
          mode: small if mode == TOPK_NSMALL else normal
    examples:
      - arch: DAV_2201
        given: {shape: [56, 32], dtype: float32, k: 8}
        expect: {tmpLocalSize: 160, innerDataSize: 64, sortRepeat: 1, mrgSortRepeat: 8, srcIndexOffset: 128}
      - arch: DAV_3510
        given: {shape: [96, 64], dtype: float16, k: 64}
        expect: {tmpLocalSize: 640, innerDataSize: 256, sortRepeat: 2, mrgSortRepeat: 0, srcIndexOffset: 512}
      - {arch: DAV_2201, given: {shape: [8, 256], dtype: float16, k: 300}, refused: has no top 300}
