// Plays the framework, which calls the tiling, and then the kernel, which reads the struct.
#include <cstdio>
#include <cstring>

#include "scale_structs.h"
#include "toolkit_stand_in.h"

ge::graphStatus ScaleTilingFunc(gert::TilingContext* context);

int main() {
  gert::TilingContext context{{{{1000, 1024}}, ge::DT_FLOAT16}};
  if (ScaleTilingFunc(&context) != ge::GRAPH_SUCCESS) return 1;
  tilerules::my_scale::ScaleTiling tiling;
  std::memcpy(&tiling, context.data.bytes, sizeof tiling);
  std::printf("%u blocks, tiles of %u elements\n", context.blocks, tiling.tileElements);
}
