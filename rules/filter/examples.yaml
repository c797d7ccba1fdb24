# yaml-language-server: $schema=../../schemas/rules.schema.json
# Examples that reach the remaining rows and checks of the tables in this folder.
examples:
  dropout.size:
    - {arch: DAV_2201, given: {shape: [8], dtype: float16}, expect: {min_bytes: 512, max_bytes: 512}}
    - {arch: DAV_2201, given: {shape: [64], dtype: float32}, expect: {min_bytes: 512}}
    - {arch: DAV_2201, given: {shape: [], dtype: float32}, refused: needs one axis or more}
    - arch: DAV_3510
      given: {shape: [385], dtype: int64}
      expect: {max_bytes: 3080}
      warns: does not document dtype int64
    # Derived: two tensors of one repeat.
    - arch: DAV_2201
      given: {shape: [0, 1024], dtype: float16}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: holds no elements
    - arch: DAV_5102
      given: {shape: [64, 8], dtype: int8}
      expect: {max_bytes: 4096}
      warns: documented for float16, bfloat16 and float32 only
