about: Expert routing. How many tokens can go through SoftMax over 256 experts, then TopK of 8, in one pass?
arch: Ascend910B3
vary:
  tokens: {from: 1, to: 4096}
values:
  experts: 256
  top: 8
buffers:
  logits: {shape: [tokens, experts], dtype: float32, copies: 2}
  weights: {shape: [tokens, experts], dtype: float32}
  max_and_sum: {shape: [tokens, 8], dtype: float32, copies: 2}
  top_values: {shape: [tokens, top], dtype: float32, copies: 2}
  top_indices: {shape: [tokens, top], dtype: int32, copies: 2}
scratch:
  - table: softmax.size
    shape: [tokens, experts]
    dtype: float32
  - table: topk.size
    shape: [tokens, experts]
    dtype: float32
    k: top
