#include "solver/geometry/drawing/svg_path.hpp"

#include <2geom/pathvector.h>
#include <2geom/svg-path-parser.h>

#include "solver/geometry/drawing/text.hpp"

namespace bunker::drawing {
namespace {

Geom::PathVector parsed(const std::string& data, std::size_t line) {
  try {
    return Geom::parse_svg_path(data.c_str());
  } catch (const std::exception&) {
    throw Fault(line, "cannot read the path or points " + excerpt(data),
                "save the drawing again, as plain SVG");
  }
}

Point3 lifted(const Geom::Point& point) { return {point.x(), point.y(), 0}; }

}  // namespace

std::vector<Stroke> path_strokes(const std::string& data, const Pen& pen, std::size_t line) {
  if (trimmed(data).empty()) return {};
  std::vector<Stroke> strokes;
  std::size_t points = 0;
  for (const Geom::Path& path : parsed(data, line)) {
    Pen subpath = pen;
    subpath.line_to(lifted(path.initialPoint()));
    for (const Geom::Curve& curve : path) {
      if (curve.isLineSegment()) {
        subpath.line_to(lifted(curve.finalPoint()));
      } else {
        subpath.curve([&](double t) { return lifted(curve.pointAt(t)); }, 0, 1);
      }
    }
    strokes.push_back({.points = subpath.take_points(), .closed = path.closed()});
    check_point_count(points += strokes.back().points.size(), line);
  }
  return strokes;
}

}  // namespace bunker::drawing
