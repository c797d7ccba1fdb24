# 3:3: does not place DAV_5102; list each under `archs` or `unsupported`
tables:
  toy.size:
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510]
    inputs: {n: int, shape: shape, update: bool, dtype: [float16, float32]}
    outputs:
      size: n
