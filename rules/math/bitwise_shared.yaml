# yaml-language-server: $schema=../../schemas/rules.schema.json
# The bitwise operators work wholly in vector registers, and so need no scratch space. They take integers,
# so the vendor's element size stands for an integer type.
parts:
  bitwise.common:
    archs: [DAV_3510]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
    inputs:
      dtype: dtype
    require:
      - that: dtype in (int8, uint8, int16, uint16, int32, uint32, int64, uint64)
        message: the kernel takes integers of 8 to 64 bits only, not {dtype}; reinterpret the input as one
        vendor: warns

  bitwise.factors:
    include: [bitwise.common, elementwise.no_copies]
    signature:
      parameters: [typeSize]
      inputs:
        dtype: int16 if typeSize == 2 else int32 if typeSize == 4 else dtype_of_size(typeSize)
      returns: [maxLivedNodeCount, extraBuf]

  bitwise.size:
    include: [bitwise.common, elementwise.nonempty, elementwise.no_scratch]
    inputs:
      shape: shape
      reuse_source: bool = false  # makes no difference
    signature:
      parameters: [srcShape, typeSize, isReuseSource]
      inputs:
        dtype: int16 if typeSize == 2 else int32 if typeSize == 4 else dtype_of_size(typeSize)
      returns: [maxValue, minValue]
