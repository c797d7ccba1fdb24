#include "scale_tiling.h"
#include "toolkit_stand_in.h"

ge::graphStatus ScaleTilingFunc(gert::TilingContext* context) {
  const platform_ascendc::PlatformAscendC soc(context->GetPlatformInfo());
  uint64_t ub_bytes = 0;
  soc.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ub_bytes);
  tilerules::Platform platform = tilerules::archs::DAV_2201;
  platform.vector_cores = soc.GetCoreNumAiv();
  platform.usable_ub_bytes = static_cast<int64_t>(ub_bytes);

  tilerules::my_scale::Inputs in;
  const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
  in.shape = {};
  for (size_t axis = 0; axis < shape.GetDimNum(); ++axis) in.shape.push_back(shape.GetDim(axis));
  const ge::DataType dtype = context->GetInputDesc(0)->GetDataType();
  if (dtype == ge::DT_FLOAT16) in.dtype = tilerules::Dtype::float16;
  if (dtype == ge::DT_FLOAT) in.dtype = tilerules::Dtype::float32;

  const auto r = tilerules::my_scale::run(platform, in);
  char text[256];
  if (!r.ok() || r.warned()) std::fprintf(stderr, "%s\n", r.message(text, sizeof text));
  gert::TilingData* data = context->GetRawTilingData();
  if (!r.write(data->GetData(), data->GetCapacity())) return ge::GRAPH_FAILED;
  data->SetDataSize(r.data_size());
  context->SetTilingKey(r.tiling_key);
  return context->SetBlockDim(r.block_dim);
}
