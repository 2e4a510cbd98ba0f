#include "solver/scene/material.hpp"

#include <algorithm>
#include <cmath>

#include "solver/geometry/portable_math.hpp"

namespace bunker {
namespace {

/// Shares of the smallest radius that a body may travel in a step.
constexpr double kAutomaticTravel = 0.05;
constexpr double kMostTravel = 0.2;

constexpr double kMostDamping = 64;

/// The x in [low, high] at which a falling function reaches zero.
template <class Falling>
double bisect(double low, double high, Falling falling) {
  for (int halving = 0; halving < 56; ++halving) {
    const double middle = (low + high) / 2;
    (falling(middle) > 0 ? low : high) = middle;
  }
  return low;
}

}  // namespace

// The force ends at the first zero of δ''. The speed has then fallen to exp(-ζ x phase).
double pushing_phase(double damping_ratio) {
  const double squared = damping_ratio * damping_ratio;
  if (squared < 1) {
    const double s = std::sqrt(1 - squared);
    return 2 * portable::atan2(s, damping_ratio) / s;
  }
  if (squared == 1) return 2;
  // Overdamped: the phase is 2 ln(ζ + s) / s.
  const double s = std::sqrt(squared - 1);
  return bisect(0, 2,
                [&](double phase) { return damping_ratio + s - portable::exp(phase * s / 2); });
}

double damping_ratio(double restitution) {
  return bisect(0, kMostDamping, [&](double ratio) {
    return portable::exp(-ratio * pushing_phase(ratio)) - restitution;
  });
}

TimeSteps time_steps(const Material& material, double lightest_mass, double smallest_radius,
                     double top_speed) {
  // In units of sqrt(m / k). The stiffest mode of a close packing has ω² = 6 and is damped at the
  // rate γ = 6 sqrt(2) ζ; the leapfrog step x is stable while ω² x² + 2 γ x < 4. All grains
  // spinning together have ω² = 30 k_s / k.
  const double rate = 6 * std::sqrt(2.0) * damping_ratio(material.restitution);
  const double stable =
      std::min((std::sqrt(rate * rate + 24) - rate) / 6, 2 / std::sqrt(30 * material.shear_ratio));
  const double unit = std::sqrt(lightest_mass / material.stiffness);
  const double crossing = smallest_radius / top_speed;
  return {std::min(std::min(0.25, stable / 2) * unit, kAutomaticTravel * crossing),
          std::min(stable * unit, kMostTravel * crossing)};
}

}  // namespace bunker
