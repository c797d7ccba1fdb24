# yaml-language-server: $schema=../../schemas/rules.schema.json
tables:
  arange.size:
    about: Scratch space for Arange (ArithProgression), which needs none.
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    support:
      DAV_2002, DAV_2201, DAV_3510: any
      DAV_1001, DAV_3002: none
    outputs:
      min_bytes: 0
      max_bytes: 0
    reproduces:
      - functions: [GetArangeMaxMinTmpSize, GetArithProgressionMaxMinTmpSize]
        returns: [maxValue, minValue]
    examples:
      - {arch: DAV_2201, expect: {min_bytes: 0, max_bytes: 0}}
      - {arch: DAV_3002, expect: {min_bytes: 0, max_bytes: 0}, warns: no such kernel}
