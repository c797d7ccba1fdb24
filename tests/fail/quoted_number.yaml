# 3:37: remove the quotes
chips:
  Lab1: {arch: DAV_3510, ub_bytes: '1024'}
