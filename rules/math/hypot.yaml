# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  hypot.dtypes:
    require:
      - that: dtype in (float16, bfloat16, float32)
        message: the kernel takes float16, bfloat16 and float32 only, not {dtype}; cast the inputs
        vendor: warns

  hypot.support:
    support:
      DAV_3510: [float16, bfloat16, float32]
      DAV_1001, DAV_2002, DAV_2201, DAV_3002: none

tables:
  hypot.factors:
    about: Copies of its input that Hypot keeps in scratch space, which are none.
    include: [elementwise.factors_call, elementwise.no_copies, hypot.dtypes, hypot.support]
    archs: [DAV_3510, DAV_5102]
    # The vendor leaves the number of copies unwritten on these.
    unsupported: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    reproduces: [GetHypotTmpBufferFactorSize]
    examples:
      - {arch: DAV_3510, given: {dtype: float32}, expect: {live_copies: 0, extra_bytes: 0}}

  hypot.size:
    about: Scratch space for Hypot, which needs none.
    include: [elementwise.size_call, elementwise.nonempty, elementwise.copies, hypot.dtypes, hypot.support]
    archs:
      with_kernel: [DAV_3510, DAV_5102]
      without_kernel: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    no_kernel: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113]
    warn:
      - unless: has_kernel
        message: the vendor answers 0 but has no Hypot kernel here; build it from Mul, Add and Sqrt
    values:
      has_kernel: {by_arch: {with_kernel: true, without_kernel: false}}
      copies: 0
    reproduces: [GetHypotMaxMinTmpSize]
    examples:
      - {arch: DAV_5102, given: {shape: [4, 1024], dtype: float32}, expect: {min_bytes: 0, max_bytes: 0}}
      - arch: DAV_3113
        as_vendor: true
        given: {shape: [16, 1024], dtype: float32, reuse_source: true}
        expect: {min_bytes: 0, max_bytes: 0}
        warns: [no such kernel, has no Hypot kernel]
