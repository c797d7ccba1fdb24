# 3:17: cycle: LAB_X -> LAB_Y -> LAB_X
architectures:
  LAB_X: {like: LAB_Y}
  LAB_Y: {like: LAB_X}
