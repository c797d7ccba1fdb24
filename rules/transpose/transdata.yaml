# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  transdata.size:
    about: Scratch space for TransData, between NCDHW and a blocked format.
    archs: [DAV_2201, DAV_3510, DAV_5102]
    unsupported: [DAV_1001, DAV_2002, DAV_3002, DAV_3003, DAV_3113]
    support:
      DAV_2201, DAV_3510: [float16, bfloat16, int16, uint16]
    inputs:
      src_shape: shape
      dst_shape: shape
      dtype: [float16, bfloat16, int16, uint16]
      src_format: [NCDHW, NDC1HWC0, FRACTAL_Z_3D]
      dst_format: [NCDHW, NDC1HWC0, FRACTAL_Z_3D]
    require:
      - that: (src_format == NCDHW) != (dst_format == NCDHW)
        message: there is no conversion from {src_format} to {dst_format}; make exactly one of them NCDHW
      - that: len(plain_shape) == 5
        message: the NCDHW shape must have 5 axes, and {plain_shape} has {len(plain_shape)}
      - that: blocked_shape == wanted_blocked_shape
        message: NCDHW {plain_shape} in {blocked_format} is {wanted_blocked_shape}, not {blocked_shape}; give that shape
      - that: min_bytes < pow2(31)
        message: the size comes to {min_bytes} bytes, which overflows the vendor's int32; use a smaller shape
      - that: prod(plain_shape) > 0
        message: the shape {plain_shape} holds no elements; give each axis a length of 1 or more
        vendor: warns
    values:
      BLOCK_LANES: 16
      packing: src_format == NCDHW
      plain_shape: src_shape if packing else dst_shape
      blocked_shape: dst_shape if packing else src_shape
      blocked_format: dst_format if packing else src_format

      n: plain_shape[0]
      c: plain_shape[1]
      d: plain_shape[2]
      h: plain_shape[3]
      w: plain_shape[4]
      wanted_blocked_shape:
        - when: blocked_format == NDC1HWC0
          then: (n, d, ceil_div(c, BLOCK_LANES), h, w, BLOCK_LANES)
        - otherwise: (d, ceil_div(c, BLOCK_LANES), h, w, ceil_div(n, BLOCK_LANES), BLOCK_LANES, BLOCK_LANES)

      padded_n: align_up(n, BLOCK_LANES)
      padded_c: align_up(c, BLOCK_LANES)
      channel_bytes: d * align_up(h * w, BLOCK_LANES) * sizeof(dtype)
      sample_bytes: padded_c * channel_bytes
      batch_bytes: padded_n * sample_bytes
    outputs:
      min_bytes:
        - when: dst_format == NDC1HWC0
          then: sample_bytes + channel_bytes
        - when: src_format == NDC1HWC0
          then: sample_bytes + 512
        - when: dst_format == FRACTAL_Z_3D
          then: batch_bytes + max(c * channel_bytes, padded_n * d * h * w * sizeof(dtype))
        # From FRACTAL_Z_3D, stripping the padding takes a second copy.
        - when: n == padded_n and c == padded_c
          then: batch_bytes
        - otherwise: 2 * batch_bytes
      max_bytes: min_bytes
    reproduces:
      - functions: [GetTransDataMaxMinTmpSize]
        parameters:
          - srcShape
          - dstShape: shape
          - dataType
          - srcFormat: [NCDHW, NDC1HWC0, FRACTAL_Z_3D]
          - dstFormat: [NCDHW, NDC1HWC0, FRACTAL_Z_3D]
        inputs:
          src_shape: srcShape
          dst_shape: dstShape
          src_format: srcFormat
          dst_format: dstFormat
        returns: [maxValue, minValue]
    examples:
      - arch: DAV_2201
        given: {src_shape: [2, 2, 1, 16, 7, 16], dst_shape: [2, 15, 2, 16, 7], dtype: float16, src_format: NDC1HWC0,
                dst_format: NCDHW}
        expect: {min_bytes: 7680, max_bytes: 7680}
      - arch: DAV_3510
        given: {src_shape: [16, 61, 2, 2, 4], dst_shape: [2, 4, 2, 4, 1, 16, 16], dtype: float16, src_format: NCDHW,
                dst_format: FRACTAL_Z_3D}
        expect: {min_bytes: 69440, max_bytes: 69440}
      - arch: DAV_2201
        given: {src_shape: [1, 32, 4, 8, 8], dst_shape: [1, 4, 32, 8, 8, 16], dtype: float16, src_format: NCDHW,
                dst_format: NDC1HWC0}
        refused: give that shape
