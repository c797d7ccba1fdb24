// Reads tiling contexts, calls the functions of `functions.h` on them, and prints what each has set and logged.
#include <iostream>
#include <string>

static std::string logged;
#define TILERULES_LOG_ERROR(context, text) logged += std::string("\tE") + text
#define TILERULES_LOG_WARNING(context, text) logged += std::string("\tW") + text
#include "functions.h"

template <class T = std::int64_t>
static T next() {
  T value{};
  std::cin >> value;
  return value;
}
static std::vector<std::int64_t> numbers() {
  std::vector<std::int64_t> all(next<std::size_t>());
  for (auto& each : all) each = next();
  return all;
}
static std::vector<gert::TilingContext::Tensor> tensors() {
  std::vector<gert::TilingContext::Tensor> all;
  for (auto left = next(); left > 0; --left) {
    const auto dtype = dtypes[next()];
    all.emplace_back(numbers(), dtype);
    all.back().shapes.origin.axes = numbers();
  }
  return all;
}

int main() {
  for (std::size_t function = 0; std::cin >> function; logged.clear()) {
    fe::PlatFormInfos chip{static_cast<NpuArch>(next()), next<std::uint32_t>(), next<std::uint32_t>(), {}};
    for (auto& bytes : chip.memory_bytes) bytes = next<std::uint64_t>();
    gert::TilingContext context;
    for (auto left = next(); left > 0; --left) context.inputs.push_back(tensors());
    context.outputs = tensors();
    for (auto left = next(); left > 0; --left) {
      auto& attribute = context.attrs->all.emplace_back();
      const auto type = next<std::string>();
      if (type == "int") attribute = next();
      if (type == "float") attribute = static_cast<float>(next<double>());
      if (type == "bool") attribute = next() != 0;
      if (type == "str") attribute = next<std::string>();
      if (type == "list") attribute = gert::TypedContinuousVector<std::int64_t>{numbers()};
    }
    context.deterministic_level = next<std::int32_t>();
    context.data->bytes.assign(next<std::size_t>(), 0xEE);
    const auto broken = next<std::string>();
    context.platform = broken == "platform" ? nullptr : &chip;
    if (broken == "attrs") context.attrs.reset();
    if (broken == "data") context.data.reset();
    if (broken == "workspace") context.most_workspaces = 0;
    if (broken == "status") context.status = ge::GRAPH_FAILED;

    std::cout << functions[function](broken == "context" ? nullptr : &context) << ' ' << context.key << ' '
              << context.blocks << ' ' << (context.workspaces.size() == 1 ? context.workspaces[0] : 1) << ' '
              << context.dynamic_ub_bytes << ' ' << context.schedule_mode << " x";
    for (std::size_t at = 0; context.data && at < context.data->size; ++at) std::printf("%02x", context.data->bytes[at]);
    std::cout << logged << '\n';
  }
}
