# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  exp.tensors:
    about: Exp works in float32 tensors, whatever the input's type.
    values:
      tensors_for_half: 4
      tensors_for_float: 3

  exp.support:
    support:
      DAV_2201, DAV_3510: [float16, float32]
      DAV_1001, DAV_2002, DAV_3002: none

tables:
  exp.factors:
    about: Copies of its input that Exp keeps in scratch space.
    include: [elementwise.factors, exp.tensors, exp.support]
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113]
    values:
      half_copies: 2 * tensors_for_half
      float_copies: tensors_for_float
    reproduces:
      - functions: [GetExpTmpBufferFactorSize]
        returns: [maxLiveNodeCount, extraBuffer]
    examples:
      - {arch: DAV_2201, given: {dtype: float16}, expect: {live_copies: 8, extra_bytes: 0}}
      - {arch: DAV_2201, given: {dtype: float32}, expect: {live_copies: 3, extra_bytes: 0}}

  exp.size:
    about: Least and most scratch space Exp can use.
    include: [elementwise.size_call, elementwise.floats, check.warn_if_empty, exp.tensors, exp.support]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    no_kernel: [DAV_1001, DAV_3002, DAV_3003, DAV_3113]
    values:
      tensors:
        - when: float_sized
          then: tensors_for_float - 1 if reuse_source else tensors_for_float
        - otherwise: tensors_for_half
    outputs:
      min_bytes: tensors * REPEAT_BYTES
      max_bytes: tensors * max(prod(shape) * sizeof(float32), REPEAT_BYTES)
    reproduces: [GetExpMaxMinTmpSize]
    examples:
      - arch: DAV_3113
        as_vendor: true
        given: {shape: [32, 512], dtype: float16}
        expect: {min_bytes: 1024, max_bytes: 262144}
      - {arch: DAV_3510, given: {shape: [15, 3584], dtype: float32}, expect: {min_bytes: 768, max_bytes: 645120}}
      - {arch: DAV_3002, given: {shape: [128, 32], dtype: float32}, refused: no such kernel}
