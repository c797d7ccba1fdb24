# 4:9: is not an ASCII colon or space
architectures:
  LAB_X:
    like：DAV_3510
    aliases: [x]
