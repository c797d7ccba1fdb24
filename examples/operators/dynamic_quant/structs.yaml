# yaml-language-server: $schema=../../../schemas/rules.schema.json
# The kernels share these with DynamicQuantV2, whose fields stay 0 here.
structs:
  DynamicQuantTilingData:
    fields:
      - uint32 coreNum, rowLen, headCoreNum, rowPerHeadCore, rowPerTailCore, multiRowNumHeadCore, multiRowNumTailCore
      - uint32 innerLoopEle, innerLoopTimes, innerLoopTail, groupNum, alignGroupNum, hasSmooth, unused, ubSize
      - uint32 sizeH, sizeX, sizeZOut, sizeCopyRow, numCopyRow
      - uint32 numHeadCore, numTailCore, numHeadTimes, numTailTimes, numLastTailRow, alignType
      - int64 totalBatchLen, mLen, mBlockSize, mTailBlockSize, mBlockNum
      - int64 nLen, nBlockSize, nTailBlockSize, nBlockNum, nBaseSize, nBaseLoopNum
      - int64 blockPerHead, blockPerTail, totalBlockNum, batchBlockSize, batchTailBlockSize, batchBlockNum

  DynamicQuantTilingDataArch35:
    layout: c
    fields:
      - uint32 coreNum, rowLen, headCoreNum, rowPerHeadCore, rowPerTailCore, multiRowNumHeadCore, multiRowNumTailCore
      - uint32 innerLoopEle, innerLoopTimes, innerLoopTail, groupNum, alignGroupNum, hasSmooth, unused, ubSize
      - uint32 sizeH, sizeX, sizeZOut, sizeCopyRow, numCopyRow
      - uint32 numHeadCore, numTailCore, numHeadTimes, numTailTimes, numLastTailRow, alignType
      - int64 totalBatchLen, mLen, mBlockSize, mTailBlockSize, mBlockNum
      - int64 nLen, nBlockSize, nTailBlockSize, nBlockNum, nBaseSize, nBaseLoopNum
      - int64 blockPerHead, blockPerTail, totalBlockNum, batchBlockSize, batchTailBlockSize, batchBlockNum
      - float32 dstTypeMax
