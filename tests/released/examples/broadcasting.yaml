# scale.yaml
tables:
  my.scale:
    include: [op.broadcast]
    archs: [DAV_3510]
    inputs: {shape: shape, scale_shape: shape, dtype: [int16, int32]}
    values:
      shapes: (shape, scale_shape)
      input_dtype(i): dtype
      buffers: 8
      ub_broadcast_buffers: 10
      widest_bytes: sizeof(dtype)
      narrowest_bytes: sizeof(dtype)
