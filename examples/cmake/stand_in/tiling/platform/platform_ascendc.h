// Our own stand-in for the toolkit's header. The functions have its signatures and behaviour.
#pragma once

#include <cstddef>
#include <cstdint>

enum class NpuArch : std::uint32_t { DAV_2002 = 2002, DAV_2201 = 2201, DAV_3002 = 3002, DAV_3510 = 3510 };

namespace fe {
// The figures of a chip's platform file. These members are ours.
class PlatFormInfos {
 public:
  NpuArch arch;
  std::uint32_t vector_cores, cube_cores;
  std::uint64_t memory_bytes[9];  // in the order of CoreMemType
};
}  // namespace fe

namespace platform_ascendc {

enum class CoreMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT };

class PlatformAscendC {
 public:
  explicit PlatformAscendC(fe::PlatFormInfos* info) : info_(info) {}
  NpuArch GetCurNpuArch() const { return info_->arch; }
  std::uint32_t GetCoreNumAiv() const { return info_->vector_cores; }
  std::uint32_t GetCoreNumAic() const { return info_->cube_cores; }
  void GetCoreMemSize(const CoreMemType& memory, std::uint64_t& bytes) const {
    bytes = info_->memory_bytes[static_cast<std::size_t>(memory)];
    if (info_->arch == NpuArch::DAV_2201 && (memory == CoreMemType::UB || memory == CoreMemType::L1)) bytes -= 256;
  }
  std::uint32_t GetLibApiWorkSpaceSize() const {
    return (info_->arch == NpuArch::DAV_2201 || info_->arch == NpuArch::DAV_3510 ? 16u : 2u) << 20;
  }

 private:
  fe::PlatFormInfos* info_;
};

}  // namespace platform_ascendc
