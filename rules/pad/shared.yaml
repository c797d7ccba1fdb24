# yaml-language-server: $schema=../../schemas/rules.schema.json
# What Pad and UnPad have in common. The input is [height, width]. Rows that end within a block are moved by
# transposing, between two buffers of equal size. A tile is what one transpose takes: 16 blocks.
parts:
  pad.common:
    inputs:
      shape: shape
      dtype: [float16, bfloat16, float32, int16, uint16, int32, uint32]
    require:
      - that: len(shape) == 2
        message: the shape must be 2-D, not {shape}; merge the leading axes, or give a vector of N as [1, N]
    warn:
      - unless: dtype != bfloat16
        message: the kernel is not documented for bfloat16; reinterpret the input as float16 or int16
    values:
      BLOCK_BYTES: arch.block_bytes
      TILE_BLOCKS: 16
      BUFFERS: 2
      height: shape[0]
      width: shape[1]
      tile_bytes: TILE_BLOCKS * BLOCK_BYTES
      least_bytes: BUFFERS * tile_bytes

  pad.support:
    support:
      DAV_2002, DAV_2201, DAV_3510: any  # pad.common warns of bfloat16
      DAV_1001, DAV_3002: none

  pad.buffers:
    include: [pad.common]
    needs:
      spread_width: elements of a row, as the kernel reads it
    values:
      spread_width: width
      # Each element is spread over a whole block.
      most_bytes:
        - when: prod(shape) > 0
          then: BUFFERS * ceil_div(height * spread_width, TILE_BLOCKS) * tile_bytes
        - otherwise:
            refuse: the shape {shape} holds no elements; give each axis a length of 1 or more
    signature:
      parameters: [srcShape, typeSize]
      returns: [maxValue, minValue]

  pad.tiler:
    include: [pad.common, check.warn_if_empty]
    needs:
      needs_scratch: whether the kernel reads the buffer fields
    inputs:
      workspace_bytes: int
    require:
      # The vendor divides by zero here, even for a kernel that needs no workspace.
      - that: tiles > 0 or workspace_bytes == 0 or not (needs_scratch or as_vendor)
        message: a workspace of {workspace_bytes} bytes holds no tile; give workspace_bytes {least_bytes} or more
      - that: workspace_bytes > 0 or not needs_scratch
        message: without a workspace the buffer fields stay 0; give workspace_bytes {least_bytes} or more
        vendor: warns
    ensure:
      - that: BUFFERS * buffer_elements * sizeof(dtype) <= workspace_bytes
        message: the buffers take {BUFFERS * buffer_elements * sizeof(dtype)} bytes of a workspace of {workspace_bytes}
    values:
      needs_scratch: true
      tiles: workspace_bytes // least_bytes  # in each buffer
      buffer_elements: tiles * tile_bytes // sizeof(dtype)
      pass_elements: tiles * TILE_BLOCKS
      # Without a workspace, every field that depends on one stays 0.
      whole_passes(elements): elements // pass_elements if tiles > 0 else 0
      left_over(elements): elements % pass_elements if tiles > 0 else 0
