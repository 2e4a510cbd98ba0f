#pragma once

#include <cstdint>
#include <vector>

#include "kernels/cpu/tile_kernels.hpp"
#include "kernels/engine/engine.hpp"

namespace bunker::cpu {

/// What one thread adds up during a step.
template <int D>
struct StepSums {
  Tally<D> tally{};
  std::vector<Load<D>> loads;
  std::vector<Vec<std::int64_t, D>> patch_impulses;  ///< over all steps
};

/// The grains of one tile that are near a boundary, and their contacts with it.
template <int D>
class BoundaryWatch {
 public:
  struct Near {
    std::uint32_t index;
    std::uint32_t boundaries;
    Touches<D> touches;
  };

  /// Forgets everything, so that the next `update` looks at each boundary.
  void reset(int boundary_count);

  /// Gives a grain its contacts' memory, after `reset` and in rising order of index.
  void restore(std::uint32_t index, const Touches<D>& touches);

  void forget(std::uint32_t index);

  /// Looks again at each boundary that one of the grains from `begin` to `end`, having moved by
  /// at most `travel`, could now touch without being listed.
  void update(const Rules<D>& rules, const Boundaries<D>& boundaries, const GrainArrays<D>& grains,
              int begin, int end, float travel) {
    for (int boundary = 0; boundary < static_cast<int>(slack_.size()); ++boundary) {
      slack_[boundary] -= travel + boundaries.poses[boundary].travel;
      if (slack_[boundary] <= 0) look(rules, boundaries, grains, begin, end, boundary);
    }
  }

  void collide(const Rules<D>& rules, const Boundaries<D>& boundaries, const GrainArrays<D>& grains,
               bool census, StepSums<D>& sums);

  const std::vector<Near>& near() const { return near_; }

 private:
  void look(const Rules<D>& rules, const Boundaries<D>& boundaries, const GrainArrays<D>& grains,
            int begin, int end, int boundary);

  std::vector<Near> near_;    ///< by rising index
  std::vector<float> slack_;  ///< for each boundary, the least gap of a grain not listed for it
};

}  // namespace bunker::cpu
