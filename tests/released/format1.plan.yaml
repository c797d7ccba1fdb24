about: How many rows of 2048 can be summed at once, with double buffering?
arch: Ascend950PR_9599
vary:
  rows: {from: 1, to: 4096}
reserve: 3072
buffers:
  x: {shape: [rows, 2048], dtype: float32, copies: 2}
  y: {shape: [rows, 2048], dtype: float32, copies: 2}
scratch:
  - table: reduce_sum.size
    shape: [rows, 2048]
    dtype: float32
    pattern: AR
