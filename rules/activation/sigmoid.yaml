# yaml-language-server: $schema=../../schemas/rules.schema.json
alike:
  - tables:
      silu.size: {op: Silu, function: GetSiluTmpSize, support: support.floats_with_kirins}
      swish.size: {op: Swish, function: GetSwishTmpSize, support: support.floats}
    about: Scratch space for $op, which needs none.
    include: [elementwise.size_call, elementwise.floats, elementwise.no_scratch, check.warn_if_empty, $support]
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    reproduces: [$function]
    examples:
      # Derived: the vendor answers 0 for every shape.
      - {arch: DAV_2201, given: {shape: [8, 1024], dtype: float16}, expect: {min_bytes: 0, max_bytes: 0}}
      - {arch: DAV_1001, given: {shape: [8, 1024], dtype: float16}, expect: {max_bytes: 0}, warns: no such kernel}

tables:
  sigmoid.size:
    about: Least and most scratch space Sigmoid can use.
    include: [elementwise.size]
    no_kernel: [DAV_3002]
    support:
      DAV_1001, DAV_2002, DAV_2201, DAV_3003, DAV_3113, DAV_3510: [float16, float32]
      DAV_3002: none
    values:
      copies: 1
    reproduces: [GetSigmoidMaxMinTmpSize]
    examples:
      - {arch: DAV_2201, given: {shape: [2, 4096], dtype: float16}, expect: {min_bytes: 256, max_bytes: 16384}}
      - {arch: DAV_2201, given: {shape: [2048], dtype: float32}, expect: {min_bytes: 256, max_bytes: 8192}}
      - {arch: DAV_3002, given: {shape: [14336], dtype: float32}, refused: no such kernel}
