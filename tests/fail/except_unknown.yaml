# 6:7: did you mean power.common.float_copies?
architectures:
  LAB_X:
    like: DAV_3510
    except:
      power.common.float_copys: 9
