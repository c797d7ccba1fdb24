# yaml-language-server: $schema=../../schemas/rules.schema.json
# Examples that reach the remaining rows and checks of the tables in this folder.
examples:
  antiquantize.factors:
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [47, 1], dtype: int8, scale_shape: [1], output_dtype: float16}
      expect: {live_copies: 0, extra_bytes: 0}
      warns: use ascend_antiquant.factors there
  antiquantize.size:
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [2, 64], dtype: int8, scale_shape: [64], output_dtype: float16}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: use ascend_antiquant.size there
  ascend_antiquant.factors:
    - arch: DAV_3510
      given: {shape: [3, 32], dtype: int8, scale_shape: [1, 32], output_dtype: float32}
      expect: {live_copies: 0, extra_bytes: 1024}
    - arch: DAV_2201
      given: {shape: [18, 32], dtype: int8, scale_shape: [18], output_dtype: bfloat16, transposed: true}
      expect: {live_copies: 0, extra_bytes: 5760}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 32], dtype: float4_e2m1, scale_shape: [8], output_dtype: bfloat16, transposed: true}
      expect: {live_copies: 0, extra_bytes: 64}
      warns: does not document dtype float4_e2m1
    - arch: DAV_3510
      given: {shape: [32, 4096], dtype: int8, scale_shape: [1, 4096], output_dtype: float16}
      expect: {live_copies: 0, extra_bytes: 0}
    # Derived from the vendor's source: it reads the first axis, and there is none.
    - arch: DAV_2201
      given: {shape: [], dtype: int8, scale_shape: [32], output_dtype: bfloat16}
      refused: needs the number of rows
  ascend_antiquant.size:
    - arch: DAV_3510
      given: {shape: [15, 32], dtype: int8, scale_shape: [1, 32], output_dtype: float32}
      expect: {min_bytes: 4096, max_bytes: 4096}
    - arch: DAV_3510
      given: {shape: [4, 384], dtype: int8, scale_shape: [4, 1], output_dtype: float32, transposed: true}
      expect: {min_bytes: 1280}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [16, 64], dtype: float4_e1m2, scale_shape: [16], output_dtype: float32, transposed: true}
      expect: {min_bytes: 64}
      warns: cannot widen float4_e1m2 to float32
    - arch: DAV_3510
      given: {shape: [17, 89], dtype: int8, scale_shape: [1, 89], output_dtype: float16}
      expect: {min_bytes: 0}
      warns: does not fill whole 32-byte blocks
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [24, 0], dtype: int4, scale_shape: [1, 1], output_dtype: float32}
      refused: holds no elements
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [4, 32], dtype: int8, scale_shape: [1], output_dtype: bfloat16}
      expect: {max_bytes: 512}
      warns: is below its minimum
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 160], dtype: int4, scale_shape: [8, 5], output_dtype: float32, transposed: true}
      expect: {min_bytes: 12800, max_bytes: 12800}
      warns: [does not fill whole 32-byte blocks, does not document output_dtype float32]
    # Derived: the vendor reads a second axis.
    - arch: DAV_2201
      given: {shape: [1024], dtype: int8, scale_shape: [1], output_dtype: bfloat16}
      refused: the shape must be 2-D
    # Derived: a float16 output takes no scratch space.
    - arch: DAV_5102
      as_vendor: true
      given: {shape: [8, 1024], dtype: int16, scale_shape: [1024], output_dtype: float16}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: does not take int16
    # Derived: (2 * 1024 + 8 * 64) * 4.
    - arch: DAV_5102
      as_vendor: true
      given: {shape: [8, 1024], dtype: int8, scale_shape: [1024], output_dtype: int8}
      expect: {min_bytes: 10240, max_bytes: 10240}
      warns: does not give int8
    - arch: DAV_3510
      given: {shape: [32, 96], dtype: float4_e2m1, scale_shape: [1, 96], output_dtype: bfloat16}
      expect: {min_bytes: 0}
      warns: does not fill whole 32-byte blocks
    # Derived: a float16 output needs no scratch space.
    - arch: DAV_1001
      given: {shape: [64, 64], scale_shape: [64], dtype: int8, output_dtype: float16}
      expect: {max_bytes: 0}
      warns: documents no such kernel
    - arch: DAV_2002
      given: {shape: [64, 64], scale_shape: [64], dtype: int8, output_dtype: float16}
      expect: {max_bytes: 0}
    - arch: DAV_3002
      as_vendor: true
      given: {shape: [64, 64], scale_shape: [64], dtype: int8, output_dtype: float16}
      expect: {max_bytes: 0}
      warns: no such kernel
    - arch: DAV_3003
      given: {shape: [64, 64], scale_shape: [64], dtype: int8, output_dtype: float16}
      expect: {max_bytes: 0}
    - arch: DAV_3113
      given: {shape: [64, 64], scale_shape: [64], dtype: int8, output_dtype: bfloat16}
      refused: does not give bfloat16
    - arch: DAV_3510
      given: {shape: [64, 64], scale_shape: [64], dtype: int4, output_dtype: float16}
      refused: does not take int4
    # Derived: 1,000 elements are padded to 1,024, and widened to float32.
    - arch: DAV_2201
      given: {shape: [10, 100], scale_shape: [1], dtype: int8, output_dtype: bfloat16}
      expect: {min_bytes: 1024, max_bytes: 4096}
      warns: pad it to 1024
    # Derived: the maximum is raised from 7 * 32 * 4 bytes to the minimum.
    - arch: DAV_2201
      given: {shape: [7, 32], scale_shape: [1], dtype: int8, output_dtype: bfloat16}
      expect: {min_bytes: 1024, max_bytes: 1024}
      warns: false
    # Derived: rows padded to 64 have two scales each, of 2 bytes.
    - arch: DAV_3510
      given: {shape: [64, 32], scale_shape: [64, 1], dtype: float4_e2m1, output_dtype: float16, transposed: true}
      expect: {min_bytes: 256}
      warns: pad it to 64
  ascend_dequant.factors:
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8]}
      expect: {live_copies: 2, extra_bytes: 72}
      warns: counts float32 elements
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [1, 2]}
      expect: {live_copies: 1, extra_bytes: 74}
      warns: counts float32 elements
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [5, 8, 55]}
      expect: {live_copies: 0, extra_bytes: 0}
      warns: takes only 1-D and 2-D shapes
  ascend_dequant.size:
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [2]}
      expect: {min_bytes: 304, max_bytes: 304}
      warns: does not fill whole 32-byte blocks
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [24, 30], dtype: float16}
      expect: {min_bytes: 528, max_bytes: 3288}
      warns: [does not fill whole 32-byte blocks, does not take float16]
    - {arch: DAV_3510, given: {shape: [1, 1, 32, 99]}, refused: the shape must be 1-D or 2-D}
    - {arch: DAV_5102, given: {shape: [0]}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [19, 31], dtype: int64}
      expect: {min_bytes: 536, max_bytes: 2768}
      warns: [does not fill whole 32-byte blocks, does not take int64]
    # Derived: (64 + 136) * 4, and (512 + 136) * 4.
    - arch: DAV_5102
      as_vendor: true
      given: {shape: [8, 64], dtype: float16}
      expect: {min_bytes: 800, max_bytes: 2592}
      warns: does not take float16
  ascend_quant.size:
    - arch: DAV_2201
      given: {shape: [16], dtype: float16}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: does not fill whole 32-byte blocks
    - arch: DAV_2201
      given: {shape: [16], dtype: float32}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: does not fill whole 32-byte blocks
    - {arch: DAV_3510, given: {shape: [0, 96], dtype: float16}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 8], dtype: int64}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: does not take int64
    - arch: DAV_1001
      as_vendor: true
      given: {shape: [38], dtype: int64}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: [does not fill whole 32-byte blocks, does not take int64]
    # Derived: two repeats, or one float16 copy.
    - arch: DAV_5102
      as_vendor: true
      given: {shape: [8, 1024], dtype: int8}
      expect: {min_bytes: 512, max_bytes: 16384}
      warns: does not take int8
  dequantize.factors:
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [31]}
      expect: {live_copies: 2, extra_bytes: 72}
      warns: [counts float32 elements, use ascend_dequant.factors there]
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 21]}
      expect: {live_copies: 1, extra_bytes: 93}
      warns: [counts float32 elements, use ascend_dequant.factors there]
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [8, 4, 72]}
      expect: {live_copies: 0, extra_bytes: 0}
      warns: takes only 1-D and 2-D shapes
  dequantize.size:
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [6]}
      expect: {min_bytes: 336, max_bytes: 336}
      warns: [does not fill whole 32-byte blocks, use ascend_dequant.size there]
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 80], dtype: float16}
      expect: {min_bytes: 928, max_bytes: 3168}
      warns: use ascend_dequant.size there
    - {arch: DAV_3510, given: {shape: [8, 16, 1024]}, refused: the shape must be 1-D or 2-D}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [1], dtype: int8}
      expect: {min_bytes: 296, max_bytes: 296}
      warns: [does not fill whole 32-byte blocks, use ascend_dequant.size there]
    # Derived: (64 + 136) * 4, and 136 * 4.
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [0, 64]}
      expect: {min_bytes: 800, max_bytes: 544}
      warns: is below its minimum
    - arch: DAV_3003
      as_vendor: true
      given: {shape: [36, 32], dtype: float16}
      expect: {min_bytes: 544, max_bytes: 5024}
      warns: [no such kernel, takes int32 and float32 inputs only]
  quantize.factors:
    - {arch: DAV_2201, as_vendor: true, expect: {live_copies: 2, extra_bytes: 0}, warns: use ascend_quant.factors there}
  quantize.size:
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [5], dtype: float16}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: [does not fill whole 32-byte blocks, use ascend_quant.size there]
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [145], dtype: float32}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: [does not fill whole 32-byte blocks, use ascend_quant.size there]
    - {arch: DAV_5102, given: {shape: [], dtype: int64}, refused: holds no elements}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [17], dtype: int64}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: [does not fill whole 32-byte blocks, "takes float16, bfloat16 and float32 only"]
    - arch: DAV_3003
      as_vendor: true
      given: {shape: [8, 8, 1024], dtype: int8}
      expect: {min_bytes: 512, max_bytes: 131072}
      warns: [no such kernel, "takes float16, bfloat16 and float32 only"]
