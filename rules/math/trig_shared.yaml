# yaml-language-server: $schema=../../schemas/rules.schema.json
# What Sin, Cos and SinCos have in common. Sin and Cos each have two forms: OP is the call without a config,
# and OP_config the call whose config chooses an algorithm.
parts:
  trig.reuse:
    about: With float32, the source can stand in for one of the copies.
    needs:
      copies_without_reuse: copies of the input that are alive at once
    require:
      - that: float_sized or not reuse_source
        message: only a float32 source can be reused, not {dtype}; leave reuse_source off
    values:
      copies: copies_without_reuse - 1 if reuse_source else copies_without_reuse

  trig.radian_reduction:
    about: Radian reduction holds the whole input at once, in float32 tensors.
    values:
      FLOAT_TENSORS: 2
      SPARE_BYTES: 32
      ALIGN_ELEMENTS: 32
      reduction_bytes(elements): FLOAT_TENSORS * align_up(elements, ALIGN_ELEMENTS) * sizeof(float32) + SPARE_BYTES

  trig.reduction_factors:
    include: [elementwise.factors_call, elementwise.floats, trig.radian_reduction]
    needs:
      reduces: whether the kernel uses radian reduction
    warn:
      - unless: not reduces
        message: >-
          the vendor's factors leave out {most_extra_bytes - extra_bytes} bytes that its size can count;
          reserve {most_extra_bytes} extra bytes
        vendor: warns
    values:
      # The spare bytes, and the most that rounding each tensor up can add.
      most_extra_bytes: SPARE_BYTES + FLOAT_TENSORS * (ALIGN_ELEMENTS - 1) * sizeof(float32)
    outputs:
      live_copies:
        - when: not reduces
          then: 0
        - otherwise: FLOAT_TENSORS if float_sized else 2 * FLOAT_TENSORS
      extra_bytes:
        - when: not reduces
          then: 0
        - when: as_vendor
          then: SPARE_BYTES if float_sized else 0
        - otherwise: most_extra_bytes

  trig.reduction_size:
    include: [elementwise.size_call, elementwise.floats, trig.radian_reduction]
    needs:
      reduces: whether the kernel uses radian reduction
    outputs:
      min_bytes: reduction_bytes(prod(shape)) if reduces else 0
      max_bytes: min_bytes

  trig.algorithm:
    inputs:
      algorithm: {type: [polynomial_approximation, radian_reduction], default: polynomial_approximation}
    values:
      reduces: algorithm == radian_reduction
