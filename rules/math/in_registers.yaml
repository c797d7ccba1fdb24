# yaml-language-server: $schema=../../schemas/rules.schema.json
# Operators of the newest architectures that work wholly in vector registers, and so need no scratch space.
parts:
  in_registers.size:
    include: [elementwise.size_call, elementwise.nonempty, elementwise.no_scratch]

  in_registers.factors:
    include: [elementwise.dtype, elementwise.no_copies]
    signature:
      parameters: {typeSize: int}
      inputs:
        dtype: dtype_of_size(typeSize)
      returns: {maxLivedNodeCount: live_copies, extraBuf: extra_bytes}

  in_registers.floats:
    include: [elementwise.floats]
    archs: [DAV_3510, DAV_5102]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]

  in_registers.any_dtype:
    archs: [DAV_3510]
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_5102]
