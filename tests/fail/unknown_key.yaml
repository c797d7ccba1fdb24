# 4:5: unknown key 'lik'; did you mean like?
architectures:
  LAB_X:
    lik: DAV_3510
