# yaml-language-server: $schema=../../schemas/rules.schema.json
# Examples that reach the remaining rows and checks of the tables in this folder.
examples:
  batch_norm.size:
    - {arch: DAV_2201, given: {shape: [11, 6, 8], dtype: float32}, expect: {min_bytes: 1440, max_bytes: 6720}}
    - {arch: DAV_3510, given: {shape: [32, 9, 16], dtype: float16}, expect: {min_bytes: 7296, max_bytes: 56448}}
    - arch: DAV_2201
      given: {shape: [8, 8, 16], dtype: float16, basic_block: true}
      expect: {min_bytes: 7168, max_bytes: 13312}
    - arch: DAV_2201
      given: {shape: [48, 17, 48], dtype: float16, basic_block: true}
      refused: a basic block needs S x H in multiples of 64
    - arch: DAV_2201
      given: {shape: [1, 1, 192], dtype: float32, reuse_source: true, basic_block: true}
      refused: a basic block needs B to be a multiple of 8
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [7, 3, 24], dtype: int64}
      expect: {min_bytes: 1248, max_bytes: 6624}
      warns: does not take int64
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [1, 2, 129], dtype: int8}
      expect: {min_bytes: 2208, max_bytes: 5280}
      warns: [does not fill whole 32-byte blocks, does not take int8]
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [64, 15, 1], dtype: float16, reuse_source: true}
      expect: {min_bytes: 12416, max_bytes: 11648}
      warns: [does not fill whole 32-byte blocks, is below min_bytes]
    # Derived: the vendor takes the size of an element in whole bytes.
    - {arch: DAV_2201, given: {shape: [8, 1, 64], dtype: int4}, refused: narrower than a byte}
    # Derived: the vendor reads a third axis.
    - {arch: DAV_2201, given: {shape: [8, 1024], dtype: float16}, refused: "the shape must be [B, S, H]"}
    # Derived: the vendor reads a third axis.
    - arch: DAV_2201
      function: GetBatchNormMaxMinTmpSize
      given: {srcShape: [8, 1024], originSrcShape: [8, 1024], typeSize: 2, isReuseSource: false}
      refused: give [B, S, H] for both
    # Derived: only the 64 means and 64 variances remain.
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [0, 1, 64], dtype: float16}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: holds no elements
    # Derived: 3 * 8 * 8 * 4 + 512, and 3 * 8 * 64 * 4 + 512.
    - arch: DAV_2201
      function: GetBatchNormMaxMinTmpSize
      given: {srcShape: [8, 1, 64], originSrcShape: [8, 1, 64], typeSize: 0, isReuseSource: false}
      expect: {min_bytes: 1280, max_bytes: 6656}
      warns: typeSize is 0
    - arch: DAV_3510
      function: GetBatchNormMaxMinTmpSize
      given: {srcShape: [8, 32, 8, 8], originSrcShape: [8, 32, 8], typeSize: 4, isReuseSource: true, isBasicBlock: true}
      expect: {min_bytes: 8192, max_bytes: 26624}
      warns: reads only the first three axes
  batch_norm.tiling:
    - arch: DAV_3510
      given: {shape: [9, 4, 32], dtype: float16, workspace_bytes: 2752}
      expect: {originalBLength: 9, meanVarSize: 128, meanTmpTensorPos: 0, varianceTmpTensorPos: 128, tmpBufSize: 688,
        oneTmpSize: 144, firstTmpStartPos: 256, secondTmpStartPos: 400, thirdTmpStartPos: 544, loopRound: 8,
        inputTailSize: 0, inputTailPos: 128, meanVarTailSize: 0, meanVarTailPos: 128, bshCurLength: 144,
        shCurLength: 16, firstDimValueBack: 0.111111112, castHalfRepStride: 4, shCurLengthBlockNum: 2,
        castHalfOutRepStride: 8}
    - arch: DAV_2201
      given: {shape: [1, 9, 56], dtype: float32, workspace_bytes: 10080}
      expect: {oneTmpSize: 504, thirdTmpStartPos: 1008, loopRound: 1, inputTailSize: 0, shCurLengthBlockNum: 63}
    - arch: DAV_3510
      given: {shape: [8, 4, 16], dtype: float32, basic_block: true, workspace_bytes: 6688}
      expect: {oneTmpSize: 512, thirdTmpStartPos: 1024, loopRound: 1, inputTailSize: 0, inputTailPos: 64}
    - {arch: DAV_2201, given: {shape: [0, 2, 16], dtype: float16, workspace_bytes: 256}, refused: holds no elements}
    - {arch: DAV_2201, given: {shape: [9, 21, 48], dtype: float16, workspace_bytes: 9760}, refused: is too small}
    - arch: DAV_3113
      as_vendor: true
      given: {shape: [1, 32, 480], dtype: int64, basic_block: true, workspace_bytes: 0}
      refused: a basic block needs B to be a multiple of 8
    - arch: DAV_3003
      as_vendor: true
      given: {shape: [14, 2, 8], dtype: float32, basic_block: true, workspace_bytes: 4096}
      refused: a basic block needs S x H in multiples of 64
    - arch: DAV_5102
      as_vendor: true
      given: {shape: [2, 1, 20], dtype: float32, reuse_source: true, workspace_bytes: 640}
      refused: does not fill whole 32-byte blocks
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [7, 8, 32], dtype: int8, workspace_bytes: 4224}
      expect: {oneTmpSize: 112, secondTmpStartPos: 624, thirdTmpStartPos: 736, loopRound: 16, inputTailSize: 0}
      warns: does not take int8
    # Derived: the vendor takes the workspace as a uint32.
    - {arch: DAV_2201, given: {shape: [8, 1, 64], dtype: float16, workspace_bytes: 4294967296}, refused: overflows them}
    # Derived: (2048 - 128) // 3 // 8 = 80 columns fit, and there are 64.
    - arch: DAV_2201
      function: GetBatchNormNDTilingInfo
      given: {srcShape: [8, 1, 64], originSrcShape: [8, 1, 64], stackBufferByteSize: 8192, typeSize: 0,
        isReuseSource: false}
      expect: {shCurLength: 64}
      warns: typeSize is 0
    - arch: DAV_2201
      function: GetBatchNormNDTilingInfo
      given: {srcShape: [32, 2, 160], originSrcShape: [32, 2, 160, 8], stackBufferByteSize: 111456, typeSize: 4,
        isReuseSource: true, isBasicBlock: true}
      refused: give [B, S, H] for both
  deep_norm.size:
    - {arch: DAV_3510, given: {shape: [3, 3, 56], dtype: float32}, expect: {min_bytes: 800, max_bytes: 6176}}
    - {arch: DAV_3510, given: {shape: [7, 2, 0], dtype: float32}, refused: holds no elements}
    - arch: DAV_2201
      given: {shape: [2, 2, 65], dtype: float32, basic_block: true}
      refused: a basic block needs H to be a multiple of 64
    - arch: DAV_3510
      given: {shape: [8, 9, 528, 2], dtype: float16, basic_block: true}
      refused: the shape must be [B, S, H]
    - arch: DAV_3113
      as_vendor: true
      given: {shape: [1, 435, 128], dtype: float32, reuse_source: true, basic_block: true}
      refused: a basic block needs B x S to be a multiple of 8
    - arch: DAV_1001
      as_vendor: true
      given: {shape: [4, 2, 24], dtype: float16}
      expect: {min_bytes: 352, max_bytes: 2368}
      warns: [does not fill whole 32-byte blocks, no such kernel]
  deep_norm.tiling:
    - arch: DAV_3510
      given: {shape: [1, 8, 16], original_length: 3, dtype: float16, workspace_bytes: 320}
      expect: {bLength: 1, sLength: 8, hLength: 16, originalHLength: 3, inputXSize: 128, meanVarSize: 8,
        numberOfTmpBuf: 3, meanTmpTensorPos: 0, meanTmpTensorSize: 8, varianceTmpTensorPos: 8, varianceTmpTensorSize: 8,
        tmpBufSize: 80, oneTmpSize: 16, firstTmpStartPos: 16, secondTmpStartPos: 32, thirdTmpStartPos: 48, loopRound: 8,
        inputRoundSize: 16, inputTailSize: 0, inputTailPos: 128, meanVarRoundSize: 1, meanVarTailSize: 0,
        meanVarTailPos: 8, bshCurLength: 16, bsCurLength: 1, lastDimValueBack: 0.333333343}
    - arch: DAV_2201
      given: {shape: [2, 24, 64], original_length: 64, dtype: float32, basic_block: true, workspace_bytes: 6784}
      expect: {oneTmpSize: 512, thirdTmpStartPos: 1024, loopRound: 6, inputTailSize: 0, inputTailPos: 3072}
    - arch: DAV_2201
      given: {shape: [4, 64, 7], original_length: 7, dtype: float16, workspace_bytes: 2143}
      refused: does not fill whole 32-byte blocks
    - arch: DAV_2201
      given: {shape: [2, 3, 1280], original_length: 1280, dtype: float32, workspace_bytes: 9812}
      refused: is below the minimum
    - arch: DAV_2201
      given: {shape: [8, 128, 8], original_length: 1, dtype: float32, basic_block: true, workspace_bytes: 1024}
      refused: a basic block needs H to be a multiple of 64
    - arch: DAV_2201
      given: {shape: [1, 128, 0], original_length: 1088, dtype: float32, basic_block: true, workspace_bytes: 16384}
      refused: holds no elements
    - arch: DAV_3510
      given: {shape: [8, 128, 2048], original_length: 2034, dtype: float16, basic_block: true, workspace_bytes: 9399158}
      refused: has no tiling for rows of 2048
    - arch: DAV_2002
      given: {shape: [8, 36, 4096, 16], original_length: 4096, dtype: float16, workspace_bytes: 5465888}
      refused: the shape must be [B, S, H]
    - arch: DAV_3002
      as_vendor: true
      given: {shape: [2, 48, 1152], original_length: 0, dtype: float32, reuse_source: true, workspace_bytes: 1771008}
      refused: must lie within the padded row
    - arch: DAV_3002
      as_vendor: true
      given: {shape: [8, 61, 1280], original_length: 1267, dtype: float16, basic_block: true, workspace_bytes: 3730304}
      refused: a basic block cannot hold padding
    - arch: DAV_3002
      as_vendor: true
      given: {shape: [1, 1, 64], original_length: 64, dtype: float16, reuse_source: true, basic_block: true,
        workspace_bytes: 131072}
      refused: a basic block needs B x S to be a multiple of 8
    - arch: DAV_2201
      function: GetDeepNormTilingInfo
      given: {srcShape: [7, 0, 48], originSrcShape: [7, 128, 48], stackBufferSize: 4096, typeSize: 2,
        isReuseSource: true, isBasicBlock: false}
      refused: with the B and S of
  group_norm.size:
    - arch: DAV_3510
      given: {shape: [2, 4, 1, 8], dtype: float16, groups: 4}
      expect: {min_bytes: 256, max_bytes: 1600}
    - {arch: DAV_3510, given: {shape: [0, 2, 5, 3], dtype: float32, groups: 1}, refused: holds no elements}
    - arch: DAV_3510
      given: {shape: [8, 4, 2, 6, 2], dtype: float16, groups: 1}
      refused: the shape must be [N, C, H, W]
    - {arch: DAV_3002, as_vendor: true, given: {shape: [3, 2, 8, 2], dtype: float16, groups: 0}, refused: groups is 0}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [32, 257, 7, 2], dtype: float16, groups: 16}
      expect: {min_bytes: 7168, max_bytes: 1583104}
      warns: [equal groups, no tiling for a workspace of min_bytes]
  group_norm.tiling:
    - arch: DAV_2201
      given: {shape: [7, 2, 6, 2], dtype: float16, groups: 1, workspace_bytes: 608}
      expect: {n: 7, c: 2, hw: 12, g: 1, d: 2, hwAlignSize: 16, dhwAlignSize: 32, inputXSize: 224, meanVarSize: 7,
        numberOfTmpBuf: 3, meanTmpTensorPos: 0, meanTmpTensorSize: 8, varianceTmpTensorPos: 8, varianceTmpTensorSize: 8,
        tmpBufSize: 152, oneTmpSize: 32, firstTmpStartPos: 16, secondTmpStartPos: 48, thirdTmpStartPos: 80,
        loopRound: 7, inputRoundSize: 32, inputTailSize: 0, inputTailPos: 224, meanVarRoundSize: 1, meanVarTailSize: 0,
        meanVarTailPos: 7, bshCurLength: 32, bsCurLength: 1, factor: 0.0416666679, smallShape: true}
    - arch: DAV_2201
      given: {shape: [32, 8, 13, 64], dtype: float32, groups: 1, workspace_bytes: 80129}
      expect: {oneTmpSize: 6656, thirdTmpStartPos: 13312, loopRound: 32, inputTailSize: 0, inputTailPos: 212992}
    - arch: DAV_3510
      given: {shape: [15, 88, 32, 0], dtype: float32, groups: 8, workspace_bytes: 1920}
      refused: holds no elements
    - arch: DAV_3510
      given: {shape: [32, 80, 4, 1], dtype: float32, groups: 0, workspace_bytes: 131072}
      refused: groups is 0
    - arch: DAV_2201
      given: {shape: [4, 256, 6, 8, 16], dtype: float32, groups: 32, workspace_bytes: 590816}
      refused: the shape must be [N, C, H, W]
    - arch: DAV_2201
      given: {shape: [1, 33, 56, 56], dtype: float32, groups: 3, reuse_source: true, workspace_bytes: 0}
      refused: holds no pass
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [9, 33, 6, 6], dtype: float16, groups: 16, workspace_bytes: 13440}
      expect: {oneTmpSize: 960, secondTmpStartPos: 1248, thirdTmpStartPos: 2208, loopRound: 14, inputTailSize: 816}
      warns: equal groups
    # Derived: 248 rows of 16 values hold fewer than the 4096 channels.
    - arch: DAV_2201
      given: {shape: [1, 4096, 2, 2], dtype: float16, groups: 4096, workspace_bytes: 131072}
      refused: no workspace gives a tiling
  layer_norm.size:
    - arch: DAV_2201
      given: {shape: [2, 9, 16], original_length: 11, dtype: float32}
      expect: {min_bytes: 384, max_bytes: 3648}
    - arch: DAV_2201
      given: {shape: [2, 7, 32], original_length: 32, dtype: float16}
      expect: {min_bytes: 512, max_bytes: 5504}
    - {arch: DAV_3113, as_vendor: true, given: {shape: [8, 128, 0], original_length: 9, dtype: float32},
       refused: holds no elements}
    - arch: DAV_3002
      as_vendor: true
      given: {shape: [3, 8, 19], original_length: 19, dtype: float16}
      expect: {min_bytes: 480, max_bytes: 5664}
      warns: [does not fill whole 32-byte blocks, no such kernel]
    # Derived: 3 * 64 * 4 + 128, and 3 * 16 * 64 * 4 + 128.
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [2, 8, 64], dtype: float16, original_length: 65}
      expect: {min_bytes: 896, max_bytes: 12416}
      warns: is more than the padded length
    - arch: DAV_2201
      function: GetLayerNormMaxMinTmpSize
      given: {srcShape: [2, 9, 160, 160, 2], typeSize: 8, isReuseSource: true}
      refused: srcShape must be [B, S, H, original H]
  layer_norm.tiling:
    - arch: DAV_2201
      given: {shape: [3, 1, 8], original_length: 5, dtype: float32, workspace_bytes: 704}
      expect: {bLength: 3, sLength: 1, hLength: 8, originalHLength: 5, inputXSize: 24, meanVarSize: 3,
        numberOfTmpBuf: 3, meanTmpTensorPos: 0, meanTmpTensorSize: 8, varianceTmpTensorPos: 8, varianceTmpTensorSize: 8,
        tmpBufSize: 176, oneTmpSize: 24, firstTmpStartPos: 0, secondTmpStartPos: 24, thirdTmpStartPos: 48, loopRound: 1,
        inputRoundSize: 24, inputTailSize: 0, inputTailPos: 24, meanVarRoundSize: 3, meanVarTailSize: 0,
        meanVarTailPos: 3, bshCurLength: 24, bsCurLength: 3, lastDimValueBack: 0.200000003}
    - arch: DAV_2201
      given: {shape: [1, 7, 16], original_length: 15, dtype: float16, workspace_bytes: 256}
      expect: {bLength: 1, sLength: 7, hLength: 16, originalHLength: 15, inputXSize: 112}
    - arch: DAV_2201
      given: {shape: [8, 1, 0], original_length: 2047, dtype: float16, workspace_bytes: 96}
      refused: holds no elements
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [8, 17, 1], original_length: 1, dtype: float32, workspace_bytes: 1792}
      expect: {bLength: 8, sLength: 17, hLength: 1, inputXSize: 136, numberOfTmpBuf: 3}
      warns: does not fill whole 32-byte blocks
    - arch: DAV_2201
      function: GetLayerNormNDTillingInfo
      given: {srcShape: [2, 2, 48, 33, 1], stackBufferSize: 640, typeSize: 0, isReuseSource: true}
      refused: srcShape must be [B, S, H, original H]
  layer_norm_grad.size:
    - arch: DAV_2201
      given: {shape: [4, 5, 64], original_length: 64, dtype: float32}
      expect: {min_bytes: 30720, max_bytes: 98304}
    - arch: DAV_3510
      given: {shape: [5, 27, 16], original_length: 6, dtype: float16}
      expect: {min_bytes: 128, max_bytes: 128}
    - arch: DAV_2201
      given: {shape: [1, 32, 256], original_length: 256, dtype: float16}
      expect: {min_bytes: 147456, max_bytes: 1179648}
    - arch: DAV_2201
      given: {shape: [3, 22, 136], original_length: 134, dtype: float32, reuse_source: true}
      expect: {min_bytes: 143616, max_bytes: 295936}
    - {arch: DAV_3510, given: {shape: [2, 9, 2048], original_length: 0, dtype: float32}, refused: original_length is 0}
    - arch: DAV_3510
      given: {shape: [8, 0, 8], original_length: 4, dtype: float32, reuse_source: true}
      refused: holds no elements
    - arch: DAV_3510
      given: {shape: [3, 20, 4], original_length: 4, dtype: float32}
      expect: {min_bytes: 64, max_bytes: 64}
      warns: does not fill whole 32-byte blocks
    - arch: DAV_3002
      as_vendor: true
      given: {shape: [1, 1, 32], original_length: 32, dtype: float16, reuse_source: true}
      expect: {min_bytes: 576, max_bytes: 18432}
      warns: [only a float32 source can be reused, holds no pass of the tiling, no such kernel]
  layer_norm_grad.tiling:
    - arch: DAV_2201
      given: {shape: [8, 2, 16], original_length: 11, dtype: float32, workspace_bytes: 6144}
      expect: {stackBufferSize: 6144, bLength: 8, sLength: 2, hLength: 16, originalHLength: 11, oneCalSize: 256,
        nohCalSize: 16, loopNum: 1, tailSize: 0, nohTailSize: 0, tmpTensorBSHPos: 0, tmpTensorBSHSize: 256,
        pdVarTensorPos: 256, pdVarTensorSize: 256, pdMeanTensorPos: 512, pdMeanTensorSize: 256, x1TensorPos: 768,
        x1TensorSize: 256, x2TensorPos: 1024, x2TensorSize: 256, x3TensorPos: 1280, x3TensorSize: 256, tmpTensorPos: 0,
        tmpTensorSize: 256, tmpTensor1Pos: 0, tmpTensor1Size: 256, tmpTensor2Pos: 0, tmpTensor2Size: 256,
        lastDimValueBack: 1035611788, lastDimValueBackMulTwo: 1044000396}
    - arch: DAV_3510
      given: {shape: [2, 4, 16], original_length: 3, dtype: float16, workspace_bytes: 128}
      expect: {oneCalSize: 1, nohCalSize: 1, loopNum: 128, tailSize: 0, pdMeanTensorPos: 2}
    - arch: DAV_2201
      given: {shape: [8, 8, 608], original_length: 606, dtype: float16, workspace_bytes: 700416}
      expect: {oneCalSize: 19456, loopNum: 2, tailSize: 0, pdMeanTensorPos: 38912, x1TensorPos: 58368}
    - arch: DAV_2201
      given: {shape: [8, 16, 16], original_length: 11, dtype: float32, reuse_source: true, workspace_bytes: 32768}
      expect: {oneCalSize: 2048, loopNum: 1, tailSize: 0, pdMeanTensorPos: 4096, x3TensorPos: 6144}
    - arch: DAV_3510
      given: {shape: [8, 0, 16], original_length: 12, dtype: float16, workspace_bytes: 127}
      refused: holds no elements
    - arch: DAV_5102
      given: {shape: [1, 2, 48], original_length: 39, dtype: float16, workspace_bytes: 1696}
      refused: holds no row
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [8, 48, 3], original_length: 3, dtype: float16, workspace_bytes: 64}
      expect: {oneCalSize: 1, nohCalSize: 1, loopNum: 1152, tailSize: 0, pdMeanTensorPos: 2}
      warns: does not fill whole 32-byte blocks
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [4, 128, 32], original_length: 28, dtype: float32, workspace_bytes: 24575}
      expect: {oneCalSize: 1024, loopNum: 16, tailSize: 0, pdMeanTensorPos: 2048, x1TensorPos: 3072}
      warns: lays out 24576 bytes
    # Derived: the vendor counts the elements in 32 bits.
    - arch: DAV_2201
      given: {shape: [65536, 64, 1024], dtype: float16, workspace_bytes: 131072}
      refused: overflows them
  layer_norm_grad_beta.size:
    - arch: DAV_3510
      given: {shape: [2, 1, 16], original_length: 4, dtype: float16}
      expect: {min_bytes: 256, max_bytes: 512}
    - arch: DAV_3510
      given: {shape: [8, 65, 8], original_length: 4, dtype: float32}
      expect: {min_bytes: 64, max_bytes: 33280}
    - {arch: DAV_3510, given: {shape: [2, 127, 640], original_length: 0, dtype: float16}, refused: original_length is 0}
    - arch: DAV_2201
      given: {shape: [7, 0, 32], original_length: 32, dtype: float16, reuse_source: true}
      refused: holds no elements
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [3, 38, 113], original_length: 113, dtype: float16}
      expect: {min_bytes: 1808, max_bytes: 206112}
      warns: does not fill whole 32-byte blocks
  layer_norm_grad_beta.tiling:
    - arch: DAV_3510
      given: {shape: [2, 3, 8], original_length: 2, dtype: float32, workspace_bytes: 96}
      expect: {stackBufferSize: 24, bLength: 2, sLength: 3, hLength: 8, originalHLength: 2, bshLength: 48, bsLength: 6,
        oneCalSize: 24, numberOfTmpBuf: 1, loopRound: 2, inputTailSize: 0, inputTailPos: 48, bsTailSize: 0,
        bshCurLength: 24, bsCurLength: 3, gammaTempTensorPos: 0, betaTempTensorPos: 0, inputDyTmpTensorPos: 0,
        resForGammaTmpTensorPos: 0, reserved: 0}
    - arch: DAV_3510
      given: {shape: [8, 1, 16], original_length: 3, dtype: float16, workspace_bytes: 4096}
      expect: {stackBufferSize: 1024, bLength: 8, sLength: 1, hLength: 16, originalHLength: 3}
    - arch: DAV_3510
      given: {shape: [1, 17, 48], original_length: 48, dtype: float32, workspace_bytes: 279}
      refused: is below the minimum
    - arch: DAV_3510
      given: {shape: [0, 27, 1280], original_length: 1279, dtype: float16, reuse_source: true, workspace_bytes: 4096}
      refused: holds no elements
    - arch: DAV_5102
      given: {shape: [2, 2, 40], original_length: 0, dtype: float32, workspace_bytes: 704}
      refused: original_length is 0
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 8, 271], original_length: 271, dtype: float16, workspace_bytes: 12480}
      expect: {stackBufferSize: 3120, bLength: 8, hLength: 271, bshLength: 17344, bsLength: 64}
      warns: does not fill whole 32-byte blocks
  layer_norm_rstd.size:
    - arch: DAV_3510
      given: {shape: [4, 8], dtype: float16, compute_rstd: false}
      expect: {min_bytes: 544, max_bytes: 544}
    - {arch: DAV_2201, given: {shape: [16, 16], dtype: float32}, expect: {min_bytes: 192, max_bytes: 2240}}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [9, 17], dtype: int8}
      expect: {min_bytes: 548, max_bytes: 548}
      warns: does not take int8
    - arch: DAV_3003
      as_vendor: true
      given: {shape: [94, 0], dtype: int8}
      expect: {min_bytes: 768, max_bytes: 384}
      warns: [does not take int8, holds no elements]
    # Derived: the table takes rows only.
    - {arch: DAV_2201, given: {shape: [2, 8, 64], dtype: float16}, refused: "the shape must be [A, R]"}
    # Derived: the vendor reads a second axis.
    - arch: DAV_2201
      function: GetLayerNormMaxMinTmpSize
      given: {srcShape: [1024], typeSize: 2, isReuseSource: false, isComputeRstd: true, isOnlyOutput: false}
      refused: srcShape must be [A, R]
    - arch: DAV_3510
      function: GetLayerNormMaxMinTmpSize
      given: {srcShape: [1, 768], typeSize: 4, isReuseSource: true, isComputeRstd: false, isOnlyOutput: true}
      refused: clear isOnlyOutput
    - arch: DAV_2201
      function: GetLayerNormMaxMinTmpSize
      given: {srcShape: [16, 57, 8, 8], typeSize: 4, isReuseSource: true, isComputeRstd: true, isOnlyOutput: false}
      expect: {min_bytes: 576, max_bytes: 8768}
      warns: merge the axes to [A, R]
    - arch: DAV_3113
      function: GetLayerNormMaxMinTmpSize
      given: {srcShape: [3, 19], typeSize: 2, isReuseSource: false, isComputeRstd: true, isOnlyOutput: false}
      expect: {min_bytes: 544, max_bytes: 2336}
      warns: unless srcShape has 4 axes
  layer_norm_rstd.tiling:
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [8, 96], dtype: float32, workspace_bytes: 0}
      expect: {aLength: 0, rLength: 96, halfAddRepeatTimes: 0, rHeadLength: 64, k2Rec: 0.0078125, k2RRec: 1.33333337,
        inputXSize: 0, meanVarSize: 0, numberOfTmpBuf: 0, varianceTmpTensorPos: 0, varianceTmpTensorSize: 0,
        tmpBufSize: 0, oneTmpSize: 6, firstTmpStartPos: 0, secondTmpStartPos: 0, thirdTmpStartPos: 0, loopRound: 0,
        inputRoundSize: 0, inputTailSize: 0, inputTailPos: 0, meanVarRoundSize: 0, meanVarTailSize: 0,
        meanVarTailPos: 0, arCurLength: 0, aCurLength: 0, rValueBack: 0.0}
    - arch: DAV_2201
      given: {shape: [8, 127], dtype: float16, workspace_bytes: 3904}
      expect: {aLength: 8, rHeadLength: 0, inputXSize: 1024, numberOfTmpBuf: 2, tmpBufSize: 976}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [0, 3584], dtype: float16, workspace_bytes: 57345}
      refused: holds no elements
    - {arch: DAV_3002, as_vendor: true, given: {shape: [2, 29], dtype: int8, workspace_bytes: 213},
       refused: holds no row}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [48, 33], dtype: int64, workspace_bytes: 0}
      expect: {aLength: 0, rHeadLength: 64, k2Rec: 0.015625, k2RRec: 1.939394, oneTmpSize: 6}
      warns: does not take int64
    # Derived: the vendor reads a second axis.
    - arch: DAV_2201
      function: GetLayerNormNDTilingInfo
      given: {srcShape: [1024], stackBufferSize: 16384, typeSize: 2, isReuseSource: false, isComputeRstd: true}
      refused: srcShape must be [A, R]
    # Derived: the length does not fit an int32.
    - arch: DAV_3510
      given: {shape: [1, 2147483648], dtype: float16, workspace_bytes: 0}
      refused: overflow the vendor's 32-bit arithmetic
  normalize.size:
    - arch: DAV_2201
      given: {shape: [2, 8], dtype: float16, gamma_dtype: float32}
      expect: {min_bytes: 128, max_bytes: 1152}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [33, 10], dtype: float32, gamma_dtype: float16}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: takes no float16 gamma
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [16, 60], dtype: int64, gamma_dtype: float16}
      expect: {min_bytes: 1024, max_bytes: 8192}
      warns: [takes no float16 gamma, does not take int64]
    # Derived: the vendor reads a second axis.
    - {arch: DAV_2201, given: {shape: [1024], dtype: float16}, refused: "the shape must be [A, R]"}
    # Derived: 4 * 64 * 4, and 2 * 64 * 4.
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [0, 64], dtype: float16}
      expect: {min_bytes: 1024, max_bytes: 512}
      warns: holds no elements
    # Derived: read as [2, 8], with rows padded to 16: 4 * 16 * 4, and (2 * 8 + 2) * 16 * 4.
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [2, 8, 64], dtype: float16}
      expect: {min_bytes: 256, max_bytes: 1152}
      warns: reads only the first two axes
    - arch: DAV_2201
      function: GetNormalizeMaxMinTmpSize
      given: {srcShape: [3, 1054], typeSizeU: 2, typeSizeT: 2, isReuseSource: true, isComputeRstd: true,
        isOnlyOutput: true}
      refused: clear isOnlyOutput
  rms_norm.size:
    - {arch: DAV_2201, given: {shape: [3, 1, 32], dtype: float32}, expect: {min_bytes: 160, max_bytes: 416}}
    - {arch: DAV_3510, given: {shape: [8, 48, 16], dtype: float16}, expect: {min_bytes: 160, max_bytes: 50688}}
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [8, 8, 8192], dtype: int8, basic_block: true}
      refused: a basic block needs H below 2048
    - arch: DAV_2201
      given: {shape: [4, 1, 16], dtype: float16, basic_block: true}
      refused: a basic block needs H to be a multiple of 64
    - arch: DAV_2201
      given: {shape: [3, 63, 128], dtype: float32, basic_block: true}
      refused: a basic block needs B x S to be a multiple of 8
    - arch: DAV_3510
      as_vendor: true
      given: {shape: [1, 4, 128], dtype: int8}
      expect: {min_bytes: 544, max_bytes: 2176}
      warns: does not take int8
    # Derived: (64 + 8) * 4, and (64 + 4) * 4.
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [1, 1, 64], dtype: int64}
      expect: {min_bytes: 288, max_bytes: 272}
      warns: [is below min_bytes, does not take int64]
    - arch: DAV_3510
      function: GetRmsNormMaxMinTmpSize
      given: {srcShape: [4, 132, 8, 2], typeSize: 4, isBasicBlock: false}
      expect: {min_bytes: 64, max_bytes: 19008}
      warns: reads only the first three axes
  rms_norm.tiling:
    - arch: DAV_2201
      given: {shape: [1, 4, 16], original_length: 3, dtype: float16, workspace_bytes: 164}
      expect: {bLength: 1, sLength: 4, hLength: 16, originalHLength: 3, reciprocalOfHLength: 0.333333343,
        mainBshLength: 16, mainBsLength: 1, mainBsLengthAlign: 8, loopRound: 4, inputTailPos: 64, tailBshLength: 0,
        tailBsLength: 0}
    - arch: DAV_2201
      given: {shape: [8, 32, 64], original_length: 64, dtype: float32, basic_block: true, workspace_bytes: 288}
      expect: {mainBshLength: 64, mainBsLength: 1, mainBsLengthAlign: 8, loopRound: 256, inputTailPos: 16384}
    - arch: DAV_3510
      given: {shape: [1, 8, 64], original_length: 64, dtype: float16, basic_block: true, workspace_bytes: 8192}
      expect: {hLength: 64, mainBshLength: 512, mainBsLength: 8, loopRound: 1, tailBshLength: 0}
    - arch: DAV_3510
      given: {shape: [8, 1, 0], original_length: 32, dtype: float32, workspace_bytes: 32}
      refused: holds no elements
    - arch: DAV_2201
      given: {shape: [8, 15, 16], original_length: 2, dtype: float16, workspace_bytes: 0}
      refused: holds no row
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 22, 16], original_length: 16, dtype: int8, workspace_bytes: 9536}
      refused: does not fill whole 32-byte blocks
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [1, 28, 64], original_length: 65, dtype: int64, workspace_bytes: 6848}
      refused: must lie within the padded row
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 7, 644], original_length: 644, dtype: int64, basic_block: true, workspace_bytes: 4096}
      refused: a basic block needs H to be a multiple of 64
    - arch: DAV_3510
      given: {shape: [3, 255, 64], original_length: 64, dtype: float32, basic_block: true, workspace_bytes: 65536}
      refused: a basic block needs B x S to be a multiple of 8
    - arch: DAV_2002
      given: {shape: [8, 9, 320, 2], original_length: 306, dtype: int8, workspace_bytes: 1228}
      refused: the shape must be [B, S, H]
    - arch: DAV_3002
      as_vendor: true
      given: {shape: [8, 32, 2048], original_length: 2048, dtype: int64, basic_block: true, workspace_bytes: 4096}
      refused: a basic block needs H below 2048
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 2, 32], original_length: 19, dtype: int8, workspace_bytes: 160}
      expect: {mainBshLength: 32, mainBsLength: 1, mainBsLengthAlign: 8, loopRound: 16, inputTailPos: 512}
      warns: [lays out 288 bytes, does not take int8]
    # Derived: the vendor counts the elements in 32 bits.
    - arch: DAV_2201
      given: {shape: [65536, 64, 1024], dtype: float16, workspace_bytes: 131072}
      refused: overflows them
    # Derived: 8 rows take 8 * 128 + 8 of the 2048 floats.
    - arch: DAV_2201
      function: GetRmsNormTilingInfo
      given: {srcShape: [1, 8, 64], originSrcShape: [1, 8, 64], stackBufferByteSize: 8192, typeSize: 0}
      expect: {mainBsLength: 8}
      warns: typeSize is 0
    - arch: DAV_2201
      function: GetRmsNormTilingInfo
      given: {srcShape: [3, 0, 1151], originSrcShape: [3, 512, 1145], stackBufferByteSize: 1024, typeSize: 2,
        isBasicBlock: false}
      refused: with the B and S of
  welford_finalize.size:
    - {arch: DAV_2201, given: {shape: [64]}, expect: {min_bytes: 1024, max_bytes: 1024}}
    - {arch: DAV_3510, given: {shape: [8]}, expect: {min_bytes: 32, max_bytes: 32}}
    - {arch: DAV_2201, given: {shape: [12]}, refused: must fill whole 32-byte blocks}
    - {arch: DAV_1001, as_vendor: true, given: {shape: [4, 80]}, refused: the shape must be 1-D}
    # Derived: the vendor reads the last axis.
    - {arch: DAV_3510, given: {shape: []}, refused: has no axes}
    # Derived: no results leave no sums.
    - {arch: DAV_3510, as_vendor: true, given: {shape: [0]}, expect: {max_bytes: 0}, warns: holds no elements}
  welford_update.size:
    - arch: DAV_2201
      given: {shape: [1, 5], dtype: float32}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: does not fill whole 32-byte blocks
    - arch: DAV_2201
      given: {shape: [1, 257], dtype: float16}
      expect: {min_bytes: 768, max_bytes: 3840}
      warns: does not fill whole 32-byte blocks
    - arch: DAV_2201
      given: {shape: [1, 84], dtype: float32, reuse_source: true}
      expect: {min_bytes: 256, max_bytes: 512}
      warns: does not fill whole 32-byte blocks
    - arch: DAV_3510
      given: {shape: [1, 1], dtype: float16}
      expect: {min_bytes: 0, max_bytes: 0}
      warns: does not fill whole 32-byte blocks
    - {arch: DAV_3003, as_vendor: true, given: {shape: [3, 64, 8], dtype: float32}, refused: the shape must be 2-D}
    - arch: DAV_2201
      as_vendor: true
      given: {shape: [8, 3], dtype: int64}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: [takes one row, does not fill whole 32-byte blocks, does not take int64]
    # Derived: two copies of one repeat.
    - arch: DAV_2201
      function: GetWelfordUpdateMaxMinTmpSize
      given: {srcShape: [1, 64], typeSizeT: 0, typeSizeU: 4, isReuseSource: false, isInplace: false}
      expect: {min_bytes: 512, max_bytes: 512}
      warns: typeSizeT is 0
