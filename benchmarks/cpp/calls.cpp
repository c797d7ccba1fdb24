// Prints, for each table, the nanoseconds of a call: exported, the same with its Inputs filled beforehand, and by hand.
#include <chrono>
#include <numeric>
#include <random>
#include <vector>

#include "tiling.h"

// What a framework hands to a tiling function, and takes from it.
struct Call {
  const tilerules::Platform* chip;
  std::int64_t shape[4], gamma[4], workspace_bytes;
  int rank, gamma_rank;
  tilerules::Dtype dtype, stat_dtype;
  float scale;
};
struct Answer {
  std::uint32_t numbers[2];
  std::size_t size;
  const char* error;
  bool warned;
  unsigned char bytes[128];
};

#include "by_hand.h"

namespace {

using namespace tilerules;

void fill(softmax_size::Inputs& in, const Call& call) { in.stat_dtype = call.stat_dtype; }
void fill(softmax_tiling::Inputs& in, const Call& call) {
  in.stat_dtype = call.stat_dtype, in.workspace_bytes = call.workspace_bytes;
}
void fill(my_gating::Inputs& in, const Call& call) { in.scale = call.scale; }
void fill(op_add_rms_norm::Inputs& in, const Call& call) {
  in.gamma_shape = Shape(call.gamma, call.gamma_rank), in.epsilon = call.scale;
}
template <class Inputs>
[[gnu::always_inline]] inline void fill_all(Inputs& in, const Call& call) {
  in.shape = Shape(call.shape, call.rank), in.dtype = call.dtype;
  fill(in, call);
}

void take(const softmax_size::Result& r, Answer& out) { out.numbers[0] = r.min_bytes, out.numbers[1] = r.max_bytes; }
void take(const softmax_tiling::Result&, Answer&) {}
template <class Result>
void take(const Result& r, Answer& out) {
  out.numbers[0] = r.tiling_key, out.numbers[1] = r.block_dim;
}

template <class Inputs>
[[gnu::always_inline]] inline bool answer(const Platform& chip, const Inputs& in, Answer& out) {
  const auto r = run(chip, in);
  if (!r.ok()) return out.error = r.message(), false;
  take(r, out);
  out.warned = r.warned(), out.size = r.data_size();
  return r.write(out.bytes, sizeof out.bytes);
}

// No contender is inlined into the loop that times it.
template <class Inputs>
[[gnu::noinline]] bool exported(const Call& call, Answer& out) {
  Inputs in;
  fill_all(in, call);
  return answer(*call.chip, in, out);
}
template <class Inputs>
[[gnu::noinline]] bool filled(const Platform& chip, const Inputs& in, Answer& out) {
  return answer(chip, in, out);
}
template <bool (*function)(const Platform&, const Call&, Answer&)>
[[gnu::noinline]] bool written(const Call& call, Answer& out) {
  return function(*call.chip, call, out);
}

constexpr std::size_t call_count = 32768;  // too many for a branch predictor to learn

std::vector<Call> varied_calls() {
  static const Platform platforms[] = {chips::Ascend910B1, chips::Ascend910B3, chips::Ascend950PR_9599};
  std::mt19937 random(0);
  const auto upto = [&](unsigned most) { return static_cast<std::int64_t>(random() % most + 1); };
  std::vector<Call> calls(call_count);
  for (Call& call : calls) {
    const std::int64_t rows = (upto(2) == 1 ? 1 : 8) * upto(128), cols = upto(20) == 1 ? upto(4096) : (upto(2) == 1 ? 16 : 64) * upto(128);
    call = {&platforms[upto(3) - 1], {rows, cols}, {cols}, 32768 + upto(160000), 2, 1, Dtype::float16, Dtype{}, 1e-6f};
    if (upto(2) == 1) call.shape[0] = upto(8), call.shape[1] = rows, call.shape[2] = cols, call.rank = 3;
    if (upto(2) == 1) call.dtype = Dtype::float32;
    // This chip's SoftMax takes all rows at once, and a smaller workspace would be refused.
    if (call.chip == &platforms[2]) call.workspace_bytes += (call.rank == 3 ? call.shape[0] : 1) * rows * (cols + 96) * 4;
  }
  return calls;
}

// Keeps the best time of each run of calls. A run is so short that some round finds the machine quiet.
struct Times {
  static constexpr std::size_t run = 512;
  std::vector<double> best = std::vector<double>(call_count / run, 1e18);

  template <class Each>
  void round(Each each) {
    for (std::size_t first = 0; first < call_count; first += run) {
      const auto started = std::chrono::steady_clock::now();
      for (std::size_t at = first; at < first + run; ++at) each(at);
      const std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - started;
      best[first / run] = std::min(best[first / run], took.count());
    }
  }
  double of_a_call() const { return std::accumulate(best.begin(), best.end(), 0.0) / call_count; }
};

template <class Inputs, bool (*function)(const Platform&, const Call&, Answer&)>
void measure(const char* table, int rounds) {
  const std::vector<Call> calls = varied_calls();
  std::vector<Inputs> inputs(calls.size());
  for (std::size_t at = 0; at < calls.size(); ++at) {
    Answer ours{}, theirs{};
    fill_all(inputs[at], calls[at]);
    const bool answered = exported<Inputs>(calls[at], ours) && written<function>(calls[at], theirs);
    if (!answered || std::memcmp(&ours, &theirs, sizeof ours) != 0) {
      std::fprintf(stderr, "%s: the two differ on call %zu\n", table, at);
      std::exit(1);
    }
  }
  Times whole, prepared, by_hand;
  static Answer out;
  for (int round = 0; round < rounds; ++round) {  // the contenders take turns, so that noise falls on all alike
    whole.round([&](std::size_t at) { exported<Inputs>(calls[at], out); });
    prepared.round([&](std::size_t at) { filled(*calls[at].chip, inputs[at], out); });
    by_hand.round([&](std::size_t at) { written<function>(calls[at], out); });
  }
  std::printf("%s %.2f %.2f %.2f %u\n", table, whole.of_a_call(), prepared.of_a_call(), by_hand.of_a_call(),
              out.numbers[0] + out.bytes[0] + out.warned);
}

}  // namespace

// Under a profiler, give a smaller number of rounds.
int main(int count, char** words) {
  const int rounds = count > 1 ? std::atoi(words[1]) : 200;
  measure<softmax_size::Inputs, by_hand::softmax_size>("softmax.size", rounds);
  measure<softmax_tiling::Inputs, by_hand::softmax_tiling>("softmax.tiling", rounds);
  measure<op_add_rms_norm::Inputs, by_hand::add_rms_norm>("op.add_rms_norm", rounds);
  measure<my_gating::Inputs, by_hand::gating>("my.gating", rounds);
}
