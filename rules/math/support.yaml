# yaml-language-server: $schema=../../schemas/rules.schema.json
# The support that many elementwise operators have in common. The vendor's pages never mention DAV_5102,
# and only some mention the Kirins, DAV_3003 and DAV_3113.
parts:
  support.floats:
    support:
      DAV_2002, DAV_2201, DAV_3510: [float16, float32]
      DAV_1001, DAV_3002: none

  support.floats_with_kirins:
    support:
      DAV_2002, DAV_2201, DAV_3003, DAV_3113, DAV_3510: [float16, float32]
      DAV_1001, DAV_3002: none

  support.floats_on_3510:
    support:
      DAV_3510: [float16, float32]
      DAV_1001, DAV_2002, DAV_2201, DAV_3002: none

  support.integers_on_3510:
    support:
      DAV_3510: [int8, uint8, int16, uint16, int32, uint32, int64, uint64]
      DAV_1001, DAV_2002, DAV_2201, DAV_3002: none

  support.most_dtypes_on_3510:
    support:
      DAV_3510: [bool, int8, uint8, int16, uint16, int32, uint32, int64, uint64, float16, bfloat16, float32]
      DAV_1001, DAV_2002, DAV_2201, DAV_3002: none
