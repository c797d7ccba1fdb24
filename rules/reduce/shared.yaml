# yaml-language-server: $schema=../../schemas/rules.schema.json
# What the reductions have in common. The input is [rows, columns]: AR reduces each row to one value,
# and RA each column. Every reduction needs one exact amount, so its minimum and maximum are equal.
parts:
  reduce.inputs:
    inputs:
      shape: shape
      pattern: {type: [AR, RA], about: AR reduces the last axis and RA the first.}
      inner_pad: {type: bool, default: true, about: Whether each row is padded to whole blocks.}
      reuse_source: bool = false
    require:
      - that: len(shape) >= 2
        message: the shape must be 2-D; to reduce a vector of N, give [1, N] with pattern AR, here [1, {prod(shape)}]
      - that: len(shape) == 2
        message: the shape must be 2-D; merge axes, such as to [{prod(shape[:-1])}, {shape[-1]}]
      - that: max(shape[0], shape[1]) < pow2(32)
        message: the vendor holds each axis in 32 bits, and {shape} overflows them; use a smaller shape

  reduce.common:
    include: [reduce.inputs, check.warn_if_empty]
    needs:
      dtype: element type of the input
      ar_bytes: scratch space for the pattern AR
      ra_bytes: scratch space for the pattern RA
      takes_unpadded: whether rows may lie back to back, unpadded
      traced_kernel_bytes: what the kernel writes, where that is known
    require:
      - that: inner_pad or takes_unpadded
        message: this architecture needs each row padded to {BLOCK_BYTES} bytes; pad the rows and set inner_pad
        vendor: warns
    values:
      BLOCK_BYTES: arch.block_bytes
      REPEAT_BYTES: arch.repeat_bytes
      rows: shape[0]
      columns: shape[1]
      host_bytes: ar_bytes if pattern == AR else ra_bytes
      traced_kernel_bytes: 0

      # RA folds the rows in halves. The first fold leaves the largest power of two below their number.
      folded_rows: floor_pow2(rows - 1)
      fold_bytes(element_bytes): folded_rows * align_up(columns * element_bytes, BLOCK_BYTES)
      # AR folds each row likewise, but a lone row of a power of two is kept whole.
      folded_columns:
        - when: rows > 1 and columns == floor_pow2(columns)
          then: columns // 2
        - otherwise: floor_pow2(columns)

      # AR by comparison keeps one block or one repeat of partial results for each row.
      compare_bytes(element_bytes):
        - when: columns * element_bytes <= BLOCK_BYTES
          then: 0
        - when: columns * element_bytes < REPEAT_BYTES
          then: rows * BLOCK_BYTES
        - otherwise: rows * REPEAT_BYTES
    outputs:
      min_bytes: host_bytes if as_vendor else max(host_bytes, traced_kernel_bytes)
      max_bytes: min_bytes
    signature:
      parameters: [srcShape, dataType, pattern: [AR, RA], isSrcInnerPad: bool, isReuseSource]
      inputs:
        inner_pad: isSrcInnerPad
      returns: [maxValue, minValue]
