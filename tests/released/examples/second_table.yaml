tables:
  scale.size:
    about: Scratch space for a made-up operator.
    archs:
      in_place: [DAV_3510, DAV_5102]
      copying: [DAV_2002, DAV_2201]
    inputs:
      shape: shape
      dtype: [float16, float32]
    require:
      - that: prod(shape) > 0
        message: the shape {shape} holds no elements; give each axis a length of 1 or more
    values:
      copies:
        by_arch:
          in_place: 0
          copying:
            - when: dtype == float16
              then: 2
            - otherwise: 1
    outputs:
      min_bytes: copies * 256
      max_bytes: copies * align_up(prod(shape) * sizeof(dtype), 256)
    examples:
      - {arch: DAV_2201, given: {shape: [8, 100], dtype: float16}, expect: {min_bytes: 512, max_bytes: 3584}}
      - {arch: DAV_2201, given: {shape: [64], dtype: float32}, expect: {max_bytes: 256}}
      - {arch: DAV_3510, given: {shape: [64], dtype: float32}, expect: {max_bytes: 0}}
