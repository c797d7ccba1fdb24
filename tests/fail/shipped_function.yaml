# 6:31: GetSoftMaxMaxTmpSize is a shipped function
tables:
  toy.size:
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    outputs: {size: 1}
    reproduces: [{functions: [GetSoftMaxMaxTmpSize]}]
