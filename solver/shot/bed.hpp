// A quiet bed of sand, built geometrically. Pouring one would cost twenty times the shot.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/geometry/point.hpp"

namespace bunker {

/// Equal recipes give the same bed, bit for bit, on any machine. Lengths in m.
struct BedRecipe {
  std::uint64_t seed = 1;
  double diameter = 0;
  double spread = 0;
  double length = 0;
  double depth = 0;
  bool operator==(const BedRecipe&) const = default;
};

struct Disk {
  Point centre{};
  double radius = 0;
};

using Bed = std::vector<Disk>;

/// The share of its area that a bed fills, for estimates.
inline constexpr double kBedPacking = 0.815;

/// Drops each grain and rolls it into the first hollow it finds, until the box is full.
/// No grain overlaps another or reaches above the depth.
Bed build_bed(const BedRecipe& recipe);

}  // namespace bunker
