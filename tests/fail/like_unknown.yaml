# 3:17: tilerules new-arch
architectures:
  LAB_X: {like: DAV_351}
