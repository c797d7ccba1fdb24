# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  sort_radix.size:
    about: Scratch space for the Sort that takes a SortConfig, a radix sort unless told otherwise.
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
    warn:
      - unless: prod(shape) > 0
        message: the shape {shape} holds no elements; give each axis a length of 1 or more
      - unless: algorithm == radix or dtype in (float16, float32) and (index_dtype == uint32 or not index_returned)
        message: the merge algorithm takes float16 or float32 values with uint32 indices; use those, or the radix algorithm
      - unless: algorithm == radix or prod(shape) % COUNT_MULTIPLE == 0
        message: >-
          the merge algorithm takes a multiple of {COUNT_MULTIPLE} elements;
          pad {prod(shape)} to {align_up(prod(shape), COUNT_MULTIPLE)}
    values:
      RECORD_BYTES: 8
      COUNT_MULTIPLE: 32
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
          then: prod(shape) * RECORD_BYTES
        - otherwise: align_up(prod(shape), COUNT_MULTIPLE) * element_bytes + BUCKET_TABLE_BYTES
      max_bytes: min_bytes
    reproduces:
      - functions: [GetSortMaxMinTmpSize]
        parameters:
          srcShape: shape
          valueType: dtype
          indexType: dtype
          isReuseSource: bool
          type: {type: [RADIX_SORT, MERGE_SORT], default: RADIX_SORT}
          isDescend: bool = false  # makes no difference
          hasSrcIndex: bool = false
          hasDstIndex: bool = false
        inputs:
          shape: srcShape
          dtype: valueType
          algorithm: merge if type == MERGE_SORT else radix
          index_given: hasSrcIndex
          index_returned: hasDstIndex
          index_dtype: indexType
          reuse_source: isReuseSource
        returns: {maxValue: max_bytes, minValue: min_bytes}
    examples:
      - arch: DAV_3510
        given: {shape: [16, 24], dtype: float16, index_returned: true}
        expect: {min_bytes: 5504, max_bytes: 5504}
      - arch: DAV_3510
        given: {shape: [1, 32], dtype: float32, index_returned: false}
        expect: {min_bytes: 864, max_bytes: 864}
      - arch: DAV_3510
        given: {shape: [16], dtype: int8, index_returned: false}
        expect: {min_bytes: 736, max_bytes: 736}
      - arch: DAV_3510
        given: {shape: [1], dtype: float32, algorithm: merge, index_returned: true}
        expect: {min_bytes: 8, max_bytes: 8}
      - arch: DAV_3510
        given: {shape: [2, 64], dtype: uint16, index_given: true, index_returned: true, index_dtype: int8}
        refused: true
      - arch: DAV_3510
        given: {shape: [48, 5], dtype: int16, index_returned: true, index_dtype: uint8, reuse_source: true}
        refused: true
      - arch: DAV_3510
        given: {shape: [64, 29], dtype: int8, index_given: true, index_returned: false, index_dtype: uint64}
        refused: true
      # Derived: 8 bytes an element.
      - arch: DAV_3510
        given: {shape: [1024], dtype: int32, algorithm: merge}
        expect: {min_bytes: 8192}
        warns: takes float16 or float32 values
      - arch: DAV_3510
        given: {shape: [1000], dtype: float32, algorithm: merge}
        expect: {min_bytes: 8000}
        warns: pad 1000 to 1024
