# yaml-language-server: $schema=../schemas/rules.schema.json
# The names of the first release. Never add to them: an overlay that defines one of these again is refused, as it
# always was, while any later name may be shadowed, since an earlier overlay may already use it.
reserved:
  tables: >-
    acos.factors acos.size acosh.factors acosh.size antiquantize.factors antiquantize.size arange.size
    ascend_antiquant.factors ascend_antiquant.size ascend_dequant.factors ascend_dequant.size ascend_quant.factors
    ascend_quant.size asin.factors asin.size asinh.factors asinh.size atan.factors atan.size atanh.factors atanh.size
    axpy.factors axpy.size batch_norm.size batch_norm.tiling bitwise_and.factors bitwise_and.size bitwise_not.factors
    bitwise_not.size bitwise_or.factors bitwise_or.size bitwise_xor.factors bitwise_xor.size broadcast.size ceil.factors
    ceil.size clamp.factors clamp.size concat.size cos.factors cos.size cos_config.factors cos_config.size cosh.factors
    cosh.size cumsum.size deep_norm.size deep_norm.tiling dequantize.factors dequantize.size digamma.factors
    digamma.size dropout.size erf.factors erf.size erfc.factors erfc.size exp.factors exp.size floor.factors floor.size
    fma.factors fma.size fmod.factors fmod.size frac.factors frac.size geglu.factors geglu.size gelu.size
    group_norm.size group_norm.tiling hypot.factors hypot.size is_inf.factors is_inf.size is_nan.factors is_nan.size
    layer_norm.size layer_norm.tiling layer_norm_grad.size layer_norm_grad.tiling layer_norm_grad_beta.size
    layer_norm_grad_beta.tiling layer_norm_rstd.size layer_norm_rstd.tiling lgamma.factors lgamma.size log.factors
    log.size log10.factors log10.size log2.factors log2.size log_softmax.size log_softmax.tiling logical_and.factors
    logical_and.size logical_ands.factors logical_ands.size logical_not.factors logical_not.size logical_or.factors
    logical_or.size logical_ors.factors logical_ors.size logical_xor.factors logical_xor.size mean.factors mean.size
    normalize.size pad.size pad.tiling power.factors power.size quantize.factors quantize.size reduce_all.size
    reduce_any.size reduce_max.size reduce_mean.size reduce_min.size reduce_prod.size reduce_sum.size
    reduce_xor_sum.size reglu.size rint.factors rint.size rms_norm.size rms_norm.tiling round.factors round.size
    select.size select_simt.tiling sigmoid.size sign.factors sign.size silu.size sin.factors sin.size sin_config.factors
    sin_config.size sincos.factors sincos.size sinh.factors sinh.size softmax.is_basic_block softmax.size softmax.tiling
    softmax_flash.size softmax_flash.tiling softmax_flash_v2.size softmax_flash_v2.tiling softmax_flash_v3.size
    softmax_flash_v3.tiling softmax_grad.size softmax_grad.tiling sort.size sort_radix.size sum.size swiglu.factors
    swiglu.size swish.size tan.factors tan.size tanh.factors tanh.size topk.size topk.tiling topk_radix.size
    transdata.size transpose.size transpose.tiling trunc.factors trunc.size unpad.size unpad.tiling
    welford_finalize.size welford_update.size where.factors where.size xor.factors xor.size
  parts: >-
    antiquant.common ascend_antiquant.buffers batch_norm.columns bitwise.common bitwise.factors bitwise.size
    clamp.common cos_config.archs deep_norm.rows dequant.common dequant.factors dequant.size digamma.common
    elementwise.copies elementwise.dtype elementwise.factors elementwise.factors_call elementwise.floats
    elementwise.no_copies elementwise.no_scratch elementwise.nonempty elementwise.size elementwise.size_call exp.tensors
    group_norm.groups hypot.dtypes in_registers.any_dtype in_registers.factors in_registers.floats in_registers.size
    last_axis.common layer_norm_grad.buffers layer_norm_grad_beta.buffers layer_norm_rstd.rows lgamma.common
    log_softmax.common norm.any_dtype norm.layer norm.layer_size norm.layer_tiling norm.mean_variance norm.not_empty
    norm.row_tiler norm.rows norm.units norm.workspace pad.buffers pad.common pad.tiler power.common power.vendor_dtype
    quant.factors quant.size reduce.adding reduce.common reduce.extreme reduce.logical rms_norm.rows round.archs
    sign.common sin_config.archs sincos.common softmax.rows softmax.tiler softmax_flash.common softmax_flash_v2.common
    softmax_flash_v3.common softmax_grad.common sort.merging topk.merging transpose.common trig.algorithm
    trig.radian_reduction trig.reduction_factors trig.reduction_size trig.reuse unpad.archs xor.common
  functions: >-
    GetAcosMaxMinTmpSize GetAcosTmpBufferFactorSize GetAcoshMaxMinTmpSize GetAcoshTmpBufferFactorSize
    GetAntiQuantizeMaxMinTmpSize GetAntiQuantizeTmpBufferFactorSize GetArangeMaxMinTmpSize
    GetArithProgressionMaxMinTmpSize GetAscendAntiQuantMaxMinTmpSize GetAscendAntiQuantMaxTmpSize
    GetAscendAntiQuantMinTmpSize GetAscendAntiQuantTmpBufferFactorSize GetAscendDequantMaxMinTmpSize
    GetAscendDequantTmpBufferFactorSize GetAscendQuantMaxMinTmpSize GetAscendQuantTmpBufferFactorSize
    GetAsinMaxMinTmpSize GetAsinTmpBufferFactorSize GetAsinhMaxMinTmpSize GetAsinhTmpBufferFactorSize
    GetAtanMaxMinTmpSize GetAtanTmpBufferFactorSize GetAtanhMaxMinTmpSize GetAtanhTmpBufferFactorSize
    GetAxpyMaxMinTmpSize GetAxpyTmpBufferFactorSize GetBatchNormMaxMinTmpSize GetBatchNormNDTilingInfo
    GetBitwiseAndMaxMinTmpSize GetBitwiseAndTmpBufferFactorSize GetBitwiseNotMaxMinTmpSize
    GetBitwiseNotTmpBufferFactorSize GetBitwiseOrMaxMinTmpSize GetBitwiseOrTmpBufferFactorSize
    GetBitwiseXorMaxMinTmpSize GetBitwiseXorTmpBufferFactorSize GetBroadCastMaxMinTmpSize GetCeilMaxMinTmpSize
    GetCeilTmpBufferFactorSize GetClampMaxMinTmpSize GetClampTmpBufferFactorSize GetConcatTmpSize
    GetConfusionTransposeMaxMinTmpSize GetConfusionTransposeOnlyTilingInfo GetConfusionTransposeTilingInfo
    GetCosMaxMinTmpSize GetCosTmpBufferFactorSize GetCoshMaxMinTmpSize GetCoshTmpBufferFactorSize GetCumSumMaxMinTmpSize
    GetDeepNormMaxMinTmpSize GetDeepNormTilingInfo GetDequantizeMaxMinTmpSize GetDequantizeTmpBufferFactorSize
    GetDigammaMaxMinTmpSize GetDigammaTmpBufferFactorSize GetDropOutMaxMinTmpSize GetDropOutMaxTmpSize
    GetDropOutMinTmpSize GetErfMaxMinTmpSize GetErfTmpBufferFactorSize GetErfcMaxMinTmpSize GetErfcTmpBufferFactorSize
    GetExpMaxMinTmpSize GetExpTmpBufferFactorSize GetFloorMaxMinTmpSize GetFloorTmpBufferFactorSize GetFmaMaxMinTmpSize
    GetFmaTmpBufferFactorSize GetFmodMaxMinTmpSize GetFmodTmpBufferFactorSize GetFracMaxMinTmpSize
    GetFracTmpBufferFactorSize GetGeGLUMaxMinTmpSize GetGeGLUTmpBufferFactorSize GetGeluMaxMinTmpSize GetGeluMaxTmpSize
    GetGeluMinTmpSize GetGroupNormMaxMinTmpSize GetGroupNormNDTilingInfo GetHypotMaxMinTmpSize
    GetHypotTmpBufferFactorSize GetIsInfMaxMinTmpSize GetIsInfTmpBufferFactorSize GetIsNanMaxMinTmpSize
    GetIsNanTmpBufferFactorSize GetLayerNormGradBetaMaxMinTmpSize GetLayerNormGradBetaNDTilingInfo
    GetLayerNormGradMaxMinTmpSize GetLayerNormGradNDTilingInfo GetLayerNormMaxMinTmpSize GetLayerNormNDTilingInfo
    GetLayerNormNDTillingInfo GetLgammaMaxMinTmpSize GetLgammaTmpBufferFactorSize GetLog10MaxMinTmpSize
    GetLog10TmpBufferFactorSize GetLog2MaxMinTmpSize GetLog2TmpBufferFactorSize GetLogMaxMinTmpSize
    GetLogSoftMaxMaxTmpSize GetLogSoftMaxMinTmpSize GetLogTmpBufferFactorSize GetLogicalAndMaxMinTmpSize
    GetLogicalAndTmpBufferFactorSize GetLogicalAndsMaxMinTmpSize GetLogicalAndsTmpBufferFactorSize
    GetLogicalNotMaxMinTmpSize GetLogicalNotTmpBufferFactorSize GetLogicalOrMaxMinTmpSize
    GetLogicalOrTmpBufferFactorSize GetLogicalOrsMaxMinTmpSize GetLogicalOrsTmpBufferFactorSize
    GetLogicalXorMaxMinTmpSize GetLogicalXorTmpBufferFactorSize GetMeanMaxMinTmpSize GetMeanTmpBufferFactorSize
    GetNormalizeMaxMinTmpSize GetPadMaxMinTmpSize GetPowerMaxMinTmpSize GetPowerTmpBufferFactorSize
    GetQuantizeMaxMinTmpSize GetQuantizeTmpBufferFactorSize GetReGluMaxMinTmpSize GetReduceAllMaxMinTmpSize
    GetReduceAnyMaxMinTmpSize GetReduceMaxMaxMinTmpSize GetReduceMeanMaxMinTmpSize GetReduceMinMaxMinTmpSize
    GetReduceProdMaxMinTmpSize GetReduceSumMaxMinTmpSize GetReduceXorSumMaxMinTmpSize GetRintMaxMinTmpSize
    GetRintTmpBufferFactorSize GetRmsNormMaxMinTmpSize GetRmsNormTilingInfo GetRoundMaxMinTmpSize
    GetRoundTmpBufferFactorSize GetSelectMaxMinTmpSize GetSelectMaxTmpSize GetSelectMinTmpSize
    GetSelectWithBytesMaskMaxMinTmpSize GetSelectWithBytesMaskMaxTmpSize GetSelectWithBytesMaskMinTmpSize
    GetSigmoidMaxMinTmpSize GetSignMaxMinTmpSize GetSignTmpBufferFactorSize GetSiluTmpSize GetSinCosMaxMinTmpSize
    GetSinCosTmpBufferFactorSize GetSinMaxMinTmpSize GetSinTmpBufferFactorSize GetSinhMaxMinTmpSize
    GetSinhTmpBufferFactorSize GetSoftMaxFlashMaxTmpSize GetSoftMaxFlashMinTmpSize GetSoftMaxFlashV2MaxTmpSize
    GetSoftMaxFlashV2MinTmpSize GetSoftMaxFlashV3MaxMinTmpSize GetSoftMaxGradMaxTmpSize GetSoftMaxGradMinTmpSize
    GetSoftMaxMaxTmpSize GetSoftMaxMinTmpSize GetSortMaxMinTmpSize GetSortTmpSize GetSumMaxMinTmpSize
    GetSwiGLUMaxMinTmpSize GetSwiGLUTmpBufferFactorSize GetSwishTmpSize GetTanMaxMinTmpSize GetTanTmpBufferFactorSize
    GetTanhMaxMinTmpSize GetTanhTmpBufferFactorSize GetTopKMaxMinTmpSize GetTransDataMaxMinTmpSize
    GetTransposeMaxMinTmpSize GetTransposeTilingInfo GetTruncMaxMinTmpSize GetTruncTmpBufferFactorSize
    GetUnPadMaxMinTmpSize GetWelfordFinalizeMaxMinTmpSize GetWelfordUpdateMaxMinTmpSize GetWhereMaxMinTmpSize
    GetWhereTmpBufferFactorSize GetXorMaxMinTmpSize GetXorTmpBufferFactorSize IsBasicBlockInSoftMax LogSoftMaxTilingFunc
    PadTilingFunc SelectSimtTiling SoftMaxFlashTilingFunc SoftMaxFlashV2TilingFunc SoftMaxFlashV3TilingFunc
    SoftMaxGradTilingFunc SoftMaxTilingFunc TopKTilingFunc UnPadTilingFunc
  hardware: >-
    910b 910c a2 a3 a5 ascend310b ascend310b1 ascend310b2 ascend310b3 ascend310b4 ascend310p ascend310p1 ascend310p3
    ascend310p5 ascend310p7 ascend350 ascend350_354f ascend350_355e ascend910 ascend910_93 ascend910_9362 ascend910_9363
    ascend910_9372 ascend910_9381 ascend910_9382 ascend910_9391 ascend910_9392 ascend910_95 ascend910a ascend910b
    ascend910b1 ascend910b2 ascend910b2c ascend910b3 ascend910b4 ascend910b4_1 ascend910c ascend910premiuma
    ascend910proa ascend910prob ascend950 ascend950dt ascend950dt_950x ascend950dt_950y ascend950dt_9571
    ascend950dt_9572 ascend950dt_9573 ascend950dt_9574 ascend950dt_9575 ascend950dt_9576 ascend950dt_9577
    ascend950dt_9578 ascend950dt_9581 ascend950dt_9581x ascend950dt_9582 ascend950dt_9582x ascend950dt_9583
    ascend950dt_9584 ascend950dt_9585 ascend950dt_9586 ascend950dt_9587 ascend950dt_9588 ascend950dt_9591
    ascend950dt_9592 ascend950dt_9595 ascend950dt_9596 ascend950dt_95a1 ascend950dt_95a2 ascend950pr ascend950pr_950z
    ascend950pr_9579 ascend950pr_957b ascend950pr_957bx ascend950pr_957c ascend950pr_957d ascend950pr_9589
    ascend950pr_958b ascend950pr_9599 dav_1001 dav_2002 dav_2201 dav_3002 dav_3003 dav_3113 dav_3510 dav_5102 dav_c220
    dav_c220_vec dav_c310 dav_m200 dav_m300 kirin9030 kirinx90 mc62cm12a mc62cm12aa
  dtypes: >-
    bf16 bfloat16 bfloat16_t bool bool_ double dt_bf16 dt_bool dt_double dt_float dt_float16 dt_float32 dt_float4_e1m2
    dt_float4_e2m1 dt_float8_e4m3fn dt_float8_e5m2 dt_float8_e8m0 dt_hifloat8 dt_int16 dt_int32 dt_int4 dt_int64 dt_int8
    dt_uint16 dt_uint32 dt_uint64 dt_uint8 f16 f32 f64 float float16 float32 float4_e1m2 float4_e2m1 float64
    float8_e4m3fn float8_e5m2 float8_e8m0 float8_e8m0fnu fp16 fp32 fp64 fp8_e4m3fn_t fp8_e5m2_t fp8_e8m0_t half hifloat8
    hifloat8_t i16 i32 i64 i8 int16 int16_t int32 int32_t int4 int4b_t int64 int64_t int8 int8_t u16 u32 u64 u8 uint16
    uint16_t uint32 uint32_t uint64 uint64_t uint8 uint8_t
  # Overlays could declare no fact before these shipped.
  facts: >-
    arch.api_reserve_bytes arch.block_bytes arch.fixed_reserve_bytes arch.max_data_cache_bytes arch.min_data_cache_bytes
    arch.repeat_bytes arch.reserved_ub_bytes arch.system_workspace_bytes arch.vector_register_bytes chip.cube_cores
    chip.l0a_bytes chip.l0b_bytes chip.l0c_bytes chip.l1_bytes chip.l2_bytes chip.ub_bytes chip.usable_ub_bytes
    chip.vector_cores
