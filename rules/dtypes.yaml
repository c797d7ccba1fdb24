# yaml-language-server: $schema=../schemas/rules.schema.json
# Where the vendor passes only an element size, dtype_of_size takes the first dtype stated in that many `bytes`.
dtypes:
  int8: {bytes: 1, aliases: [DT_INT8, int8_t, i8]}
  float16: {bytes: 2, aliases: [DT_FLOAT16, fp16, half, f16]}
  float32: {bytes: 4, aliases: [DT_FLOAT, DT_FLOAT32, fp32, float, f32]}
  int64: {bytes: 8, aliases: [DT_INT64, int64_t, i64, long]}

  bool: {bytes: 1, aliases: [DT_BOOL, bool_]}
  uint8: {bytes: 1, aliases: [DT_UINT8, uint8_t, u8]}
  int16: {bytes: 2, aliases: [DT_INT16, int16_t, i16]}
  uint16: {bytes: 2, aliases: [DT_UINT16, uint16_t, u16]}
  bfloat16: {bytes: 2, aliases: [DT_BF16, bf16, bfloat16_t]}
  int32: {bytes: 4, aliases: [DT_INT32, int32_t, i32]}
  uint32: {bytes: 4, aliases: [DT_UINT32, uint32_t, u32]}
  uint64: {bytes: 8, aliases: [DT_UINT64, uint64_t, u64]}
  float64: {bytes: 8, aliases: [DT_DOUBLE, fp64, double, f64]}

  hifloat8: {bytes: 1, aliases: [DT_HIFLOAT8, hifloat8_t]}
  float8_e5m2: {bytes: 1, aliases: [DT_FLOAT8_E5M2, fp8_e5m2_t]}
  float8_e4m3fn: {bytes: 1, aliases: [DT_FLOAT8_E4M3FN, fp8_e4m3fn_t]}
  float8_e8m0: {bytes: 1, aliases: [DT_FLOAT8_E8M0, fp8_e8m0_t, float8_e8m0fnu]}
  int4: {bits: 4, aliases: [DT_INT4, int4b_t]}
  float4_e2m1: {bits: 4, aliases: [DT_FLOAT4_E2M1]}
  float4_e1m2: {bits: 4, aliases: [DT_FLOAT4_E1M2]}
  hifloat4: {bits: 4, aliases: [DT_HIFLOAT4]}
  float6_e2m3: {bits: 6, aliases: [DT_FLOAT6_E2M3, float6_e2m3fn]}
  float6_e3m2: {bits: 6, aliases: [DT_FLOAT6_E3M2, float6_e3m2fn]}
  int2: {bits: 2, aliases: [DT_INT2, int2b_t]}
  uint2: {bits: 2, aliases: [DT_UINT2, uint2b_t]}
  uint1: {bits: 1, aliases: [DT_UINT1, uint1b_t]}

  qint8: {bytes: 1, aliases: [DT_QINT8]}
  qint16: {bytes: 2, aliases: [DT_QINT16]}
  qint32: {bytes: 4, aliases: [DT_QINT32]}
  quint8: {bytes: 1, aliases: [DT_QUINT8]}
  quint16: {bytes: 2, aliases: [DT_QUINT16]}

  complex32: {bytes: 4, aliases: [DT_COMPLEX32]}
  complex64: {bytes: 8, aliases: [DT_COMPLEX64]}
  # In bits, since no vendor function takes 16 as an element size.
  complex128: {bits: 128, aliases: [DT_COMPLEX128]}
