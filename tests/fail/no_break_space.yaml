# 4:10: '\xa0' is not an ASCII colon or space
architectures:
  LAB_X:
    like: DAV_3510
