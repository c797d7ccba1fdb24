# 6:7: nothing reads power.common.half_tensor_copies on LAB_X
architectures:
  LAB_X:
    like: DAV_3510
    except:
      power.common.half_tensor_copies: 9
