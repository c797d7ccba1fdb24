# 7:20: to compare, write `==`
tables:
  toy.size:
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    inputs: {n: int, shape: shape, update: bool, dtype: [float16, float32]}
    outputs:
      size: 1 if n = 3 else 2
