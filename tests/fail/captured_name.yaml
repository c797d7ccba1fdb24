# 3:3: already means Ascend950
architectures:
  DAV_950: {like: DAV_2201}
