# 3:3: already means Ascend910B3
chips:
  910b3: {arch: DAV_3510, ub_bytes: 1024}
