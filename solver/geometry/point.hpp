#pragma once

#include "kernels/physics/vec.hpp"
#include "solver/geometry/portable_math.hpp"

namespace bunker {

/// A point or direction in the plane of the swing, in m.
using Point = Vec<double, 2>;

/// The unit vector at `angle`, anticlockwise from +x.
inline Point direction(double angle) { return {portable::cos(angle), portable::sin(angle)}; }

/// `point` turned about the origin by the angle of the unit vector `turn`.
inline Point turned(const Point& point, const Point& turn) {
  return {turn.x() * point.x() - turn.y() * point.y(), turn.y() * point.x() + turn.x() * point.y()};
}

}  // namespace bunker
