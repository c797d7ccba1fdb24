# 6:24: thousands mark
tables:
  toy.size:
    archs: [DAV_2201]
    outputs:
      answer: min(8, 16,384)
