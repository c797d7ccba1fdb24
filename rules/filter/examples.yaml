# yaml-language-server: $schema=../../schemas/rules.schema.json
# Examples that reach the remaining rows and checks of the tables in this folder.
examples:
  dropout.size:
    - {arch: DAV_2201, given: {shape: [8], dtype: float16}, expect: {min_bytes: 512, max_bytes: 512}}
    - {arch: DAV_2201, given: {shape: [64], dtype: float32}, expect: {min_bytes: 512}}
    - {arch: DAV_2201, given: {shape: [], dtype: float32}, refused: needs one axis or more}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [385], dtype: int64}
      expect: {max_bytes: 3080}
      warns: does not take int64
    # Derived: two tensors of one repeat.
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [0, 1024], dtype: float16}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: holds no elements
    - arch: DAV_5102
      as_vendor: true
      given: {shape: [64, 8], dtype: int8}
      expect: {max_bytes: 4096}
      warns: does not take int8
    # Derived: two float32 tensors.
    - {arch: DAV_5102, given: {shape: [1024], dtype: bfloat16}, expect: {max_bytes: 8192}, warns: false}
    - {arch: DAV_3113, given: {shape: [1024], dtype: bfloat16}, refused: does not take bfloat16}
    - {arch: DAV_3003, given: {shape: [1024], dtype: bfloat16}, refused: does not take bfloat16}
    - {arch: DAV_1001, given: {shape: [1024], dtype: bfloat16}, refused: does not take bfloat16}
