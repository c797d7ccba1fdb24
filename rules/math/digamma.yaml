# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  digamma.common:
    include: [elementwise.floats]
    archs:
      whole_input: [DAV_3510, DAV_5102]
      by_repeat: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    values:
      half_copies: {by_arch: {whole_input: 4, by_repeat: 16}}
      float_copies: {by_arch: {whole_input: 0, by_repeat: 7}}

tables:
  digamma.factors:
    about: Copies of its input that Digamma keeps in scratch space.
    include: [elementwise.factors_call, digamma.common, support.floats]
    outputs:
      live_copies: float_copies if float_sized else half_copies
      extra_bytes: 0
    reproduces:
      - functions: [GetDigammaTmpBufferFactorSize]
        returns: {maxLiveNodeCount: live_copies, extraBuffer: extra_bytes}
    examples:
      - arch: DAV_2201
        given: {dtype: float16}
        expect: {live_copies: 16, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: float32}
        expect: {live_copies: 7, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: float16}
        expect: {live_copies: 4, extra_bytes: 0}
      - arch: DAV_3510
        given: {dtype: float32}
        expect: {live_copies: 0, extra_bytes: 0}
      - arch: DAV_2201
        given: {dtype: int8}
        expect: {live_copies: 16, extra_bytes: 0}
        warns: true

  digamma.size:
    about: Least and most scratch space Digamma can use.
    include: [elementwise.size_call, elementwise.nonempty, digamma.common, support.floats]
    uses_api_reserve: true
    require:
      - that: prod(shape) < pow2(32)
        message: the vendor counts elements in 32 bits, and {shape} overflows them; use a smaller shape
    values:
      copies:
        by_arch:
          whole_input: half_copies if sizeof(dtype) == sizeof(float16) else float_copies
          by_repeat:
            - when: float_sized
              then: float_copies - 1 if reuse_source else float_copies
            - otherwise: half_copies
    outputs:
      min_bytes:
        by_arch:
          whole_input: max_bytes
          by_repeat: copies * REPEAT_BYTES
      max_bytes: copies * max(prod(shape) * sizeof(dtype), REPEAT_BYTES)
    reproduces: [GetDigammaMaxMinTmpSize]
    examples:
      - arch: DAV_2201
        given: {shape: [31], dtype: float16}
        expect: {min_bytes: 4096, max_bytes: 4096}
      - arch: DAV_3510
        given: {shape: [15, 256], dtype: float32, reuse_source: true}
        expect: {min_bytes: 0, max_bytes: 0}
      - arch: DAV_2201
        given: {shape: [2, 64], dtype: float32}
        expect: {min_bytes: 1792, max_bytes: 3584}
      - arch: DAV_3510
        given: {shape: [7], dtype: float16}
        expect: {min_bytes: 1024, max_bytes: 1024}
      - arch: DAV_3510
        given: {shape: [4, 0], dtype: float32}
        refused: true
      - arch: DAV_2201
        given: {shape: [4, 7, 23, 1], dtype: int64}
        expect: {min_bytes: 4096, max_bytes: 82432}
        warns: true
