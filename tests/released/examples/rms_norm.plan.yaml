about: How many tokens of a 4096-wide model can RmsNorm take at once, given all the scratch that it can use?
arch: Ascend910B3
vary:
  tokens: {from: 1, to: 1024}
values:
  hidden: 4096
buffers:
  x: {shape: [tokens, hidden], dtype: float16, copies: 2}
  y: {shape: [tokens, hidden], dtype: float16, copies: 2}
  gamma: {shape: [hidden], dtype: float16}
scratch:
  - table: rms_norm.size
    use: max
    shape: [1, tokens, hidden]
    dtype: float16
