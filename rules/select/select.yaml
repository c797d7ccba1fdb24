# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  select.size:
    about: Least and most scratch space Select (SelectWithBytesMask) can use.
    include: [elementwise.floats, check.warn_if_empty]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    no_kernel: [DAV_1001, DAV_3002]
    support:
      DAV_2002, DAV_2201, DAV_3510: [float16, float32]
      DAV_1001, DAV_3002: none
    uses_api_reserve: [DAV_1001, DAV_2002, DAV_2201]
    inputs:
      shape: {type: shape, about: "The source that is a tensor; the other one is a scalar."}
      dtype: {type: dtype, default: float16}
      mask_shape: {type: shape, default: shape, about: Its rows may be longer than those of the source.}
      mask_dtype: {type: [bool, int8, uint8, int16, uint16, int32, uint32], default: bool}
      reuse_mask: bool = false
    require:
      - that: len(shape) > 0 and len(mask_shape) > 0
        message: the source {shape} and the mask {mask_shape} each need a last axis; give both as [rows, columns]
      - that: max(prod(shape), shape[-1], mask_shape[-1]) < pow2(31)
        message: the vendor counts elements in 31 bits, and {shape} or {mask_shape} overflows them; use smaller shapes
      - that: len(shape) == 2 and len(mask_shape) == 2
        message: the kernel takes a 2-D source and mask, not {shape} and {mask_shape}; give both as [rows, columns]
        vendor: warns
      - that: prod(mask_shape[:-1]) == prod(shape[:-1]) and mask_shape[-1] >= shape[-1]
        message: the mask {mask_shape} does not cover the source {shape}; give it as many rows, at least as long
        vendor: warns
    warn:
      - unless: shape[-1] % block_lanes == 0
        message: >-
          the source's last axis ({shape[-1]}) does not fill whole {BLOCK_BYTES}-byte blocks;
          pad it to {align_up(shape[-1], block_lanes)}
      - unless: mask_shape[-1] % mask_step == 0
        message: >-
          the last axis of a {mask_dtype} mask comes in steps of {mask_step};
          pad {mask_shape[-1]} to {align_up(mask_shape[-1], mask_step)}
    values:
      BLOCK_BYTES: arch.block_bytes
      ALIGN_ELEMENTS: arch.block_bytes  # so that a pass of a one-byte mask is whole blocks
      SPARE_BYTES: 512
      FLOOR_BYTES: 1024
      SMALLEST_PASS_ELEMENTS: 4096
      block_lanes: ceil_div(BLOCK_BYTES * 8, bitsof(dtype))
      # A row of the mask is whole blocks, and a multiple of 16 elements.
      mask_step: max(BLOCK_BYTES // sizeof(mask_dtype), 16)
      columns: shape[-1] if as_vendor else align_up(shape[-1], block_lanes)
      mask_columns: mask_shape[-1] if as_vendor else align_up(mask_shape[-1], mask_step)
      source_elements: prod(shape[:-1]) * columns

      # The mask is cast to float16 for comparing, one pass at a time.
      pass_bytes(elements): max(align_up(elements, ALIGN_ELEMENTS) * sizeof(float16) + SPARE_BYTES, FLOOR_BYTES)
      # A mask whose rows differ in length from the source's is first trimmed: in place, if it may be reused.
      trimmed_mask_bytes:
        - when: mask_columns > 1 and mask_columns != columns and not reuse_mask
          then: align_up(source_elements * sizeof(mask_dtype), BLOCK_BYTES)
        - otherwise: 0
    outputs:
      min_bytes: pass_bytes(min(source_elements, SMALLEST_PASS_ELEMENTS)) + trimmed_mask_bytes
      max_bytes: pass_bytes(source_elements) + trimmed_mask_bytes
    signature:
      parameters:
        - src0Shape: shape
        - src1Shape: shape
        - srcTypeSize
        - maskShape: shape
        - maskTypeSize: int
        - isReuseMask: bool
      inputs:
        shape: src1Shape if prod(src0Shape) == 1 else src0Shape
        mask_shape: maskShape
        mask_dtype: int16 if maskTypeSize == 2 else int32 if maskTypeSize == 4 else dtype_of_size(maskTypeSize)
        reuse_mask: isReuseMask
    reproduces:
      - functions:
          GetSelectMinTmpSize: min_bytes
          GetSelectMaxTmpSize: max_bytes
          GetSelectWithBytesMaskMinTmpSize: min_bytes
          GetSelectWithBytesMaskMaxTmpSize: max_bytes
      - functions: [GetSelectMaxMinTmpSize, GetSelectWithBytesMaskMaxMinTmpSize]
        returns: [maxValue, minValue]
    examples:
      - arch: DAV_2201
        given: {shape: [32, 512], dtype: float16, mask_dtype: int16}
        expect: {min_bytes: 8704, max_bytes: 33280}
      - arch: DAV_3510
        given: {shape: [8, 256], dtype: float16, mask_dtype: int8, reuse_mask: true}
        expect: {max_bytes: 4608}
      # Derived: the mask as float16, and 512 bytes more.
      - arch: DAV_2201
        as_vendor: true
        given: {shape: [8, 64], mask_shape: [4, 64]}
        expect: {max_bytes: 1536}
        warns: does not cover the source
