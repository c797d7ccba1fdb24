# 6:53: DAV_2201 is in both old and new
tables:
  toy.size:
    archs:
      old: [DAV_1001, DAV_2002, DAV_2201, DAV_3002]
      new: [DAV_3003, DAV_3113, DAV_3510, DAV_5102, DAV_2201]
    outputs: {size: 1}
