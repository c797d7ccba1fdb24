# yaml-language-server: $schema=../../schemas/rules.schema.json
# What AscendDequant and Dequantize have in common. The input is [rows, columns], or one row.
# A name ending in _floats counts float32 elements of scratch space.
parts:
  dequant.common:
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    inputs:
      shape: shape
    values:
      BLOCK_FLOATS: arch.block_bytes // 4
      REPEAT_FLOATS: arch.repeat_bytes // 4
      columns: shape[-1]
      row_floats: columns if as_vendor else align_up(columns, BLOCK_FLOATS)
      # One scale for each column, with a block and a repeat to spare.
      spare_floats: BLOCK_FLOATS + REPEAT_FLOATS
      scale_floats: row_floats + spare_floats

  dequant.size:
    include: [dequant.common, check.min_within_max]
    inputs:
      dtype: {type: dtype, default: int32}
    require:
      - that: len(shape) in (1, 2)
        message: the shape must be 1-D or 2-D, not {shape}; merge the leading axes, or give a scalar as [1]
    outputs:
      min_bytes: (row_floats + scale_floats) * sizeof(float32)
      max_bytes: (prod(shape[:-1]) * row_floats + scale_floats) * sizeof(float32)
    signature:
      parameters: [srcShape, typeSize]
      inputs:
        dtype: int32 if typeSize == 4 else dtype_of_size(typeSize)
      returns: [maxValue, minValue]

  dequant.limits:
    warn:
      - unless: columns % BLOCK_FLOATS == 0
        message: >-
          the last axis ({columns}) does not fill whole {arch.block_bytes}-byte blocks;
          pad it to {align_up(columns, BLOCK_FLOATS)}

  dequant.factors:
    include: [dequant.common, check.warn_if_empty]
    require:
      - that: len(shape) in (1, 2)
        message: the kernel takes only 1-D and 2-D shapes, not {shape}; merge the leading axes
        vendor: warns
    warn:
      - unless: extra_floats == 0
        message: >-
          the vendor's extra space counts float32 elements, although it is documented in bytes;
          reserve {extra_floats * sizeof(float32)} bytes
        vendor: warns
    values:
      extra_floats:
        - when: len(shape) == 2
          then: scale_floats
        - when: len(shape) == 1
          then: spare_floats
        - otherwise: 0
    outputs:
      live_copies:
        - when: len(shape) == 2
          then: 1
        # The scales of a lone row are as long as the input, and so count as a second copy.
        - when: len(shape) == 1
          then: 2
        - otherwise: 0
      extra_bytes: extra_floats if as_vendor else extra_floats * sizeof(float32)
    signature:
      parameters: [srcShape]
      returns: [maxLiveNodeCount, extraBuf]
