#include "kernels/cpu/cpu_engine.hpp"

#include <map>

#include "kernels/cpu/stepper.hpp"

namespace bunker::cpu {
namespace {

template <int D>
TileKernels<D> kernels_for([[maybe_unused]] InstructionSet set) {
#ifdef BUNKER_X86_SIMD
  if (set == InstructionSet::kAvx2) return avx2::kernels<D>();
  if (set == InstructionSet::kSse4) return sse4::kernels<D>();
#endif
  return scalar::kernels<D>();
}

template <int D>
class CpuEngine final : public Engine<D> {
 public:
  explicit CpuEngine(const Options& options) : options_(options), team_(options.threads) {}

  void load(int slot, const World<D>& world, const State<D>& state) override {
    slots_.erase(slot);
    slots_.try_emplace(slot, world, state, kernels_for<D>(options_.instruction_set), team_,
                       options_.profile);
  }

  void start(std::span<const Order<D>> orders) override {
    reports_.clear();
    for (const Order<D>& order : orders) reports_.push_back(slots_.at(order.slot).step(order));
  }

  std::span<const Report<D>> finish() override { return reports_; }

  State<D> state(int slot) override { return slots_.at(slot).state(); }

  std::vector<PhaseTime> profile() const override {
    if (!options_.profile) return {};
    std::vector<PhaseTime> phases{{"neighbour lists"}, {"grain contacts"}, {"boundaries"},
                                  {"integration"},     {"sorting"},        {"bodies and waiting"}};
    for (const auto& [slot, stepper] : slots_) {
      for (int phase = 0; phase < kPhases; ++phase) phases[phase].seconds += stepper.seconds(phase);
    }
    return phases;
  }

 private:
  Options options_;
  Team team_;
  std::map<int, Stepper<D>> slots_;
  std::vector<Report<D>> reports_;
};

}  // namespace

std::vector<InstructionSet> instruction_sets() {
  std::vector<InstructionSet> sets{InstructionSet::kScalar};
#ifdef BUNKER_X86_SIMD
  if (__builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt")) {
    sets.push_back(InstructionSet::kSse4);
  }
  // Every processor with these three has the rest of what the AVX2 kernels are compiled for.
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("fma")) {
    sets.push_back(InstructionSet::kAvx2);
  }
#endif
  return sets;
}

std::string name_of(InstructionSet set) {
  if (set == InstructionSet::kAvx2) return "AVX2";
  return set == InstructionSet::kSse4 ? "SSE4" : "scalar";
}

template <int D>
std::unique_ptr<Engine<D>> make_engine(const Options& options) {
  return std::make_unique<CpuEngine<D>>(options);
}

template std::unique_ptr<Engine<2>> make_engine(const Options&);
template std::unique_ptr<Engine<3>> make_engine(const Options&);

}  // namespace bunker::cpu
