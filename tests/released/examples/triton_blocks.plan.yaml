about: The blocks of a Triton kernel that rotates pairs of halves of a head. Both are powers of two.
arch: Ascend910B3
ub_bytes: 1572864 bits
inputs:
  half: int = 64
  dtype: {type: [float16, bfloat16, float32], default: float16}
vary:
  tokens: {from: 1, to: 1024, step: "*2"}
  block: {from: 16, to: half, step: "*2"}
values:
  # Triton keeps a second copy of what it loads and stores, and narrow inputs are widened to float32.
  widened:
    - when: dtype == float32
      then: 0
    - otherwise: 2
buffers:
  halves: {shape: [tokens, 2, block], dtype: dtype, copies: 4}
  cos_and_sin: {shape: [tokens, 2, block], dtype: float32, copies: 2}
  wide: {shape: [tokens, block], dtype: float32, copies: widened}
