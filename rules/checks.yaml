# yaml-language-server: $schema=../schemas/rules.schema.json
# Checks that operators of several families share. A table takes one with `include`, and it runs before the table's own.
parts:
  check.has_elements:
    require:
      - that: prod(shape) > 0
        message: the shape {shape} holds no elements; give each axis a length of 1 or more

  check.count_in_32_bits:
    require:
      - that: prod(shape) < pow2(32)
        message: the vendor counts elements in 32 bits, and {shape} overflows them; use a smaller shape

  check.warn_if_empty:
    about: For an operator whose host function sizes an empty shape. Only the vendor's reading does so, with a warning.
    require:
      - that: prod(shape) > 0
        message: the shape {shape} holds no elements; give each axis a length of 1 or more
        vendor: warns

  check.min_within_max:
    about: For an operator whose host function can give too low a maximum. The safe reading raises or refuses it.
    warn:
      - unless: min_bytes <= max_bytes
        message: the vendor's maximum ({max_bytes}) is below its minimum; allocate {min_bytes} bytes
