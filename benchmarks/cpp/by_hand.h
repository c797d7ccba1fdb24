// The tilings as an operator's author would write them, with the checks and warnings of the rules' safe reading.
// They test no promises, which an author would take on trust.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace by_hand {

using std::int64_t;
using std::uint32_t;
using std::uint64_t;
using tilerules::Arch;
using tilerules::Dtype;
using tilerules::Platform;

inline uint64_t ceil_div(uint64_t a, uint64_t b) { return (a + b - 1) / b; }
inline uint64_t align_up(uint64_t a, uint64_t b) { return (a + b - 1) & ~(b - 1); }
inline uint64_t floor_pow2(uint64_t a) { return a < 1 ? 1 : uint64_t{1} << (63 - __builtin_clzll(a)); }
inline bool is_3510(Arch arch) { return arch == Arch::DAV_3510 || arch == Arch::DAV_9201; }
inline bool is_float(Dtype dtype) { return dtype == Dtype::float16 || dtype == Dtype::float32; }
[[gnu::cold]] inline bool fail(Answer& out, const char* why) { return out.error = why, false; }

template <class Struct>
bool give(Answer& out, const Struct& data) {
  std::memcpy(out.bytes, &data, out.size = sizeof data);
  return true;
}

// False for a negative axis, or too many elements.
inline bool elements(const int64_t* axes, int rank, int64_t& count) {
  count = 1;
  for (int at = 0; at < rank; ++at) {
    if (axes[at] < 0 || __builtin_mul_overflow(count, axes[at], &count)) return false;
  }
  return true;
}

inline bool takes_all_rows(Arch arch) { return arch >= Arch::DAV_3003; }
inline uint64_t all_rows_floats(uint64_t m, uint64_t k, uint64_t lanes) {
  return std::max(m * (8 + k) + 256 + align_up(m, 8), m * (lanes + k));
}

inline bool softmax_bytes(Arch arch, uint64_t m, uint64_t k, uint64_t lanes, uint64_t& least, uint64_t& most) {
  const uint64_t row = lanes + k + 64;
  least = row, most = m * row;
  if (takes_all_rows(arch)) {
    least = std::max(all_rows_floats(m, k, lanes), arch == Arch::DAV_3113 ? row : 0), most = std::max(least, most);
  }
  least *= 4, most *= 4;
  return most <= UINT32_MAX;
}

inline bool softmax_split(uint32_t m, uint32_t k, uint32_t lanes, uint64_t workspace, uint32_t (&tiling)[16]) {
  if (uint64_t{m} * lanes > UINT32_MAX) return false;
  uint32_t rows = static_cast<uint32_t>(std::min<uint64_t>(workspace / 4 / (uint64_t{k} + lanes + 64), m));
  if (rows > 8 && rows < m) rows &= ~7u;
  if (rows > 8 && m % 8 == 0 && k % 64 == 0 && k < 16384) {
    uint32_t tiles = rows / 8;
    while (m / 8 % tiles != 0) --tiles;
    for (rows = tiles * 8; rows * k >= 16384;) rows /= 2;
  }
  if (rows == 0) return false;
  const uint32_t passes = m / rows, tail = m % rows;
  const uint32_t all[16] = {m,    k,     m * k,        m,      lanes, m * lanes, rows,        k, rows * k,
                            rows, lanes, rows * lanes, passes, tail,  tail * k,  tail * lanes};
  std::memcpy(tiling, all, sizeof all);
  return true;
}

inline bool softmax_rows(const Platform& chip, const Call& in, Answer& out, uint32_t& m, uint32_t& k, uint32_t& lanes) {
  const Dtype stat = in.stat_dtype == Dtype{} ? in.dtype : in.stat_dtype;
  int64_t count = 0;
  if (chip.arch < Arch::DAV_2002 || chip.arch > Arch::DAV_9201) return fail(out, "no kernel");
  if (in.rank < 1 || in.rank > 16 || !elements(in.shape, in.rank, count)) return fail(out, "bad shape");
  if (!is_float(in.dtype) || !is_float(stat) || stat < in.dtype) return fail(out, "bad dtype");
  if (count == 0 || count > UINT32_MAX) return fail(out, "no elements, or too many");
  const auto last = static_cast<uint32_t>(in.shape[in.rank - 1]);
  const uint64_t padded = align_up(last, in.dtype == Dtype::float16 ? 16 : 8);
  k = static_cast<uint32_t>(padded), m = static_cast<uint32_t>(count) / last;
  lanes = stat == Dtype::float16 ? 16 : 8;
  out.warned = padded != last;
  return m * padded <= UINT32_MAX || fail(out, "overflow");
}

inline bool softmax_size(const Platform& chip, const Call& in, Answer& out) {
  uint32_t m, k, lanes;
  uint64_t least, most;
  if (!softmax_rows(chip, in, out, m, k, lanes)) return false;
  if (!softmax_bytes(chip.arch, m, k, lanes, least, most)) return fail(out, "overflow");
  out.numbers[0] = static_cast<uint32_t>(least), out.numbers[1] = static_cast<uint32_t>(most);
  return true;
}

inline bool softmax_tiling(const Platform& chip, const Call& in, Answer& out) {
  uint32_t m, k, lanes, tiling[16];
  if (!softmax_rows(chip, in, out, m, k, lanes)) return false;
  if (in.workspace_bytes < 0) return fail(out, "negative workspace");
  const auto workspace = static_cast<uint64_t>(in.workspace_bytes);
  if (takes_all_rows(chip.arch) && workspace < all_rows_floats(m, k, lanes) * 4) return fail(out, "small workspace");
  if (!softmax_split(m, k, lanes, workspace, tiling)) return fail(out, "no row fits, or overflow");
  return give(out, tiling);
}

inline bool gating(const Platform& chip, const Call& in, Answer& out) {
  int64_t count = 0;
  if (chip.arch != Arch::DAV_2201 && !is_3510(chip.arch)) return fail(out, "unsupported architecture");
  if (chip.vector_cores < 1 || chip.usable_ub_bytes < 0) return fail(out, "unknown facts");
  if (in.rank < 1 || in.rank > 16 || !elements(in.shape, in.rank - 1, count)) return fail(out, "bad shape");
  if (count == 0 || in.shape[in.rank - 1] < 0) return fail(out, "bad shape");
  if (!is_float(in.dtype) || !std::isfinite(in.scale)) return fail(out, "bad dtype or scale");
  const uint64_t all = static_cast<uint64_t>(count), cols = align_up(static_cast<uint64_t>(in.shape[in.rank - 1]), 32);
  const uint64_t core_rows = ceil_div(all, static_cast<uint64_t>(chip.vector_cores));
  const uint64_t size = in.dtype == Dtype::float16 ? 2 : 4, lanes = 32 / size;
  const auto room = static_cast<uint64_t>(std::max<int64_t>(chip.usable_ub_bytes - (chip.arch == Arch::DAV_2201 ? 8192 : 0), 0));
  struct {
    uint32_t rows;
    float scale;
    uint32_t softmax[16];
  } data;
  uint64_t rows = cols && cols < UINT32_MAX ? std::min(core_rows, room / (4 * cols * size + 4 * (lanes + cols + 64))) : 0;
  uint64_t least = 0, most = 0;
  for (; rows > 0; --rows) {
    const uint64_t buffers = 4 * rows * cols * size;
    if (rows * cols > UINT32_MAX || !softmax_bytes(chip.arch, rows, cols, lanes, least, most)) continue;
    if (buffers + most > room) continue;
    const auto m = static_cast<uint32_t>(rows), k = static_cast<uint32_t>(cols);
    if (softmax_split(m, k, static_cast<uint32_t>(lanes), most, data.softmax)) break;
  }
  const uint64_t blocks = ceil_div(all, core_rows);
  if (blocks > UINT32_MAX) return fail(out, "overflow");
  out.numbers[0] = rows ? 1 : 2, out.numbers[1] = static_cast<uint32_t>(blocks);
  data.rows = static_cast<uint32_t>(rows), data.scale = in.scale;
  return rows ? give(out, data) : give(out, ceil_div(cols, 4096));
}

// The mode is `full`, as a caller who leaves it out has it.
inline bool add_rms_norm(const Platform& chip, const Call& in, Answer& out) {
  const bool can_merge = chip.arch == Arch::DAV_2201, in_registers = chip.arch == Arch::DAV_3510;
  int64_t signed_rows = 0, signed_cols = 0, count = 0;
  if (!can_merge && !in_registers && chip.arch != Arch::DAV_2002) return fail(out, "unsupported architecture");
  if (chip.vector_cores < 1 || chip.usable_ub_bytes < 0) return fail(out, "unknown facts");
  if (in.rank < 1 || in.rank > 8 || in.gamma_rank < 1 || in.gamma_rank > in.rank) return fail(out, "bad rank");
  const int leading = in.rank - in.gamma_rank;
  if (!std::equal(in.gamma, in.gamma + in.gamma_rank, in.shape + leading)) return fail(out, "bad gamma");
  if (!elements(in.shape, leading, signed_rows) || !elements(in.gamma, in.gamma_rank, signed_cols) ||
      __builtin_mul_overflow(signed_rows, signed_cols, &count) || count == 0)
    return fail(out, "bad shape");
  if (!is_float(in.dtype) && in.dtype != Dtype::bfloat16) return fail(out, "bad dtype");
  if (!std::isfinite(in.scale) || in.scale < 0) return fail(out, "bad epsilon");
  if (chip.arch == Arch::DAV_2002 && in.dtype == Dtype::bfloat16) return fail(out, "no kernel");

  const bool half = in.dtype != Dtype::float32;
  const uint64_t rows = static_cast<uint64_t>(signed_rows), cols = static_cast<uint64_t>(signed_cols), size = half ? 2 : 4;
  const uint64_t lanes = half ? 16 : 8, padded = align_up(cols, lanes);
  const uint64_t core_rows = ceil_div(rows, static_cast<uint64_t>(chip.vector_cores)), blocks = ceil_div(rows, core_rows);
  const int64_t room = chip.usable_ub_bytes - 1024;
  const float average = 1.0f / static_cast<float>(signed_cols);
  const auto u32 = [](uint64_t value) { return static_cast<uint32_t>(value); };
  if (blocks > UINT32_MAX) return fail(out, "overflow");
  out.numbers[1] = u32(blocks);

  if (in_registers && padded <= 16384) {
    const uint64_t fold = floor_pow2(padded - 1), gamma = padded * size;
    const uint64_t row = 8 * gamma + (padded + 3) * 4 + align_up(ceil_div(fold, 64) * 4, 32);
    const int64_t fitting = (room - 1024 - static_cast<int64_t>(gamma)) / static_cast<int64_t>(row);
    if (fitting > 0) {
      out.numbers[0] = 1000;
      return give(out, tilerules::op_add_rms_norm::AddRMSNormRegbaseRFullLoadTilingData{
          rows, cols, padded, core_rows, std::min(static_cast<uint64_t>(fitting), core_rows), fold, in.scale, average});
    }
  }
  if (rows > UINT32_MAX || align_up(cols, in_registers ? 512 / size : lanes) > UINT32_MAX) return fail(out, "overflow");
  if (in_registers) {
    const uint64_t piece = floor_pow2(static_cast<uint64_t>(std::max<int64_t>(room - 5633, 0)) / (half ? 28 : 40));
    if (piece > UINT32_MAX) return fail(out, "overflow");
    out.numbers[0] = 2000;
    return give(out, tilerules::op_add_rms_norm::AddRMSNormRegbaseTilingData{
        u32(rows), u32(cols), u32(align_up(cols, 512 / size)), u32(core_rows), 64, u32(piece), in.scale, average,
        u32(floor_pow2(cols / piece)), u32(piece), 0, cols < 512});
  }

  const uint64_t longest = half ? 12288 : 10240;
  const bool merges = can_merge && core_rows > 1 && padded <= 2000;
  uint32_t key = in.dtype == Dtype::float16 ? 10 : half ? 30 : 20;
  int64_t tile_rows = 64;
  uint64_t tile = longest;
  if (cols > longest) {
    key += 1, tile = align_up(ceil_div(cols, ceil_div(cols, half ? 12096 : 9696)), lanes);
  } else if (can_merge && core_rows == 1) {
    key += 3;
  } else if (merges) {
    key += 2, tile_rows = room / static_cast<int64_t>(padded * (half ? 18 : 24) + 260);
    tile = static_cast<uint64_t>(tile_rows) * padded;
  } else if (in.dtype == Dtype::float16 && cols == padded) {
    const int64_t fitting = (room - 256 - 2 * signed_cols) / (16 * signed_cols + 64);
    if (fitting > 0) key += 4, tile_rows = fitting, tile = static_cast<uint64_t>(fitting) * cols;
  }
  if (tile_rows < 1 || tile > UINT32_MAX) return fail(out, "no tile");
  const uint32_t each = u32(core_rows), last = u32(rows - (blocks - 1) * core_rows), step = u32(static_cast<uint64_t>(tile_rows));
  const uint32_t loops = (each - 1) / step + 1, last_loops = (last - 1) / step + 1, merged = merges ? u32(padded) : 0;
  const bool is_small = half && in.gamma_rank == 1 && in.shape[0] <= 512 && (in.rank == 2 || (in.rank == 3 && in.shape[1] <= 8));
  out.numbers[0] = key;
  return give(out, tilerules::op_add_rms_norm::AddRMSNormTilingData{
      u32(rows), u32(cols), each, step, u32(tile), in.scale, average, u32(padded), last, loops, last_loops,
      each - (loops - 1) * step, last - (last_loops - 1) * step,
      merged / 64, merged % 64, merged / 8, merged / 128, merged % 128, merged / 16, merges && is_small});
}

}  // namespace by_hand
