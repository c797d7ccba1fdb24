// Our own stand-in for the toolkit's header. It keeps one operator's tiling function.
#pragma once

#include "exe_graph/runtime/tiling_context.h"

namespace gert {
struct OpImplRegisterV2 {
  using TilingKernelFunc = std::uint32_t (*)(TilingContext*);
  OpImplRegisterV2& Tiling(TilingKernelFunc function, std::size_t most_bytes = 2048) {
    return tiling = function, data_bytes = most_bytes, *this;
  }
  inline static TilingKernelFunc tiling = nullptr;
  inline static std::size_t data_bytes = 0;
};
}  // namespace gert

#define IMPL_OP_OPTILING(name) [[maybe_unused]] static gert::OpImplRegisterV2 register_##name = gert::OpImplRegisterV2()
