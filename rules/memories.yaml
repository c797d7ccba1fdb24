# yaml-language-server: $schema=../schemas/rules.schema.json
# The on-chip memories that a plan's buffers may lie in; docs/fit.md says what each key means. A buffer that names none
# lies in the first. An overlay may add a memory, or state single keys of one of these anew.
memories:
  UB:
    about: The Unified Buffer, where the vector core works.
    aliases: [unified_buffer]
    size: chip.usable_ub_bytes
    whole: chip.ub_bytes
    align: arch.block_bytes
    padding: {row_bytes: arch.block_bytes}  # a copy starts each row on a block
    dense: {}
    scratch: [min_bytes, max_bytes]

  # A fractal is 16 rows of 32 bytes, and in L0A and L0B the 32 bytes lie along k. A tile that is stored with k first
  # is turned on its way there, in squares that hold whole fractals either way round.
  L1:
    about: Holds a product's matrices on their way to L0A and L0B.
    size: chip.usable_l1_bytes
    align: 32
    padding:
      rows: max(16, 256 // floor_pow2(bits))
      columns: max(16, 256 // floor_pow2(bits))
      row_bytes: 32
    k_last: {rows: 16, row_bytes: 32}
    dense: {}  # a bias, or scales
    scratch: [l1_bytes]
  L0A:
    about: Holds the left matrix of a product.
    size: chip.l0a_bytes
    align: 512
    padding:
      rows: max(16, 256 // floor_pow2(bits))
      columns: max(16, 256 // floor_pow2(bits))
      row_bytes: 32
    k_last: {rows: 16, row_bytes: 32}
    scratch: [l0a_bytes]
    exclusive: true
  L0B:
    about: Holds the right matrix of a product.
    size: chip.l0b_bytes
    align: 512
    padding:
      rows: max(16, 256 // floor_pow2(bits))
      columns: max(16, 256 // floor_pow2(bits))
      row_bytes: 32
    k_last: {rows: 16, row_bytes: 32}
    scratch: [l0b_bytes]
    exclusive: true
  L0C:
    about: Holds the sums of a product.
    size: chip.l0c_bytes
    align: 1024  # for Mmad
    padding: {rows: 16, columns: 16}
    scratch: [l0c_bytes]

  bias_table:
    about: Holds the bias of a product, widened to 4 bytes a column.
    aliases: [BT, bias]
    size: chip.bias_table_bytes
    align: 64
    element_bits: max(bits, 32)
    scratch: [bias_table_bytes]
    exclusive: true
  fixpipe:
    about: Holds the scales of a product's result, at 8 bytes a column.
    aliases: [FB, fixpipe_buffer]
    size: chip.fixpipe_bytes
    align: 128  # for the copy from L1
    element_bits: max(bits, 64)
    scratch: [fixpipe_bytes]
