# yaml-language-server: $schema=../../schemas/rules.schema.json
# What whole operators promise, beside the parts in ../promises.yaml.
parts:
  op.buffers_within_ub:
    needs:
      kernel_bytes: all that the kernel allocates in UB for this tiling, counted from the kernel's own source
    ensure:
      # The toolkit holds the reserved bytes for Matmul's messages, so a vector kernel has them too.
      - that: kernel_bytes <= chip.usable_ub_bytes + arch.reserved_ub_bytes
        message: the kernel allocates {kernel_bytes} bytes, and UB has {chip.usable_ub_bytes + arch.reserved_ub_bytes}
        vendor: warns
