# yaml-language-server: $schema=../schemas/rules.schema.json
# What the vendor's usual names mean wherever `parameters` or `returns` is a list.
vendor_names:
  srcShape: {type: shape, input: shape}
  scaleShape: {type: shape, input: scale_shape}
  groupNum: {type: int, input: groups}

  dataType: {type: dtype, input: dtype}
  inputDataType: {type: dtype, input: dtype}
  outputDataType: {type: dtype, input: output_dtype}
  typeSize: {type: int, input: dtype, as: dtype_of_size(typeSize)}
  srcTypeSize: {type: int, input: dtype, as: dtype_of_size(srcTypeSize)}
  dataTypeSize: {type: int, input: dtype, as: dtype_of_size(dataTypeSize)}
  dataTypeSize1: {type: int, input: dtype, as: dtype_of_size(dataTypeSize1)}
  dataTypeSize2: {type: int, input: stat_dtype, as: dtype_of_size(dataTypeSize2)}

  isBasicBlock: {type: bool, input: basic_block}
  isComputeRstd: {type: bool, input: compute_rstd}
  isFlashOutputBrc: {type: bool, input: compact_stats}
  isFront: {type: bool, input: front}
  isInitIndex: {type: bool, input: index_given}
  isLargest: {type: bool, input: largest}
  isReuseSource: {type: bool, input: reuse_source}
  isUpdate: {type: bool, input: update}

  localWorkSpaceSize: {type: int, input: workspace_bytes}
  stackBufferByteSize: {type: int, input: workspace_bytes}
  stackBufferSize: {type: int, input: workspace_bytes}

  maxValue: {output: max_bytes}
  minValue: {output: min_bytes}
  maxSize: {output: max_bytes}
  minSize: {output: min_bytes}
  maxLiveNodeCount: {output: live_copies}
  maxLivedNodeCount: {output: live_copies}
  maxLiveNodeCnt: {output: live_copies}
  extraBuf: {output: extra_bytes}
  extraBuffer: {output: extra_bytes}
