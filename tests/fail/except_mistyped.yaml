# 6:34: expected a number here, found a dtype
architectures:
  LAB_X:
    like: DAV_3510
    except:
      power.common.float_copies: dtype
