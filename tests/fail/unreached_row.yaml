# 10:11: no example reaches this row of size
tables:
  toy.size:
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    inputs: {n: int, shape: shape, update: bool, dtype: [float16, float32]}
    outputs:
      size:
        - when: update
          then: 1
        - otherwise: 2
    examples:
      - arch: DAV_2201
        given: {n: 1, shape: [8], update: true, dtype: float16}
        expect: {size: 1}
