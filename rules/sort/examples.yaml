# yaml-language-server: $schema=../../schemas/rules.schema.json
# Examples that reach the remaining rows and checks of this folder's tables.
examples:
  sort.size:
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [7], dtype: float16}
      expect: {max_bytes: 56}
      warns: pad 7 to 32
    - arch: DAV_3002
      as_vendor: true
      given: {shape: [5], dtype: float32}
      expect: {max_bytes: 160}
      warns: [pad 5 to 32, no such kernel]
    - {arch: DAV_3113, given: {shape: [0], dtype: float16}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [98176], dtype: float16}
      expect: {max_bytes: 785408}
      warns: [fills the UB, at most 255 repeats of 32]
    # Derived: 8 bytes an element as records, and 16 as float16 proposals.
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [100], dtype: float16}
      expect: {min_bytes: 800}
      warns: pad 100 to 128
    - arch: DAV_2002
      as_vendor: true
      given: {shape: [4096], dtype: float16}
      expect: {min_bytes: 65536}
      warns: at most 255 repeats of 16
    - arch: DAV_1001
      as_vendor: true
      given: {shape: [4096], dtype: float16}
      expect: {min_bytes: 65536}
      warns: [at most 255 repeats of 16, no such kernel]
    - {arch: DAV_3002, given: {shape: [4096], dtype: float16}, expect: {min_bytes: 65536}, warns: no such kernel}
    - {arch: DAV_3113, given: {shape: [4096], dtype: float16}, expect: {min_bytes: 65536}, warns: false}
    - {arch: DAV_5102, given: {shape: [4096], dtype: float16}, expect: {min_bytes: 65536}, warns: false}
    # Derived: 1,024 records of 8 bytes.
    - {arch: DAV_2201, given: {shape: [1000], dtype: float16}, expect: {min_bytes: 8192}, warns: pad 1000 to 1024}

  concat.size:
    - {arch: DAV_3510, given: {shape: [2], dtype: float16}, expect: {max_bytes: 0}, warns: pad 2 to 16}
    - {arch: DAV_5102, given: {shape: [16], dtype: float32}, expect: {max_bytes: 512}}
    - {arch: DAV_3003, given: {shape: [0], dtype: float16}, refused: holds no elements}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [98208], dtype: float16}
      expect: {max_bytes: 0}
      warns: [fills the UB, at most 255 repeats of 16]

  sort_radix.size:
    - arch: DAV_3510
      given: {shape: [16, 24], dtype: float16, index_returned: true}
      expect: {min_bytes: 5504, max_bytes: 5504}
    - arch: DAV_3510
      given: {shape: [1, 32], dtype: float32, index_returned: false}
      expect: {min_bytes: 864, max_bytes: 864}
    - arch: DAV_3510
      given: {shape: [16], dtype: int8, index_returned: false}
      expect: {min_bytes: 736, max_bytes: 736}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [1], dtype: float32, algorithm: merge, index_returned: true}
      expect: {min_bytes: 8, max_bytes: 8}
      warns: pad 1 to 32
    - arch: DAV_3510
      given: {shape: [2, 64], dtype: uint16, index_given: true, index_returned: true, index_dtype: int8}
      refused: indices cannot be int8
    - arch: DAV_3510
      given: {shape: [48, 5], dtype: int16, index_returned: true, index_dtype: uint8, reuse_source: true}
      refused: indices that Sort makes are uint32
    - arch: DAV_3510
      given: {shape: [64, 29], dtype: int8, index_given: true, index_returned: false, index_dtype: uint64}
      refused: cannot take indices without returning
    # Derived: 8 bytes an element.
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [1024], dtype: int32, algorithm: merge}
      expect: {min_bytes: 8192}
      warns: takes float16 or float32 values
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [1000], dtype: float32, algorithm: merge}
      expect: {min_bytes: 8000}
      warns: pad 1000 to 1024
    # Derived: the bucket table alone.
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [0], dtype: float32}
      expect: {min_bytes: 512}
      warns: holds no elements
    # Derived: 1,024 records of 8 bytes.
    - arch: DAV_3510
      given: {shape: [1000], dtype: float16, algorithm: merge}
      expect: {min_bytes: 8192}
      warns: pad 1000 to 1024

  topk.size:
    - {arch: DAV_3510, given: {shape: [25, 64], dtype: float32}, expect: {min_bytes: 1280, max_bytes: 1280}}
    - arch: DAV_2201
      given: {shape: [1, 32], dtype: float16, mode: small, index_given: true}
      expect: {min_bytes: 320, max_bytes: 320}
    - {arch: DAV_2002, given: {shape: [3, 32], dtype: float16}, expect: {min_bytes: 1152, max_bytes: 1152}}
    - {arch: DAV_3510, given: {shape: [3, 32], dtype: float16, mode: small}, expect: {min_bytes: 1152, max_bytes: 1152}}
    - {arch: DAV_2002, given: {shape: [7, 32], dtype: float16, mode: small}, expect: {min_bytes: 7168, max_bytes: 7168}}
    - arch: DAV_2201
      given: {shape: [0, 32], dtype: float32, mode: small, reuse_source: true}
      refused: holds no elements
    - arch: DAV_3113
      given: {shape: [1, 160], dtype: float16, mode: small, largest: false, index_given: true}
      refused: takes rows of exactly 32
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 767], dtype: float16}
      expect: {min_bytes: 15340, max_bytes: 15340}
      warns: pad it to 768
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [125, 1024], dtype: float16, index_given: true}
      expect: {min_bytes: 16384, max_bytes: 16384}
      warns: larger than the UB
    - arch: DAV_2002
      as_vendor: true
      given: {shape: [33, 4096], dtype: float16}
      expect: {min_bytes: 147456, max_bytes: 147456}
      warns: [numbers rows of up to 2048, larger than the UB]
    - {arch: DAV_2201, given: {shape: [1024], dtype: float16}, refused: "the shape must be [outer"}
    - {arch: DAV_2201, given: {shape: [1048576, 2048], dtype: float16}, refused: counts elements in an int32}
    - {arch: DAV_2201, given: {shape: [256, 32], dtype: float16, mode: small}, refused: at most 255 rows}
    - {arch: DAV_3510, given: {shape: [256, 32], dtype: float16, mode: small}, refused: at most 255 rows}
    # Derived: two buffers of proposals, each 8 elements, and in the normal mode a 4-byte index.
    - {arch: DAV_2002, given: {shape: [256, 32], dtype: float16, mode: small}, expect: {min_bytes: 262144}}
    - {arch: DAV_2002, given: {shape: [1, 2080], dtype: float32}, expect: {min_bytes: 141440}, warns: false}
    - arch: DAV_2002
      as_vendor: true
      given: {shape: [1, 2080], dtype: float32}
      expect: {min_bytes: 141440}
      warns: only the float16 kernel
    # Derived: a row padded to 64, at 16 bytes of records and 4 of index each.
    - {arch: DAV_2201, given: {shape: [4, 40], dtype: float16}, expect: {min_bytes: 1280}, warns: pad it to 64}
    - {arch: DAV_2201, given: {shape: [4, 32], dtype: float16, k: 33}, refused: so TopK has no tiling}

  topk_radix.size:
    - arch: DAV_3510
      given: {shape: [8, 32], dtype: float16, k: 11, mode: small}
      expect: {min_bytes: 2592, max_bytes: 2592}
    - arch: DAV_3510
      given: {shape: [1, 256], dtype: float32, k: 8, largest: false, sorted: false}
      expect: {min_bytes: 4096, max_bytes: 4096}
    - arch: DAV_3510
      given: {shape: [8, 64], dtype: int8, k: 12, index_given: true}
      expect: {min_bytes: 1376, max_bytes: 1376}
    - arch: DAV_3510
      given: {shape: [7, 1023], dtype: uint64, k: 4, largest: false, sorted: false}
      refused: rows come in multiples of 32
    - arch: DAV_3510
      given: {shape: [7, 32], dtype: uint16, k: 0, mode: small, sorted: false, reuse_source: true}
      refused: has no top 0
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [1, 256], dtype: int8, k: 28, mode: small, sorted: false}
      expect: {min_bytes: 2560, max_bytes: 2560}
      warns: takes rows of exactly 32
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [0, 64], dtype: int64, k: 24, largest: false, index_given: true, reuse_source: true}
      expect: {min_bytes: 3680, max_bytes: 3680}
      warns: [holds no elements, for float32 only]
    # Derived: 2 bytes for each candidate and 4 for its index.
    - arch: DAV_3510
      given: {shape: [4, 1024], dtype: float16, k: 8, sorted: false, index_given: true, reuse_source: true}
      expect: {min_bytes: 6144}
      warns: for float32 only

  topk.tiling:
    - arch: DAV_2201
      given: {shape: [56, 32], dtype: float32, k: 8}
      expect: {tmpLocalSize: 160, allDataSize: 1792, innerDataSize: 64, sortRepeat: 1, mrgSortRepeat: 8,
               kAlignFourBytes: 8, kAlignTwoBytes: 16, maskOffset: 448, maskVreducev2FourBytes: 16,
               maskVreducev2TwoBytes: 32, mrgSortSrc1offset: 2, mrgSortSrc2offset: 4, mrgSortSrc3offset: 6,
               mrgSortTwoQueueSrc1Offset: 2, mrgFourQueueTailPara1: 64, mrgFourQueueTailPara2: 1, srcIndexOffset: 128,
               copyUbToUbBlockCount: 8, topkMrgSrc1MaskSizeOffset: 0, topkNSmallSrcIndexOffset: 0, vreduceValMask0: 0,
               vreduceValMask1: 0, vreduceIdxMask0: 0, vreduceIdxMask1: 0, vreducehalfValMask0: 0,
               vreducehalfValMask1: 0, vreducehalfValMask2: 0, vreducehalfValMask3: 0, vreducehalfValMask4: 0,
               vreducehalfValMask5: 0, vreducehalfValMask6: 0, vreducehalfValMask7: 0}
    - arch: DAV_2002
      given: {shape: [33, 32], dtype: float16, k: 6, mode: small}
      expect: {tmpLocalSize: 16896, sortRepeat: 66, mrgSortRepeat: 0, mrgSortTwoQueueSrc1Offset: 128,
               srcIndexOffset: 10560, vreduceValMask0: 63, vreduceIdxMask0: 63}
    - arch: DAV_3510
      given: {shape: [8, 32], dtype: float32, k: 2, mode: small}
      expect: {tmpLocalSize: 768, sortRepeat: 0, mrgSortTwoQueueSrc1Offset: 0, srcIndexOffset: 0,
               topkNSmallSrcIndexOffset: 0, vreduceValMask0: 0, vreduceIdxMask0: 0}
    - arch: DAV_2201
      given: {shape: [4, 32], dtype: float32, k: 2, mode: small}
      expect: {tmpLocalSize: 400, sortRepeat: 0, mrgSortTwoQueueSrc1Offset: 0, srcIndexOffset: 0,
               topkNSmallSrcIndexOffset: 272, vreduceValMask0: 5, vreduceIdxMask0: 10}
    - arch: DAV_3510
      given: {shape: [129, 32], dtype: float32, k: 1}
      expect: {tmpLocalSize: 160, sortRepeat: 1, mrgSortTwoQueueSrc1Offset: 0, srcIndexOffset: 128,
               topkNSmallSrcIndexOffset: 0, vreduceValMask0: 0, vreduceIdxMask0: 0}
    - arch: DAV_2002
      given: {shape: [64, 96], dtype: float16, k: 6}
      expect: {tmpLocalSize: 1728, sortRepeat: 6, mrgSortTwoQueueSrc1Offset: 0, srcIndexOffset: 1536,
               topkNSmallSrcIndexOffset: 0, vreduceValMask0: 0, vreduceIdxMask0: 0}
    - arch: DAV_3510
      given: {shape: [17, 1024], dtype: float32, k: 6, mode: small, largest: false}
      refused: takes rows of exactly 32
    - arch: DAV_2201
      given: {shape: [0, 32], dtype: float32, k: 19, mode: small, index_given: true}
      refused: holds no elements
    - arch: DAV_3510
      given: {shape: [512, 64], dtype: float32, k: 0, largest: false, index_given: true}
      refused: has no top 0
    - arch: DAV_2002
      as_vendor: true
      given: {shape: [24, 696], dtype: float32, k: 25}
      expect: {tmpLocalSize: 11832, sortRepeat: 43, mrgSortTwoQueueSrc1Offset: 0, srcIndexOffset: 11136,
               topkNSmallSrcIndexOffset: 0, vreduceValMask0: 0, vreduceIdxMask0: 0}
      warns: pad it to 704
    - arch: DAV_2002
      as_vendor: true
      given: {shape: [3, 3072], dtype: float16, k: 13}
      expect: {tmpLocalSize: 55296, sortRepeat: 192, mrgSortTwoQueueSrc1Offset: 0, srcIndexOffset: 49152,
               topkNSmallSrcIndexOffset: 0, vreduceValMask0: 0, vreduceIdxMask0: 0}
      warns: numbers rows of up to 2048
    - arch: DAV_3003
      as_vendor: true
      given: {shape: [171, 384], dtype: float16, k: 384, largest: false, index_given: true}
      expect: {tmpLocalSize: 3072, sortRepeat: 12, mrgSortTwoQueueSrc1Offset: 0, srcIndexOffset: 0,
               topkNSmallSrcIndexOffset: 0, vreduceValMask0: 0, vreduceIdxMask0: 0}
      warns: larger than the UB
    - {arch: DAV_2201, given: {shape: [4, 40], dtype: float16, k: 8}, refused: pad it to 64}
