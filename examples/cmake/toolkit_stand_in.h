// Our own stand-in for the few toolkit classes that op_host.cpp uses, so that this builds without CANN.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <vector>

namespace ge {
enum graphStatus { GRAPH_SUCCESS, GRAPH_FAILED };
enum DataType { DT_FLOAT, DT_FLOAT16, DT_INT8 };
}  // namespace ge

namespace platform_ascendc {
enum class CoreMemType { UB };
struct PlatformAscendC {
  explicit PlatformAscendC(const void*) {}
  uint32_t GetCoreNumAiv() const { return 40; }
  void GetCoreMemSize(CoreMemType, uint64_t& bytes) const { bytes = 196352; }
};
}  // namespace platform_ascendc

namespace gert {
struct Shape {
  std::vector<int64_t> axes;
  size_t GetDimNum() const { return axes.size(); }
  int64_t GetDim(size_t axis) const { return axes[axis]; }
};
struct Tensor {
  Shape shape;
  ge::DataType dtype;
  const Shape& GetStorageShape() const { return shape; }
  ge::DataType GetDataType() const { return dtype; }
};
struct TilingData {
  unsigned char bytes[256];
  size_t size;
  void* GetData() { return bytes; }
  size_t GetCapacity() const { return sizeof bytes; }
  void SetDataSize(size_t used) { size = used; }
};
struct TilingContext {
  Tensor input;
  TilingData data{};
  uint64_t key = 0;
  uint32_t blocks = 0;
  const void* GetPlatformInfo() const { return nullptr; }
  const Tensor* GetInputShape(size_t) const { return &input; }
  const Tensor* GetInputDesc(size_t) const { return &input; }
  TilingData* GetRawTilingData() { return &data; }
  ge::graphStatus SetTilingKey(uint64_t value) { return key = value, ge::GRAPH_SUCCESS; }
  ge::graphStatus SetBlockDim(uint32_t value) { return blocks = value, ge::GRAPH_SUCCESS; }
};
}  // namespace gert
