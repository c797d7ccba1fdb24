# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  sort_radix.size:
    about: Scratch space for the Sort that takes a SortConfig, a radix sort unless told otherwise.
    include: [check.warn_if_empty]
    archs: [DAV_3510, DAV_5102]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    support:
      DAV_3510: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64, uint64]
    inputs:
      shape: shape
      dtype: [float16, bfloat16, float32, int8, uint8, int16, uint16, int32, uint32, int64, uint64]
      algorithm: {type: [radix, merge], default: radix}
      index_given: {type: bool, default: false, about: Whether the caller supplies an index for each value.}
      index_returned: {type: bool, default: index_given, about: Whether the sorted indices are an output.}
      index_dtype: dtype = uint32
      reuse_source: bool = false
    require:
      - that: index_returned or not index_given
        message: Sort cannot take indices without returning them; set index_returned, or clear index_given
      - that: not index_given or index_dtype in (int32, uint32, int64, uint64)
        message: indices cannot be {index_dtype}; use int32, uint32, int64 or uint64
      - that: not makes_index or index_dtype == uint32
        message: the indices that Sort makes are uint32, not {index_dtype}; use uint32, or supply them (index_given)
      - that: algorithm == radix or dtype in (float16, float32) and (index_dtype == uint32 or not index_returned)
        message: >-
          the merge algorithm takes float16 or float32 values with uint32 indices;
          use those, or the radix algorithm
        vendor: warns
    warn:
      - unless: algorithm == radix or prod(shape) % MERGE_RUN == 0
        message: >-
          the merge algorithm takes a multiple of {MERGE_RUN} elements;
          pad {prod(shape)} to {align_up(prod(shape), MERGE_RUN)}
    values:
      RECORD_BYTES: 8
      MERGE_RUN: 32  # elements that one instruction sorts
      COUNT_MULTIPLE: arch.block_bytes  # so that the one-byte digits are whole blocks
      BUCKET_TABLE_BYTES: 512
      # What one pass keeps for each element.
      DIGIT_BYTES: 1
      LOCAL_INDEX_BYTES: 2
      POSITION_BYTES: 4

      makes_index: index_returned and not index_given

      # A pass sorts by one byte, so wider values need somewhere to wait for the next pass.
      one_pass: sizeof(dtype) == DIGIT_BYTES
      spare_value_bytes: 0 if one_pass or reuse_source else sizeof(dtype)
      spare_index_bytes:
        - when: one_pass
          then: 0
        - when: makes_index or (index_given and not reuse_source)
          then: sizeof(index_dtype)
        - otherwise: 0
      local_index_bytes: 0 if one_pass and makes_index else LOCAL_INDEX_BYTES
      element_bytes: DIGIT_BYTES + local_index_bytes + POSITION_BYTES + spare_value_bytes + spare_index_bytes
    outputs:
      min_bytes:
        - when: algorithm == merge
          then: (prod(shape) if as_vendor else align_up(prod(shape), MERGE_RUN)) * RECORD_BYTES
        - otherwise: align_up(prod(shape), COUNT_MULTIPLE) * element_bytes + BUCKET_TABLE_BYTES
      max_bytes: min_bytes
    reproduces:
      - functions: [GetSortMaxMinTmpSize]
        parameters:
          - srcShape
          - valueType: dtype
          - indexType: dtype
          - isReuseSource
          - type: {type: [RADIX_SORT, MERGE_SORT], default: RADIX_SORT}
          - isDescend: bool = false  # makes no difference
          - hasSrcIndex: bool = false
          - hasDstIndex: bool = false
        inputs:
          dtype: valueType
          algorithm: merge if type == MERGE_SORT else radix
          index_given: hasSrcIndex
          index_returned: hasDstIndex
          index_dtype: indexType
        returns: [maxValue, minValue]
    examples:
      - arch: DAV_3510
        given: {shape: [64, 256], dtype: float32, index_returned: false}
        expect: {min_bytes: 180736, max_bytes: 180736}
      - arch: DAV_3510
        given: {shape: [4096], dtype: int8, index_returned: true}
        expect: {min_bytes: 20992, max_bytes: 20992}
