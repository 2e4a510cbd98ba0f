#include "kernels/engine/outline_tables.hpp"

#include <algorithm>
#include <limits>

namespace bunker {
namespace {

using Point = Vec<double, 2>;

constexpr double kMostCellsAcross = 384;

double distance_to(const Side& side, const Point& point) {
  const Point from = point - converted<double>(side.start);
  const Point along = converted<double>(side.along);
  return length(from - std::clamp<double>(dot(from, along), 0, side.length) * along);
}

void add_sides(OutlineTables& tables, const std::vector<Point>& corners,
               const std::vector<int>& patches) {
  const std::size_t count = corners.size();
  const auto side = [&](std::size_t k) { return corners[(k + 1) % count] - corners[k % count]; };
  const auto along = [&](std::size_t k) {
    return converted<float>((1 / length(side(k))) * side(k));
  };
  for (std::size_t k = 0; k < count; ++k) {
    tables.sides.push_back({converted<float>(corners[k]), along(k), along(k + count - 1),
                            static_cast<float>(length(side(k))), tables.patches, patches[k]});
    tables.patches += patches[k];
  }
}

}  // namespace

OutlineGrid add_outline(OutlineTables& tables, const std::vector<Point>& corners,
                        const std::vector<int>& patches, double largest_radius) {
  const auto first_side = static_cast<std::int32_t>(tables.sides.size());
  add_sides(tables, corners, patches);
  const auto end_side = static_cast<std::int32_t>(tables.sides.size());

  Point low = corners.front();
  Point high = low;
  for (const Point& corner : corners) {
    for (int k = 0; k < 2; ++k) {
      low[k] = std::min(low[k], corner[k]);
      high[k] = std::max(high[k], corner[k]);
    }
  }
  const double margin = 4 * largest_radius;
  low = low - filled<2>(margin);
  const Point size = high + filled<2>(margin) - low;
  const double cell = std::max(largest_radius / 2, std::max(size[0], size[1]) / kMostCellsAcross);
  // The spare row and column take a point that rounds up at the far edge.
  const int columns = static_cast<int>(size[0] / cell) + 2;
  const int rows = static_cast<int>(size[1] / cell) + 2;
  const OutlineGrid grid{converted<float>(low),
                         converted<float>(size),
                         static_cast<float>(margin),
                         static_cast<float>(1 / cell),
                         columns,
                         static_cast<std::int32_t>(tables.cells.size())};

  // Half a cell's diagonal, and a little for rounding.
  const double cell_reach = 0.72 * cell;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Point centre = low + cell * Point{column + 0.5, row + 0.5};
      OutlineCell entry{static_cast<std::int32_t>(tables.listed.size()), 0,
                        std::numeric_limits<float>::max()};
      for (std::int32_t side = first_side; side < end_side; ++side) {
        const double gap = distance_to(tables.sides[side], centre) - cell_reach;
        entry.clearance = std::min(entry.clearance, static_cast<float>(gap));
        if (gap < largest_radius) {
          tables.listed.push_back(side);
          ++entry.count;
        }
      }
      tables.cells.push_back(entry);
    }
  }
  return grid;
}

}  // namespace bunker
