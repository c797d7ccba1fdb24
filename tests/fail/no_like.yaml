# 3:3: give it `like`
architectures:
  LAB_X:
