# 3:17: did you mean DAV_3510?
architectures:
  LAB_X: {like: DAV_351}
