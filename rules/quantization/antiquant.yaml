# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  ascend_antiquant.support:
    support:
      DAV_3510:
        dtype: [int8, hifloat8, float8_e5m2, float8_e4m3fn, float4_e2m1, float4_e1m2]
        output_dtype: [float16, bfloat16, float32]
      DAV_2201: {dtype: [int8, int4], output_dtype: [float16, bfloat16]}
      DAV_2002, DAV_3003, DAV_3113: {dtype: [int8], output_dtype: [float16]}
      DAV_1001, DAV_3002: none

tables:
  ascend_antiquant.size:
    about: Least and most scratch space AscendAntiQuant can use.
    include: [ascend_antiquant.buffers, ascend_antiquant.support, antiquant.float4_output, check.min_within_max]
    no_kernel: [DAV_3002]
    uses_api_reserve: [DAV_3510]
    require:
      # The vendor reads the second axis whether or not it needs it.
      - that: len(shape) >= 2
        message: the shape must be 2-D, not {shape}; give a vector as [1, {prod(shape)}]
      - that: prod(shape) > 0
        message: the shape {shape} holds no elements; give each axis a length of 1 or more
    warn:
      - unless: not transposed or shape[1] % block_lanes == 0
        message: >-
          K ({shape[1]}) does not fill whole {arch.block_bytes}-byte blocks;
          pad it to {align_up(shape[1], block_lanes)}
      - unless: transposed or not from_float4 or shape[1] % block_lanes == 0
        message: >-
          a row of {dtype} ({shape[1]}) does not fill whole {arch.block_bytes}-byte blocks;
          pad it to {align_up(shape[1], block_lanes)}
      - unless: transposed or from_float4 or prod(shape) % block_lanes == 0
        message: >-
          the input ({prod(shape)} elements) does not fill whole {arch.block_bytes}-byte blocks;
          pad it to {align_up(prod(shape), block_lanes)} elements
    values:
      BLOCK_BITS: arch.block_bytes * 8
      SMALLEST_PIECE_BYTES: 1024
      FLOAT4_GROUP: 32
      block_lanes: BLOCK_BITS // bitsof(dtype)
      padded_elements:
        - when: transposed or from_float4
          then: shape[0] * align_up(shape[1], block_lanes) * prod(shape[2:])
        - otherwise: align_up(prod(shape), block_lanes)
      # Transposed float4 has a scale for each group of a row, so padding the rows can add scales.
      padded_scale_bytes:
        - when: from_float4 and transposed and scales > 1 and padded_elements > prod(shape)
          then: align_up(padded_elements // FLOAT4_GROUP, FLOAT4_SCALE_ALIGNMENT) * sizeof(float16)
        - otherwise: 0
    outputs:
      min_bytes:
        - when: widens_input
          then: SMALLEST_PIECE_BYTES
        - otherwise: fixed_bytes if as_vendor else max(fixed_bytes, padded_scale_bytes)
      max_bytes:
        - when: not widens_input
          then: min_bytes
        - when: as_vendor
          then: prod(shape) * sizeof(float32)
        - otherwise: max(padded_elements * sizeof(float32), min_bytes)
    reproduces:
      - functions: {GetAscendAntiQuantMinTmpSize: min_bytes, GetAscendAntiQuantMaxTmpSize: max_bytes}
      - GetAscendAntiQuantMaxMinTmpSize
    examples:
      - arch: DAV_2201
        given: {shape: [160, 64], dtype: int4, scale_shape: [1], output_dtype: bfloat16, transposed: true}
        expect: {min_bytes: 1024, max_bytes: 40960}
      - arch: DAV_3510
        given: {shape: [4, 1024], dtype: int8, scale_shape: [1, 1], output_dtype: bfloat16, transposed: true}
        expect: {min_bytes: 1024, max_bytes: 16384}
      - arch: DAV_3510
        as_vendor: true
        given: {shape: [24, 64], dtype: float4_e1m2, scale_shape: [1, 1], output_dtype: float32}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: cannot widen float4_e1m2 to float32

  ascend_antiquant.factors:
    about: Float32 copies of its input, and the extra space, that AscendAntiQuant keeps in scratch space.
    include: [ascend_antiquant.buffers, ascend_antiquant.support, antiquant.float4_output, check.warn_if_empty]
    no_kernel: [DAV_3002]
    outputs:
      live_copies: 1 if widens_input else 0
      extra_bytes: 0 if widens_input else fixed_bytes
    reproduces:
      - functions: [GetAscendAntiQuantTmpBufferFactorSize]
        returns: [maxLiveNodeCount, extraBuf]
    examples:
      - arch: DAV_3510
        given: {shape: [256, 512], dtype: float4_e2m1, scale_shape: [256, 16], output_dtype: float16, transposed: true}
        expect: {live_copies: 0, extra_bytes: 8192}
      - arch: DAV_3510
        given: {shape: [16, 672], dtype: int8, scale_shape: [16], output_dtype: bfloat16, transposed: true}
        expect: {live_copies: 0, extra_bytes: 5120}
