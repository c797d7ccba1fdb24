// Our own stand-in for the toolkit's header, so that the glue builds without CANN. The functions have the toolkit's
// signatures and behaviour, and deprecated ones are left out. The data members are ours, for a test to fill and read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace fe {
class PlatFormInfos;
}

namespace ge {
using graphStatus = std::uint32_t;
const graphStatus GRAPH_SUCCESS = 0, GRAPH_FAILED = 0xFFFFFFFF;
enum DataType {
  DT_FLOAT, DT_FLOAT16, DT_INT8, DT_INT32, DT_UINT8, DT_INT16 = 6, DT_UINT16, DT_UINT32, DT_INT64, DT_UINT64, DT_DOUBLE,
  DT_BOOL, DT_STRING, DT_COMPLEX64 = 16, DT_COMPLEX128, DT_QINT8, DT_QINT16, DT_QINT32, DT_QUINT8, DT_QUINT16,
  DT_BF16 = 27, DT_UNDEFINED, DT_INT4, DT_UINT1, DT_INT2, DT_UINT2, DT_COMPLEX32, DT_HIFLOAT8, DT_FLOAT8_E5M2,
  DT_FLOAT8_E4M3FN, DT_FLOAT8_E8M0, DT_FLOAT6_E3M2, DT_FLOAT6_E2M3, DT_FLOAT4_E2M1, DT_FLOAT4_E1M2, DT_HIFLOAT4
};
}  // namespace ge

namespace gert {

struct Shape {
  std::size_t GetDimNum() const { return axes.size(); }
  std::int64_t GetDim(std::size_t index) const { return axes[index]; }
  std::int64_t GetShapeSize() const {
    std::int64_t size = 1;
    for (const std::int64_t length : axes) {
      if (__builtin_mul_overflow(size, length, &size)) return INT64_MIN;
    }
    return size;
  }
  std::vector<std::int64_t> axes;
};

struct StorageShape {
  const Shape& GetOriginShape() const { return origin; }
  const Shape& GetStorageShape() const { return storage; }
  Shape origin, storage;
};

struct CompileTimeTensorDesc {
  ge::DataType GetDataType() const { return dtype; }
  ge::DataType dtype;
};

template <class T>
struct TypedContinuousVector {
  std::size_t GetSize() const { return items.size(); }
  const T* GetData() const { return items.data(); }
  std::vector<T> items;
};

// The toolkit reads an attribute as whatever type is asked for. Here a wrong type gives null.
struct RuntimeAttrs {
  std::size_t GetAttrNum() const { return all.size(); }
  const std::int64_t* GetInt(std::size_t index) const { return as<std::int64_t>(index); }
  const float* GetFloat(std::size_t index) const { return as<float>(index); }
  const bool* GetBool(std::size_t index) const { return as<bool>(index); }
  const char* GetStr(std::size_t index) const { return as<std::string>(index) ? as<std::string>(index)->c_str() : nullptr; }
  const TypedContinuousVector<std::int64_t>* GetListInt(std::size_t index) const {
    return as<TypedContinuousVector<std::int64_t>>(index);
  }
  template <class T>
  const T* as(std::size_t index) const {
    return index < all.size() ? std::get_if<T>(&all[index]) : nullptr;
  }
  std::vector<std::variant<std::int64_t, float, bool, std::string, TypedContinuousVector<std::int64_t>>> all;
};

struct TilingData {
  void* GetData() { return bytes.data(); }
  std::size_t GetCapacity() const { return bytes.size(); }
  void SetDataSize(std::size_t used) { size = used; }
  std::vector<unsigned char> bytes = std::vector<unsigned char>(2048);
  std::size_t size = 0;
};

struct TilingContext {
  const StorageShape* GetDynamicInputShape(std::size_t index, std::size_t item) const {
    return index < inputs.size() && item < inputs[index].size() ? &inputs[index][item].shapes : nullptr;
  }
  const CompileTimeTensorDesc* GetDynamicInputDesc(std::size_t index, std::size_t item) const {
    return index < inputs.size() && item < inputs[index].size() ? &inputs[index][item].description : nullptr;
  }
  const StorageShape* GetOutputShape(std::size_t index) const {
    return index < outputs.size() ? &outputs[index].shapes : nullptr;
  }
  const CompileTimeTensorDesc* GetOutputDesc(std::size_t index) const {
    return index < outputs.size() ? &outputs[index].description : nullptr;
  }
  const RuntimeAttrs* GetAttrs() const { return attrs ? &*attrs : nullptr; }
  fe::PlatFormInfos* GetPlatformInfo() const { return platform; }
  std::int32_t GetDeterministic() const { return deterministic; }
  std::int32_t GetDeterministicLevel() const { return deterministic_level; }

  TilingData* GetRawTilingData() { return data ? &*data : nullptr; }
  std::size_t* GetWorkspaceSizes(std::size_t count) {
    return count <= most_workspaces ? (workspaces.resize(count), workspaces.data()) : nullptr;
  }
  ge::graphStatus SetTilingKey(std::uint64_t value) { return key = value, status; }
  ge::graphStatus SetSimdNumBlocks(std::uint32_t value) { return blocks = value, status; }
  ge::graphStatus SetDynUBufSize(std::uint32_t value) { return dynamic_ub_bytes = value, status; }
  ge::graphStatus SetScheduleMode(std::uint32_t value) { return schedule_mode = value, status; }

  struct Tensor {
    Tensor(const std::vector<std::int64_t>& axes, ge::DataType dtype) : shapes{{axes}, {axes}}, description{dtype} {}
    StorageShape shapes;
    CompileTimeTensorDesc description;
  };
  fe::PlatFormInfos* platform = nullptr;
  std::vector<std::vector<Tensor>> inputs;  // for each input of the definition: its tensor, none, or a list
  std::vector<Tensor> outputs;
  std::optional<RuntimeAttrs> attrs = RuntimeAttrs();
  std::int32_t deterministic = 0, deterministic_level = 0;
  std::size_t most_workspaces = 16;
  ge::graphStatus status = ge::GRAPH_SUCCESS;

  std::optional<TilingData> data = TilingData();
  std::vector<std::size_t> workspaces;
  std::uint64_t key = 0;
  std::uint32_t blocks = 0, dynamic_ub_bytes = 0, schedule_mode = 0;
};

}  // namespace gert
