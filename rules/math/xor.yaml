# yaml-language-server: $schema=../../schemas/rules.schema.json
parts:
  xor.common:
    archs: [DAV_1001, DAV_2002, DAV_2201, DAV_3002, DAV_3003, DAV_3113, DAV_3510, DAV_5102]
    require:
      - that: dtype in (int16, uint16)
        message: the kernel takes int16 and uint16 only, not {dtype}; reinterpret the inputs as one of them
        vendor: warns
    values:
      copies: 1

  xor.support:
    support:
      DAV_2002, DAV_2201, DAV_3002, DAV_3510: [int16, uint16]
      DAV_1001: none

tables:
  xor.factors:
    about: Copies of its input that Xor keeps in scratch space.
    include: [elementwise.factors_call, xor.common, xor.support]
    no_kernel: [DAV_1001, DAV_3003, DAV_3113]
    outputs:
      live_copies: copies
      extra_bytes: 0
    reproduces:
      - functions: [GetXorTmpBufferFactorSize]
        inputs:
          dtype: int16 if typeSize == 2 else dtype_of_size(typeSize)
        returns: [maxLiveNodeCount, extraBuffer]
    examples:
      - {arch: DAV_2201, given: {dtype: int16}, expect: {live_copies: 1, extra_bytes: 0}}

  xor.size:
    about: Least and most scratch space Xor can use.
    no_kernel: [DAV_1001, DAV_3003, DAV_3113]
    # The vendor takes the shape [] for one element here.
    include: [elementwise.size_call, elementwise.copies, xor.common, xor.support, check.has_elements]
    reproduces:
      - functions: [GetXorMaxMinTmpSize]
        inputs:
          dtype: int16 if typeSize == 2 else dtype_of_size(typeSize)
    examples:
      - {arch: DAV_2201, given: {shape: [24, 1536], dtype: int16}, expect: {min_bytes: 256, max_bytes: 73728}}
      - arch: DAV_3113
        as_vendor: true
        given: {shape: [32, 512], dtype: int16}
        expect: {min_bytes: 256, max_bytes: 32768}
      - {arch: DAV_2002, given: {shape: [32, 256], dtype: float32}, refused: takes int16 and uint16 only}
