# 3:3: DAV_3510 is already defined
architectures:
  DAV_3510: {like: DAV_2201}
