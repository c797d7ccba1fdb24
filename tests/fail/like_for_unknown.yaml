# 6:7: did you mean softmax.size?
architectures:
  LAB_X:
    like: DAV_3510
    like_for:
      softmax.sise: DAV_2201
