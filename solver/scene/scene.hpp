// The general form of a simulation: spheres and rigid bodies. SI units, angles in rad.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "kernels/physics/boundary.hpp"
#include "solver/geometry/point.hpp"
#include "solver/scene/material.hpp"
#include "solver/scene/moment_table.hpp"

namespace bunker {

template <int D>
struct Sphere {
  Vec<double, D> position{};
  Vec<double, D> velocity{};
  Spin<double, D> spin{};
  double radius = 0;
  double density = 0;
};

inline double sphere_mass(double radius, double density) {
  return density * (4 * kPi / 3) * radius * radius * radius;
}

/// A spring and damper between a pivoted body and its arc. It is preloaded to carry the body's
/// weight and centripetal force, so only contacts move the body off the arc.
struct RadialSpring {
  double stiffness = 0;
  double damping = 0;
};

template <int D>
struct Fixed {
  Vec<double, D> origin{};
  double turn = 0;  ///< about z
};

/// The origin follows a circle about an axis along z: θ'' = (M_o + M_g + M_p) / I.
/// θ is anticlockwise from straight below the pivot.
struct Pivoted {
  Point pivot{};
  double radius = 0;
  double angle = 0;
  double rate = 0;
  double turn_offset = 0;            ///< the body's turn, less θ
  double inertia = 0;                ///< about the pivot
  double mass = 0;                   ///< at the origin, for its weight and for the radial spring
  std::vector<MomentAtTime> moment;  ///< M_o: linear between rows, held beyond them
  std::optional<RadialSpring> spring;
};

/// A ball that moves freely.
template <int D>
struct Free {
  Vec<double, D> origin{};
  Vec<double, D> velocity{};
  Spin<double, D> spin{};
  double mass = 0;
  double inertia = 0;
  /// It is taken to be settled where it lies, and stays there until pushed harder than it weighs.
  bool resting = false;
};

template <int D>
using Mount = std::variant<Fixed<D>, Pivoted, Free<D>>;

template <int D>
struct Body {
  Shape shape = Shape::kPlane;
  Mount<D> mount;
  Material material;           ///< against the spheres
  double radius = 0;           ///< of a ball
  std::vector<Point> outline;  ///< anticlockwise, about the origin
  std::vector<int> patches;    ///< for each side, the stretches that impulses are kept on; or empty
};

/// Two bodies that collide with each other. Other bodies pass through one another.
struct BodyPair {
  int ball = 0;
  int other = 0;
  Material material;
};

template <int D>
struct Scene {
  std::vector<Sphere<D>> spheres;
  Material material;  ///< between spheres
  std::vector<Body<D>> bodies;
  std::vector<BodyPair> body_pairs;
  Vec<double, D> gravity{};
  Vec<double, D> domain_low{};  ///< spheres that leave the domain are retired
  Vec<double, D> domain_high{};
  double time_step = 0;
  double top_speed = 0;  ///< about that of the fastest sphere or surface; it sizes the sums
};

}  // namespace bunker
