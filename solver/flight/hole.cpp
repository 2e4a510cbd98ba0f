#include "solver/flight/hole.hpp"

#include <algorithm>
#include <cmath>

namespace bunker {
namespace {

using Level = Vec<double, 2>;

constexpr double kCrossingTime = 2 * kHoleRadius / kCaptureSpeed;
constexpr double kFallNeeded = kGravity * kCrossingTime * kCrossingTime / 2;

Level towards(const HoleCase& hole, const BallMotion& ball) {
  return {hole.distance - ball.position[0], hole.side - ball.position[2]};
}

}  // namespace

double distance_to(const HoleCase& hole, const BallMotion& ball) {
  return length(towards(hole, ball));
}

bool drops_into(const HoleCase& hole, const BallMotion& ball, double sinking, double gravity) {
  if (distance_to(hole, ball) > kHoleRadius) return false;
  const Level velocity{ball.velocity[0], ball.velocity[2]};
  const double speed = length(velocity);
  if (speed == 0) return true;
  const double ahead = dot(towards(hole, ball), velocity) / speed;
  const double aside = cross(towards(hole, ball), velocity)[0] / speed;
  const double half_chord = std::sqrt(std::max(0.0, kHoleRadius * kHoleRadius - aside * aside));
  const double time = (ahead + half_chord) / speed;
  return sinking * time + gravity * time * time / 2 >= kFallNeeded;
}

}  // namespace bunker
