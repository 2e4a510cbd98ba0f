// SVG path data. No library for it is packaged by both Debian and conda-forge.
#pragma once

#include <string>
#include <vector>

#include "solver/geometry/drawing/curves.hpp"

namespace bunker::drawing {

/// A stroke for each subpath, each drawn with a copy of `pen`.
std::vector<Stroke> path_strokes(const std::string& data, const Pen& pen, std::size_t line);

}  // namespace bunker::drawing
