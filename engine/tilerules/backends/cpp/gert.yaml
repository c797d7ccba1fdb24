# What the generated code must know of the CANN toolkit, 9.0.0 or later. gert.h has its calls.

# The names of the architectures that are an NpuArch, with its number.
architecture: DAV_(\d+)

# How the runtime gives each chip fact. An architecture's fact in braces is 0 where the rules do not state it.
facts:
  vector_cores: glue.soc().GetCoreNumAiv()
  cube_cores: glue.soc().GetCoreNumAic()
  usable_ub_bytes: glue.bytes_of(Memory::UB)
  ub_bytes: glue.bytes_of(Memory::UB) + {reserved_ub_bytes}
  usable_l1_bytes: glue.bytes_of(Memory::L1)
  l1_bytes: glue.bytes_of(Memory::L1) + {reserved_l1_bytes}
  l0a_bytes: glue.bytes_of(Memory::L0_A)
  l0b_bytes: glue.bytes_of(Memory::L0_B)
  l0c_bytes: glue.bytes_of(Memory::L0_C)
  l2_bytes: glue.bytes_of(Memory::L2)
  bias_table_bytes: glue.bytes_of(Memory::BT)
  fixpipe_bytes: glue.bytes_of(Memory::FB)

# The start of the workspace, which kernels skip. The runtime reports too little on some architectures.
system_share: glue.system_share({system_workspace_bytes})

# ge::DataType by number, since an older toolkit lacks the later names.
dtypes:
  {0: DT_FLOAT, 1: DT_FLOAT16, 2: DT_INT8, 3: DT_INT32, 4: DT_UINT8, 6: DT_INT16, 7: DT_UINT16, 8: DT_UINT32,
   9: DT_INT64, 10: DT_UINT64, 11: DT_DOUBLE, 12: DT_BOOL, 16: DT_COMPLEX64, 17: DT_COMPLEX128, 18: DT_QINT8,
   19: DT_QINT16, 20: DT_QINT32, 21: DT_QUINT8, 22: DT_QUINT16, 27: DT_BF16, 29: DT_INT4, 30: DT_UINT1, 31: DT_INT2,
   32: DT_UINT2, 33: DT_COMPLEX32, 34: DT_HIFLOAT8, 35: DT_FLOAT8_E5M2, 36: DT_FLOAT8_E4M3FN, 37: DT_FLOAT8_E8M0,
   38: DT_FLOAT6_E3M2, 39: DT_FLOAT6_E2M3, 40: DT_FLOAT4_E2M1, 41: DT_FLOAT4_E1M2, 42: DT_HIFLOAT4}

# What kernel_tiling/kernel_tiling.h defines in AscendC::tiling, of the structs that shipped tables fill.
kernel_structs: [BatchNormTiling, ConfusionTransposeTiling, DeepNormTiling, GroupNormTiling, LayerNormGradBetaTiling,
  LayerNormGradTiling, LayerNormSeparateTiling, LayerNormTiling, LogSoftMaxTiling, PadTiling, RmsNormTiling,
  SoftMaxTiling, TopkTiling, UnPadTiling]
