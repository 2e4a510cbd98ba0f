#include "solver/io/xdmf.hpp"

#include <fmt/format.h>

#include <fstream>

namespace bunker {
namespace {

constexpr int kBallSides = 72;

std::string xml_escaped(const std::string& text) {
  std::string escaped;
  for (const char letter : text) {
    const bool special = std::string_view("&<>\"").find(letter) != std::string_view::npos;
    escaped += special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return escaped;
}

/// The domain must come first: ParaView's newer XDMF reader crashes on anything before it.
std::string opening(const std::filesystem::path& result) {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<Xdmf Version="3.0">
<Domain>
<Information Name="bunker result" Value="{}"/>
)",
                     xml_escaped(result.filename().string()));
}

/// A body in its own axes, drawn as lines: a filled polygon would have to be convex.
struct Figure {
  std::string name;
  std::vector<Point> points;
  std::vector<std::int32_t> line_ends;
};

Figure closed_loop(std::string name, std::vector<Point> points) {
  Figure figure{std::move(name), std::move(points)};
  const auto count = static_cast<std::int32_t>(figure.points.size());
  for (std::int32_t k = 0; k < count; ++k) {
    figure.line_ends.insert(figure.line_ends.end(), {k, (k + 1) % count});
  }
  return figure;
}

/// The rim, and a spoke that shows the spin.
Figure ball_figure(double diameter) {
  std::vector<Point> rim(kBallSides);
  for (int k = 0; k < kBallSides; ++k) rim[k] = diameter / 2 * direction(2 * kPi * k / kBallSides);
  Figure figure = closed_loop("ball", std::move(rim));
  figure.points.push_back({});
  figure.line_ends.insert(figure.line_ends.end(), {0, kBallSides});
  return figure;
}

/// Each method writes a grid's datasets and returns the XML that points at them.
class GridWriter {
 public:
  GridWriter(Hdf5Group& file, const std::filesystem::path& result)
      : file_(file), file_name_(xml_escaped(result.filename().string())) {}

  /// Virtual datasets, since ParaView's newer XDMF reader cannot take a slice of an array.
  std::string sand(const std::string& group, const StoredFrame& frame) {
    const auto view = [&](const std::string& name, const std::string& table, std::size_t columns,
                          const char* type, int bytes) {
      file_.create_view(group + name, "/VTKHDF/" + table, frame.first_row, frame.grains);
      return item(group + name, frame.grains, columns, type, bytes);
    };
    std::string arrays;
    for (const GrainArray& array : kGrainArrays) {
      arrays += fmt::format(
          "<Attribute Name=\"{}\" AttributeType=\"{}\" Center=\"Node\">{}</Attribute>\n",
          array.name, array.columns == 1 ? "Scalar" : "Vector",
          view(array.name, std::string("PointData/") + array.name, array.columns,
               array.is_integer ? "Int" : "Float", 4));
    }
    const std::string cells = view("index", "Vertices/Connectivity", 1, "Int", 8);
    return grid("sand", "Polyvertex", frame.grains, 1, cells,
                view("position", "Points", 3, "Float", 4), arrays);
  }

  std::string body(const std::string& group, const Figure& figure, const Point& at, double turn) {
    const std::string lines = "/xdmf/" + figure.name + "_lines";
    const std::size_t count = figure.line_ends.size() / 2;
    if (!file_.has(lines))
      file_.write_array<std::int32_t>(lines, figure.line_ends, {count, 2}, "1");
    std::vector<float> placed;
    const Point heading = direction(turn);
    for (const Point& point : figure.points) {
      const auto there = converted<float>(at + turned(point, heading));
      placed.insert(placed.end(), {there.x(), there.y(), 0.0F});
    }
    file_.write_array<float>(group + figure.name, placed, {figure.points.size(), 3}, "m");
    return grid(figure.name, "Polyline", count, 2, item(lines, count, 2, "Int", 4),
                item(group + figure.name, figure.points.size(), 3, "Float", 4), "");
  }

 private:
  std::string item(const std::string& dataset, std::size_t rows, std::size_t columns,
                   const char* type, int bytes) const {
    return fmt::format(
        R"(<DataItem Format="HDF" NumberType="{}" Precision="{}" Dimensions="{}{}">{}:{}</DataItem>)",
        type, bytes, rows, columns == 1 ? "" : fmt::format(" {}", columns), file_name_, dataset);
  }

  static std::string grid(const std::string& name, const char* cell_type, std::size_t cell_count,
                          int points_per_cell, const std::string& cells, const std::string& points,
                          const std::string& arrays) {
    return fmt::format(R"(<Grid Name="{}" GridType="Uniform">
<Topology TopologyType="{}" NumberOfElements="{}" NodesPerElement="{}">{}</Topology>
<Geometry GeometryType="XYZ">{}</Geometry>
{}</Grid>
)",
                       name, cell_type, cell_count, points_per_cell, cells, points, arrays);
  }

  Hdf5Group& file_;
  std::string file_name_;
};

}  // namespace

std::filesystem::path xdmf_path(const std::filesystem::path& result) {
  std::filesystem::path path = result;
  return result.extension() == ".h5" ? path.replace_extension(".xdmf") : path.concat(".xdmf");
}

bool has_own_xdmf(const std::filesystem::path& result) {
  const std::string expected = opening(result);
  std::string found(expected.size(), ' ');
  std::ifstream(xdmf_path(result), std::ios::binary).read(found.data(), std::ssize(found));
  return found == expected;
}

std::string write_xdmf_group(Hdf5Group& file, const std::filesystem::path& result,
                             const std::vector<StoredFrame>& frames, const WedgeOutline& head,
                             double ball_diameter) {
  const Figure head_figure = closed_loop("head", head.points);
  const Figure ball = ball_figure(ball_diameter);
  GridWriter grids(file, result);
  std::string text = opening(result);
  text += "<Grid Name=\"shot\" GridType=\"Collection\" CollectionType=\"Temporal\">\n";
  for (std::size_t k = 0; k < frames.size(); ++k) {
    const StoredFrame& frame = frames[k];
    const std::string group = fmt::format("/xdmf/{:05}/", k);
    text += "<Grid Name=\"frame\" GridType=\"Collection\" CollectionType=\"Spatial\">\n";
    text += fmt::format("<Time Value=\"{}\"/>\n", frame.time);
    if (frame.grains > 0) text += grids.sand(group, frame);
    text += grids.body(group, head_figure, frame.placement.edge, frame.placement.turn);
    text += grids.body(group, ball, frame.placement.ball, frame.placement.ball_turn);
    text += "</Grid>\n";
  }
  return text + "</Grid>\n</Domain>\n</Xdmf>\n";
}

}  // namespace bunker
