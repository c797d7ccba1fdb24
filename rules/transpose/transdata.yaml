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
          srcShape: shape
          dstShape: shape
          dataType: dtype
          srcFormat: [NCDHW, NDC1HWC0, FRACTAL_Z_3D]
          dstFormat: [NCDHW, NDC1HWC0, FRACTAL_Z_3D]
        inputs:
          src_shape: srcShape
          dst_shape: dstShape
          dtype: dataType
          src_format: srcFormat
          dst_format: dstFormat
        returns: {maxValue: max_bytes, minValue: min_bytes}
    examples:
      - arch: DAV_2201
        given: {src_shape: [1, 2, 1, 6, 7], dst_shape: [1, 1, 1, 6, 7, 16], dtype: float16, src_format: NCDHW,
          dst_format: NDC1HWC0}
        expect: {min_bytes: 1632, max_bytes: 1632}
      - arch: DAV_3510
        given: {src_shape: [2, 1, 5, 4, 1, 16, 16], dst_shape: [1, 15, 2, 5, 4], dtype: int16,
          src_format: FRACTAL_Z_3D, dst_format: NCDHW}
        expect: {min_bytes: 65536, max_bytes: 65536}
      - arch: DAV_3510
        given: {src_shape: [2, 2, 3, 6, 5, 16], dst_shape: [2, 48, 2, 6, 5], dtype: int16, src_format: NDC1HWC0,
          dst_format: NCDHW}
        expect: {min_bytes: 6656, max_bytes: 6656}
      - arch: DAV_3510
        given: {src_shape: [2, 16, 4, 6, 3], dst_shape: [4, 1, 6, 3, 1, 16, 16], dtype: int16, src_format: NCDHW,
          dst_format: FRACTAL_Z_3D}
        expect: {min_bytes: 69632, max_bytes: 69632}
      - arch: DAV_3510
        given: {src_shape: [4, 2, 8, 5, 1, 16, 16], dst_shape: [16, 32, 4, 8, 5], dtype: int16,
          src_format: FRACTAL_Z_3D, dst_format: NCDHW}
        expect: {min_bytes: 196608, max_bytes: 196608}
      - arch: DAV_2201
        given: {src_shape: [32, 7, 4, 5, 8], dst_shape: [32, 4, 1, 5, 8], dtype: int16, src_format: NCDHW,
          dst_format: NDC1HWC0}
        refused: true
      - arch: DAV_3510
        given: {src_shape: [15, 4, 3, 2, 3, 16], dst_shape: [15, 48, 4, 2], dtype: float16, src_format: NDC1HWC0,
          dst_format: NCDHW}
        refused: true
      - arch: DAV_3510
        given: {src_shape: [15, 2, 3, 11, 4], dst_shape: [3, 1, 11, 4, 1, 16], dtype: int16, src_format: NCDHW,
          dst_format: FRACTAL_Z_3D}
        refused: true
      - arch: DAV_2201
        given: {src_shape: [512, 64, 128, 256, 256, 16], dst_shape: [512, 2048, 64, 256, 256], dtype: int16,
          src_format: NDC1HWC0, dst_format: NCDHW}
        refused: true
      - arch: DAV_3510
        given: {src_shape: [1, 3, 8, 4, 1, 16, 16], dst_shape: [1, 3, 8, 4, 1, 16, 16], dtype: float16,
          src_format: FRACTAL_Z_3D, dst_format: FRACTAL_Z_3D}
        refused: true
