#include "solver/geometry/drawing/svg_path.hpp"

#include <2geom/pathvector.h>
#include <2geom/svg-path-parser.h>

#include "solver/geometry/drawing/text.hpp"

namespace bunker::drawing {

std::vector<Stroke> path_strokes(const std::string& data, const Pen& pen, std::size_t line) {
  if (trimmed(data).empty()) return {};
  const auto lifted = [](const Geom::Point& point) { return Point3{point.x(), point.y(), 0}; };
  std::vector<Stroke> strokes;
  try {
    for (const Geom::Path& path : Geom::parse_svg_path(data.c_str())) {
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
    }
  } catch (const Geom::Exception&) {
    throw Fault(line, "cannot read the path or points " + excerpt(data),
                "save the drawing again, as plain SVG");
  }
  return strokes;
}

}  // namespace bunker::drawing
