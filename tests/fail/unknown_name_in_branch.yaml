# 11:16: unknown name 'rows'
tables:
  toy.size:
    archs:
      old: [DAV_1001, DAV_2002, DAV_2201, DAV_3002]
      new: [DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    outputs:
      size:
        by_arch:
          old: 1
          new: rows
