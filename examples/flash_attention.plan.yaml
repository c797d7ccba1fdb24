# yaml-language-server: $schema=../schemas/plan.schema.json
about: Flash attention over five memories. A tile has m queries and n keys.
arch: Ascend910B3
inputs:
  head: int = 128
  tokens: int = 32768
vary:
  m: {from: 16, to: 1024, step: 16}
  n: {from: 16, to: 1024, step: 16}
values:
  rows: m // 2  # two vector cores serve each cube core
require:
  - that: ceil_div(tokens, m) <= arch.max_block_dim
    message: the grid of {ceil_div(tokens, m)} blocks is too large
buffers:
  # The cube core: scores = q * k, then output = p * v.
  q:           {memory: L1, shape: [m, head], dtype: float16}
  k:           {memory: L1, shape: [n, head], dtype: float16, copies: 2}
  v:           {memory: L1, shape: [n, head], dtype: float16, copies: 2}
  p:           {memory: L1, shape: [m, n], dtype: float16}
  q_left:      {memory: L0A, shape: [m, head], dtype: float16, phase: scores}
  p_left:      {memory: L0A, shape: [m, n], dtype: float16, phase: output}
  k_right:     {memory: L0B, shape: [head, n], dtype: float16, phase: scores}
  v_right:     {memory: L0B, shape: [n, head], dtype: float16, phase: output}
  score_sums:  {memory: L0C, shape: [m, n], dtype: float32}
  output_sums: {memory: L0C, shape: [m, head], dtype: float32}
  # Each vector core: the softmax, and the running output.
  scores:      {shape: [rows, n], dtype: float32, copies: 2}
  weights:     {shape: [rows, n], dtype: float16}
  output:      {shape: [rows, head], dtype: float32, copies: 2}
  statistics:  {shape: [rows, 8], dtype: float32, copies: 3}
