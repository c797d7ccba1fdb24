// Plays the framework, which calls the registered tiling, and then the kernel, which reads the struct.
#include <cstdio>
#include <cstring>

#include "register/op_impl_registry.h"
#include "scale_structs.h"
#include "tiling/platform/platform_ascendc.h"

int main() {
  fe::PlatFormInfos ascend910b3{NpuArch::DAV_2201, 40, 20, {}};
  ascend910b3.memory_bytes[static_cast<std::size_t>(platform_ascendc::CoreMemType::UB)] = 192 * 1024;
  gert::TilingContext context;
  context.platform = &ascend910b3;
  context.inputs = {{{{1000, 1024}, ge::DT_FLOAT16}}};
  context.attrs->all = {0.5f};
  context.data->bytes.resize(gert::OpImplRegisterV2::data_bytes);
  if (gert::OpImplRegisterV2::tiling(&context) != ge::GRAPH_SUCCESS) return 1;

  tilerules::my_scale::ScaleTiling tiling;
  std::memcpy(&tiling, context.data->GetData(), sizeof tiling);
  std::printf("%u blocks, tiles of %u elements, times %g, %zu bytes of workspace\n", context.blocks,
              tiling.tileElements, static_cast<double>(tiling.factor), context.workspaces[0]);
}
