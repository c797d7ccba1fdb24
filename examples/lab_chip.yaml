# yaml-language-server: $schema=../schemas/rules.schema.json
# A made-up chip: DAV_3510, but with DAV_2201's SoftMax and one more float32 copy in Power.
architectures:
  LAB_X:
    like: DAV_3510
    like_for:
      softmax.size: DAV_2201
    except:
      power.common.float_copies: 4

chips:
  LabChip1:
    arch: LAB_X
    ub_bytes: 512KiB
    vector_cores: 96
