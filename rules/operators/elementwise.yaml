# yaml-language-server: $schema=../../schemas/rules.schema.json
# The vendor's shared tiling for an operator whose tensors all have one shape. abs.yaml shows how to include it.
# Each core takes one run of elements, and works through it a tile at a time.
parts:
  op.elementwise:
    needs:
      shape: the shape of the output
      buffers: how many tiles the kernel keeps in UB at once, with both halves of a double buffer counted
      widest_bytes: the size of the widest element that the kernel holds, also between casts
      narrowest_bytes: the size of the narrowest
    require:
      - that: elements > 0
        message: the shape {shape} holds no elements; give each axis a length of 1 or more
      - that: elements <= MOST_BYTES // narrowest_bytes
        message: the vendor counts the bits of {shape} in an int64, and they overflow it; use a smaller shape
    values:
      LEAST_CORE_BYTES: 4096
      MOST_BYTES: pow2(60) - LEAST_CORE_BYTES
      elements: prod(shape)
    outputs:
      workspace_bytes: arch.system_workspace_bytes
    templates:
      flat:
        about: The tensors are read as one long axis.
        when: tile > 0
        ensure:
          - that: (block_dim - 1) * core_elements < elements <= block_dim * core_elements
            message: "{block_dim} cores with {core_elements} each do not cover the {elements} elements exactly"
          - that: 1 <= block_dim <= cores <= chip.vector_cores
            message: block_dim is {block_dim} and coreNum {cores}, and the chip has {chip.vector_cores} vector cores
          - that: buffers * align_up(tile * widest_bytes, arch.block_bytes) <= chip.usable_ub_bytes
            message: "{buffers} buffers of {tile} elements do not fit UB"
        values:
          SHARE_MULTIPLE: 512

          cores: min(ceil_div(elements * narrowest_bytes, LEAST_CORE_BYTES), chip.vector_cores)
          # Rounding a share up can leave the last cores with nothing. The kernel rounds as this does.
          core_elements: align_up(ceil_div(elements, cores), SHARE_MULTIPLE)
          repeat_elements: arch.repeat_bytes // narrowest_bytes
          tile: align_down(chip.usable_ub_bytes // (buffers * widest_bytes), repeat_elements)
        outputs:
          block_dim: ceil_div(elements, core_elements)
        struct: EleBaseTilingData16B
        data:
          int64 dim0: elements
          int32 coreNum: cores
          int32 ubFormer: tile
