architectures:
  LAB_WIDE: {like: DAV_2201, block_bytes: 64, repeat_bytes: 512}
