# yaml-language-server: $schema=../../schemas/rules.schema.json
# Examples that reach the remaining rows and checks of this folder's tables.
examples:
  transdata.size:
    - arch: DAV_2201
      given: {src_shape: [1, 2, 1, 6, 7], dst_shape: [1, 1, 1, 6, 7, 16], dtype: float16, src_format: NCDHW,
              dst_format: NDC1HWC0}
      expect: {min_bytes: 1632, max_bytes: 1632}
    - arch: DAV_3510
      given: {src_shape: [2, 1, 5, 4, 1, 16, 16], dst_shape: [1, 15, 2, 5, 4], dtype: int16, src_format: FRACTAL_Z_3D,
              dst_format: NCDHW}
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
      given: {src_shape: [4, 2, 8, 5, 1, 16, 16], dst_shape: [16, 32, 4, 8, 5], dtype: int16, src_format: FRACTAL_Z_3D,
              dst_format: NCDHW}
      expect: {min_bytes: 196608, max_bytes: 196608}
    - arch: DAV_2201
      given: {src_shape: [32, 7, 4, 5, 8], dst_shape: [32, 4, 1, 5, 8], dtype: int16, src_format: NCDHW,
              dst_format: NDC1HWC0}
      refused: give that shape
    - arch: DAV_3510
      given: {src_shape: [15, 4, 3, 2, 3, 16], dst_shape: [15, 48, 4, 2], dtype: float16, src_format: NDC1HWC0,
              dst_format: NCDHW}
      refused: must have 5 axes
    - arch: DAV_3510
      given: {src_shape: [15, 2, 3, 11, 4], dst_shape: [3, 1, 11, 4, 1, 16], dtype: int16, src_format: NCDHW,
              dst_format: FRACTAL_Z_3D}
      refused: give that shape
    - arch: DAV_2201
      given: {src_shape: [512, 64, 128, 256, 256, 16], dst_shape: [512, 2048, 64, 256, 256], dtype: int16,
              src_format: NDC1HWC0, dst_format: NCDHW}
      refused: overflows the vendor's int32
    - arch: DAV_3510
      given: {src_shape: [1, 3, 8, 4, 1, 16, 16], dst_shape: [1, 3, 8, 4, 1, 16, 16], dtype: float16,
              src_format: FRACTAL_Z_3D, dst_format: FRACTAL_Z_3D}
      refused: there is no conversion
    - arch: DAV_2201
      given: {src_shape: [0, 16, 1, 4, 4], dst_shape: [0, 1, 1, 4, 4, 16], dtype: float16, src_format: NCDHW,
              dst_format: NDC1HWC0}
      refused: holds no elements

  transpose.size:
    - arch: DAV_2201
      given: {shape: [1, 3, 10, 9], dtype: float16, kind: nz2nz_0213}
      expect: {min_bytes: 512, max_bytes: 512}
    - arch: DAV_2201
      given: {shape: [8, 7, 14, 256], dtype: float32, kind: nz2nd_012_with_n}
      expect: {min_bytes: 2048, max_bytes: 2048}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [255, 4], dtype: float16, kind: nd2nd_021}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: does not document kind nd2nd_021
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [4, 33, 256], dtype: int8, kind: nd2nd_210}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: does not document kind nd2nd_210
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [4, 8, 9, 19], dtype: int8, kind: nz2nz_0213}
      expect: {min_bytes: 256, max_bytes: 256}
      warns: does not take int8
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [4, 16, 640, 16, 2], dtype: int64, kind: nz2nz_012_without_n}
      expect: {min_bytes: 4096, max_bytes: 4096}
      warns: [takes a 4-D shape, does not take int64]
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [8, 33, 9, 8], dtype: float16, kind: nd2nd_102}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: takes a 3-D shape
    - arch: DAV_2002
      as_vendor: true
      given: {shape: [8, 32, 39, 3, 8], dtype: float32, kind: nz2nd_0213}
      expect: {min_bytes: 1024, max_bytes: 3072}
      warns: takes a 4-D shape
    - arch: DAV_3002
      as_vendor: true
      given: {shape: [1, 24, 37, 256, 16], dtype: int64, kind: nz2nz_0213}
      expect: {min_bytes: 2048, max_bytes: 6144}
      warns: [takes a 4-D shape, no such kernel, does not take int64]
    - arch: DAV_3003
      as_vendor: true
      given: {shape: [7, 192, 192], dtype: float32, kind: nz2nd_012_without_n}
      expect: {min_bytes: 2048, max_bytes: 2048}
      warns: takes a 4-D shape
    - arch: DAV_3003
      as_vendor: true
      given: {shape: [320, 24, 1], dtype: int8, kind: nd2nd_only}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: [takes a 2-D shape, takes axes in steps of 16, does not take int8]
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [128, 64], dtype: float16, kind: nz2nd_0213}
      refused: takes a 4-D shape
    # Derived: the ND kinds need no scratch space.
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [100, 64], dtype: float16, kind: nd2nd_only}
      expect: {max_bytes: 0}
      warns: takes axes in steps of 16
    - {arch: DAV_3003, given: {shape: [4, 32, 64], dtype: float16, kind: nd2nd_102}, refused: have the kind}

  transpose.tiling:
    - arch: DAV_3510
      given: {shape: [25, 14], dtype: float16, kind: nd2nd_021, workspace_bytes: 0}
      expect: {param0: 1, param1: 25, param2: 14, param3: 0, param4: 0, param5: 0, param6: 0, param7: 0, param8: 0,
               param9: 0, param10: 0, param11: 0, param12: 0, param13: 0, param14: 0, param15: 0, param16: 0,
               param17: 0}
    - arch: DAV_2201
      given: {shape: [2, 3, 1, 6], dtype: float32, kind: nz2nz_0213, workspace_bytes: 1024}
      expect: {param0: 8, param1: 2, param2: 3, param3: 16, param5: 1}
    - arch: DAV_3510
      given: {shape: [6, 7, 95], dtype: float16, kind: nd2nd_102, workspace_bytes: 0}
      expect: {param0: 6, param1: 7, param2: 95, param3: 0}
    - arch: DAV_3510
      given: {shape: [32, 16], dtype: float32, kind: nd2nd_only, workspace_bytes: 0}
      expect: {param0: 8, param1: 32, param2: 16, param3: 2, param6: 0}
    - arch: DAV_2201
      given: {shape: [8, 4, 64, 7], dtype: float32, kind: nz2nz_012_with_n, workspace_bytes: 2048}
      expect: {param0: 8, param2: 4, param3: 7, param4: 2, param5: 28}
    - arch: DAV_2201
      given: {shape: [1, 9, 9, 35], dtype: float32, kind: nz2nd_012_with_n, workspace_bytes: 2048}
      expect: {param0: 8, param1: 1, param2: 9, param3: 35, param4: 315}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [8, 4, 2, 27], dtype: float32, kind: nz2nz_012_without_n, workspace_bytes: 687}
      expect: {param0: 8, param2: 4, param3: 27, param4: 108, param5: 7}
    - arch: DAV_2201
      given: {shape: [512], dtype: int8, kind: nd2nd_021, workspace_bytes: 4096}
      refused: takes a 2-D shape
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [2, 17, 768, 56], dtype: int8, kind: nz2nd_0213, workspace_bytes: 0}
      refused: holds no fractal
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [32, 8], dtype: int8, kind: nd2nd_only, workspace_bytes: 0}
      expect: {param0: 32, param2: 8, param3: 2, param5: 0}
      warns: [takes axes in steps of 16, does not take int8]
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [256, 16, 8], dtype: float16, kind: nd2nd_only, workspace_bytes: 0}
      expect: {param0: 16, param1: 256, param3: 16, param5: 1, param6: 0}
      warns: takes a 2-D shape
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 2, 57, 71, 16], dtype: int8, kind: nz2nz_012_with_n, workspace_bytes: 512}
      expect: {param0: 32, param1: 8, param2: 2, param3: 71, param4: 0}
      warns: [takes a 4-D shape, does not take int8]
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [8, 24, 511, 256, 2], dtype: float32, kind: nz2nd_012_with_n, workspace_bytes: 2048}
      expect: {param0: 8, param2: 24, param3: 256, param4: 6144, param5: 384}
      warns: takes a 4-D shape
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [8, 26, 4, 28, 1], dtype: float32, kind: nz2nd_012_without_n, workspace_bytes: 2048}
      expect: {param0: 8, param2: 26, param3: 28, param4: 728, param5: 46}
      warns: takes a 4-D shape
    - arch: DAV_3113
      as_vendor: true
      given: {shape: [7, 9, 7, 128, 2], dtype: int64, kind: nz2nz_0213, workspace_bytes: 2048}
      expect: {param0: 4, param1: 7, param2: 9, param3: 128, param4: 16}
      warns: [takes a 4-D shape, does not take int64]
    - arch: DAV_1001
      as_vendor: true
      given: {shape: [1, 9, 16, 9, 2], dtype: float32, kind: nz2nd_0213, workspace_bytes: 2048}
      expect: {param0: 8, param1: 1, param2: 9, param3: 16, param6: 512}
      warns: [takes a 4-D shape, no such kernel]
    - arch: DAV_2201
      given: {shape: [134217728, 16], dtype: float16, kind: nd2nd_only, workspace_bytes: 0}
      refused: stride in 32 bits
    - arch: DAV_2201
      given: {shape: [1, 2, 16, 16], dtype: float16, kind: nz2nd_012_with_n, workspace_bytes: 512}
      refused: give workspace_bytes 1024
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [2, 16], dtype: float16, kind: nd2nd_102, workspace_bytes: 0}
      refused: takes a 3-D shape
