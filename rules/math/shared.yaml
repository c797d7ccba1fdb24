# yaml-language-server: $schema=../../schemas/rules.schema.json
# What the elementwise operators have in common, activations included. Most keep a whole number of copies of
# their input in scratch space: OP.factors states the number, and OP.size turns it into bytes.
parts:
  # A regular operator includes one of these two, and its support. The others take the smaller parts below.
  elementwise.factors:
    include: [elementwise.factors_call, elementwise.floats]
    needs:
      half_copies: copies alive at once for float16
      float_copies: copies alive at once for float32
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    outputs:
      live_copies: float_copies if float_sized else half_copies
      extra_bytes: 0

  elementwise.size:
    include: [elementwise.size_call, elementwise.floats, elementwise.nonempty, elementwise.copies]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]

  elementwise.copies:
    about: At the least the kernel works on one repeat at a time, and at the most on the whole input.
    include: [check.count_in_32_bits]
    needs:
      copies: copies of the input that are alive at once
    outputs:
      min_bytes: copies * REPEAT_BYTES
      max_bytes: copies * max(prod(shape) * sizeof(dtype), REPEAT_BYTES)

  elementwise.no_scratch:
    outputs:
      min_bytes: 0
      max_bytes: 0

  elementwise.no_copies:
    outputs:
      live_copies: 0
      extra_bytes: 0

  elementwise.nonempty:
    require:
      - that: len(shape) > 0 and prod(shape) > 0
        message: the shape {shape} holds no elements; give one axis or more, each of length 1 or more

  elementwise.floats:
    require:
      - that: dtype in (float16, float32)
        message: the kernel takes float16 and float32 only, not {dtype}; cast the input to one of them
        vendor: warns

  elementwise.dtype:
    inputs:
      dtype: dtype
    values:
      REPEAT_BYTES: arch.repeat_bytes
      # The vendor sees only an element's size, and takes any size but that of float32 for float16.
      float_sized: sizeof(dtype) == sizeof(float32)

  elementwise.size_call:
    include: [elementwise.dtype]
    inputs:
      shape: shape
      reuse_source: bool = false  # makes no difference, unless the table reads it
    signature:
      parameters: [srcShape, typeSize, isReuseSource]
      returns: [maxValue, minValue]

  elementwise.factors_call:
    include: [elementwise.dtype]
    signature:
      parameters: [typeSize]
      returns: [maxLiveNodeCount, extraBuf]
