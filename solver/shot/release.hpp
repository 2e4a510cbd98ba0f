// When the ball has left the sand. That is not its last touch: stray grains brush it long after.
#pragma once

#include <deque>
#include <optional>

#include "solver/shot/shot_result.hpp"

namespace bunker {

inline constexpr double kReleaseWindow = 2e-3;  ///< s
inline constexpr double kReleaseShare = 0.01;
inline constexpr double kReleaseRise = 0.1;  ///< m/s

struct BallSample {
  double time = 0;
  Point position{};
  Point velocity{};
  double spin = 0;
  Point impulse{};  ///< of all its contacts so far
};

/// Finds the first sample at which the ball rises faster than kReleaseRise, and the impulse over
/// the next kReleaseWindow is under `share` of the impulse so far. It knows one window later.
class ReleaseWatch {
 public:
  explicit ReleaseWatch(double share = kReleaseShare) : share_(share) {}

  void observe(const BallSample& now);
  const std::optional<Release>& release() const { return release_; }

 private:
  double share_;
  std::deque<BallSample> rising_;
  std::optional<Release> release_;
};

}  // namespace bunker
