# scale.yaml
tables:
  scale.size:
    about: Scratch space for a made-up operator.
    archs: [DAV_2201, DAV_3510]
    inputs:
      shape: shape
      dtype: [float16, float32]
    values:
      copies:
        - when: dtype == float16
          then: 2
        - otherwise: 1
    outputs:
      min_bytes: copies * arch.repeat_bytes
      max_bytes: copies * align_up(prod(shape) * sizeof(dtype), arch.repeat_bytes)
