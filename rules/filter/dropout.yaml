# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  dropout.size:
    about: Least and most scratch space DropOut can use.
    include: [check.warn_if_empty, kernel.of_3510]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    no_kernel: [DAV_3002]
    support:
      DAV_3510: [float16, bfloat16, float32]
      DAV_2002, DAV_2201, DAV_3003, DAV_3113: [float16, float32]
      DAV_1001, DAV_3002: none
    uses_api_reserve: [DAV_1001, DAV_2002, DAV_2201]
    inputs:
      shape: shape
      dtype: dtype
      reuse_source: bool = false  # makes no difference
    require:
      - that: len(shape) > 0
        message: the shape needs one axis or more; give a scalar as [1]
      - that: dtype in (float16, float32) or dtype == bfloat16 and builds_3510_kernel
        message: the kernel does not take {dtype} on this architecture; cast the input to float16 or float32
        vendor: warns
    values:
      REPEAT_BYTES: arch.repeat_bytes
      # These are float32 whatever the input's type.
      tensors: 2
    outputs:
      min_bytes: tensors * REPEAT_BYTES
      max_bytes: tensors * max(prod(shape) * sizeof(float32), REPEAT_BYTES)
    signature:
      parameters: [srcShape, typeSize, isReuseSource]
    reproduces:
      - functions: {GetDropOutMinTmpSize: min_bytes, GetDropOutMaxTmpSize: max_bytes}
      - functions: [GetDropOutMaxMinTmpSize]
        returns: [maxValue, minValue]
    examples:
      - {arch: DAV_2201, given: {shape: [8, 32], dtype: float16}, expect: {min_bytes: 512, max_bytes: 2048}}
      - {arch: DAV_3510, given: {shape: [2, 2048], dtype: float32}, expect: {min_bytes: 512, max_bytes: 32768}}
      - {arch: DAV_3002, given: {shape: [2, 128], dtype: float16}, refused: no such kernel}
