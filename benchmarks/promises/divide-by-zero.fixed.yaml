# Sizes the thread grid of a random generator, and the advance of its counter; the output may be empty.
tables:
  my.tiling:
    archs: [DAV_3510]
    inputs: {elements: int, unroll: int = 4}
    require:
      - that: elements <= 2147483647 and unroll in (2, 4)
        message: give at most 2147483647 elements, and an unroll of 2 or 4
    values:
      groups: min(max(1, ceil_div(elements, 256)), 624)
      round_elements: groups * 256 * unroll
    outputs:
      int64 threads: groups * 256
      int64 counter_step: 4 * ceil_div(elements, round_elements)
    examples:
      - {arch: Ascend950PR_9599, given: {elements: 1000}, expect: {threads: 1024, counter_step: 4}}
      - {arch: Ascend950PR_9599, given: {elements: 1000, unroll: 3}, refused: an unroll of 2 or 4}
    ensure:
      - that: round_elements >= 1
        message: "a round holds no elements"
