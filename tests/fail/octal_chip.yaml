# 3:36: no leading zero
chips:
  Lab1: {arch: DAV_3510, ub_bytes: 010}
