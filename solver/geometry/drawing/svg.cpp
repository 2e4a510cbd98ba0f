// An SVG file's structure: its page, groups, shapes and their copies.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <pugixml.hpp>

#include "solver/geometry/drawing/sketch.hpp"
#include "solver/geometry/drawing/svg_path.hpp"
#include "solver/geometry/drawing/svg_values.hpp"
#include "solver/geometry/drawing/text.hpp"

namespace bunker::drawing {
namespace {

using Element = pugi::xml_node;

constexpr const char* kSaveAgain = "save the drawing again, as plain SVG";

/// What an element takes from the groups round it.
struct Setting {
  Placement placement;
  std::vector<std::string> layers;
  bool dashed = false;
  bool hidden = false;
};

/// Without its namespace prefix.
std::string_view name_of(const Element& element) {
  const std::string_view name = element.name();
  return name.substr(name.find(':') + 1);
}

std::string_view attribute(const Element& element, const char* name) {
  return element.attribute(name).value();
}

/// From the viewBox's units to those of the element's width and height, or nothing without both.
std::optional<Placement> view_scale(const Element& element, std::optional<SvgLength> width,
                                    std::optional<SvgLength> height) {
  const auto box = svg_numbers(attribute(element, "viewBox")).value_or(std::vector<double>{});
  if (box.size() != 4 || box[2] <= 0 || box[3] <= 0 || (!width && !height)) return std::nullopt;
  const double x = width ? width->in_user_units() / box[2] : HUGE_VAL;
  const double y = height ? height->in_user_units() / box[3] : HUGE_VAL;
  const std::string_view fit = trimmed(attribute(element, "preserveAspectRatio"));
  const bool both = width && height;
  if (both && fit == "none") return scaling(x, y);
  const double scale = both && fit.ends_with("slice") ? std::max(x, y) : std::min(x, y);
  return scaling(scale, scale);
}

std::string ellipse_path(double x, double y, double rx, double ry) {
  if (rx <= 0 || ry <= 0) return {};
  return fmt::format("M{0},{2} A{3},{4} 0 0 1 {1},{2} A{3},{4} 0 0 1 {0},{2} Z", x + rx, x - rx, y,
                     rx, ry);
}

std::string rectangle_path(double x, double y, double width, double height, double rx, double ry) {
  if (width <= 0 || height <= 0) return {};
  rx = std::min(rx, width / 2);
  ry = std::min(ry, height / 2);
  if (rx <= 0 || ry <= 0) return fmt::format("M{},{} h{} v{} H{} Z", x, y, width, height, x);
  const std::string corner = fmt::format("a{},{} 0 0 1", rx, ry);
  return fmt::format(
      "M{0},{1} h{2} {4} {5},{6} v{3} {4} -{5},{6} h-{2} {4} -{5},-{6} v-{3} {4} {5},-{6} Z",
      x + rx, y, width - 2 * rx, height - 2 * ry, corner, rx, ry);
}

class SvgReader {
 public:
  SvgReader(std::string_view text, const Reading& reading) : reading_(reading) {
    for (std::string_view rest = text; !rest.empty(); take_line(rest)) {
      line_starts_.push_back(rest.data() - text.data());
    }
    const pugi::xml_parse_result parsed = document_.load_buffer(text.data(), text.size());
    if (!parsed) {
      throw Fault(line_at(parsed.offset), fmt::format("not valid XML: {}", parsed.description()),
                  kSaveAgain);
    }
    document_.find_node([this](const Element& element) {
      index(element);
      return false;
    });
  }

  Sketch read() && {
    const Element root = document_.document_element();
    if (name_of(root) != "svg")
      throw Fault(line_of(root), "this is not an SVG drawing", kSaveAgain);
    draw_children(root, setting_of(root, {.placement = page(root)}));
    return std::move(sketch_);
  }

 private:
  std::size_t line_at(std::ptrdiff_t offset) const {
    return std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin();
  }
  std::size_t line_of(const Element& element) const { return line_at(element.offset_debug()); }

  /// Notes ids, and the style rules whose selector is one class: the kind that editors write.
  void index(const Element& element) {
    if (element.attribute("id")) by_id_.emplace(attribute(element, "id"), element);
    if (name_of(element) != "style") return;
    for (std::string_view sheet = element.text().get(); !sheet.empty();) {
      std::string_view selectors = take_until(sheet, '{');
      const std::string_view declarations = take_until(sheet, '}');
      while (!selectors.empty()) {
        const std::string_view selector = take_until(selectors, ',');
        if (selector.starts_with('.')) (classes_[selector.substr(1)] += ';') += declarations;
      }
    }
  }

  /// From user units to the sketch's, with y up. A unit that the user names is the user
  /// unit, except that px and pt say what the page's pixels are.
  Placement page(const Element& root) {
    const Placement flip = scaling(1, -1);
    const auto width = svg_length(attribute(root, "width"));
    const auto height = svg_length(attribute(root, "height"));
    const Unit no_unit{"", 0};
    const std::string_view unit =
        width.value_or(height.value_or(SvgLength{})).unit.value_or(no_unit).name;
    const Placement to_pixels = view_scale(root, width, height).value_or(Placement{});
    const bool sizes_pixels =
        reading_.unit && (reading_.unit->name == "px" || reading_.unit->name == "pt");
    if (sizes_pixels && (unit.empty() || unit == "px")) return flip * to_pixels;
    if (unit.empty()) return flip;
    const double pixel = 1 / SvgLength{1, kMillimetre}.in_user_units();
    const Placement to_millimetres = scaling(pixel, pixel) * to_pixels;
    if (reading_.unit) {
      sketch_.unit = Unit{"its page size", to_millimetres.axes[0][0] * kMillimetre.metres};
      return flip;
    }
    if (unit == "px") {
      sketch_.warnings.emplace_back(
          "the page is sized in px, read as 96 to the inch; Illustrator means 72, which is pt");
    }
    sketch_.unit = kMillimetre;
    return flip * to_millimetres;
  }

  std::string_view property(const Element& element, const char* name) const {
    std::string_view value = css_value(attribute(element, "style"), name);
    for (std::string_view names = attribute(element, "class"); value.empty() && !names.empty();) {
      const auto rule = classes_.find(take_until(names, ' '));
      if (rule != classes_.end()) value = css_value(rule->second, name);
    }
    return value.empty() ? trimmed(attribute(element, name)) : value;
  }

  Setting setting_of(const Element& element, Setting setting) const {
    const std::string_view transform = attribute(element, "transform");
    const std::optional<Placement> placement = svg_transform(transform);
    if (!placement) {
      throw Fault(line_of(element), "cannot read the transform " + in_quotes(transform),
                  kSaveAgain);
    }
    setting.placement = setting.placement * *placement;
    setting.hidden |=
        property(element, "display") == "none" || property(element, "visibility") == "hidden";
    const std::string_view dashes = property(element, "stroke-dasharray");
    if (!dashes.empty()) setting.dashed = dashes.find_first_of("123456789") != dashes.npos;
    for (const char* name : {"inkscape:label", "id"}) {
      if (element.attribute(name) && name_of(element) != "svg") {
        setting.layers.emplace_back(attribute(element, name));
      }
    }
    return setting;
  }

  double length_of(const Element& element, const char* name, double otherwise = 0) const {
    const std::string_view text = trimmed(attribute(element, name));
    if (text.empty() || text == "auto") return otherwise;
    // A share of the page is how a background is written; no part is.
    if (text.ends_with('%')) return 0;
    const std::optional<SvgLength> length = svg_length(text);
    if (!length) {
      throw Fault(line_of(element), fmt::format("{}={} is not a length", name, in_quotes(text)),
                  kSaveAgain);
    }
    return length->in_user_units();
  }

  /// Every basic shape is a path by another name.
  std::string path_of(const Element& shape) const {
    const std::string_view name = name_of(shape);
    const auto at = [&](const char* key) { return length_of(shape, key); };
    const double rx = length_of(shape, "rx", at("ry"));
    const double ry = length_of(shape, "ry", rx);
    const std::string_view points = trimmed(attribute(shape, "points"));
    if (name == "path") return std::string(attribute(shape, "d"));
    if (name == "line") return fmt::format("M{},{} {},{}", at("x1"), at("y1"), at("x2"), at("y2"));
    if (name == "polyline" && !points.empty()) return fmt::format("M{}", points);
    if (name == "polygon" && !points.empty()) return fmt::format("M{} Z", points);
    if (name == "circle") return ellipse_path(at("cx"), at("cy"), at("r"), at("r"));
    if (name == "ellipse") return ellipse_path(at("cx"), at("cy"), rx, ry);
    if (name == "rect") return rectangle_path(at("x"), at("y"), at("width"), at("height"), rx, ry);
    return {};
  }

  /// Into an inner svg or a symbol, whose size `user` may set.
  Placement viewport(const Element& element, const Element& user) const {
    const auto size = [&](const char* name) {
      return svg_length(attribute(user.attribute(name) ? user : element, name));
    };
    const Placement corner = shift({length_of(element, "x"), length_of(element, "y"), 0});
    const auto scale = view_scale(element, size("width"), size("height"));
    const auto box = svg_numbers(attribute(element, "viewBox"));
    return scale && box ? corner * *scale * shift({-(*box)[0], -(*box)[1], 0}) : corner;
  }

  void draw_children(const Element& group, const Setting& setting) {
    for (const Element& child : group.children()) {
      if (child.type() == pugi::node_element) draw(child, setting, {});
    }
  }

  void draw(const Element& element, const Setting& outer, const Element& user) {
    const std::size_t line = line_of(element);
    sketch_.count_entity(line);
    if (++depth_ > kDeepestNesting) {
      throw Fault(line,
                  fmt::format("a group is recursive, or nested deeper than the limit of {}",
                              kDeepestNesting),
                  "ungroup the drawing and unlink its clones");
    }
    const std::string_view name = name_of(element);
    Setting setting = setting_of(element, outer);
    if (name == "g" || name == "a" || name == "switch") {
      draw_children(element, setting);
    } else if (name == "svg" || (name == "symbol" && user)) {
      setting.placement = setting.placement * viewport(element, user);
      draw_children(element, setting);
    } else if (name == "use") {
      draw_copy(element, setting);
    } else if (name == "text" || name == "image") {
      sketch_.unread.emplace_back(name);
    } else {
      draw_shape(element, setting, line);
    }
    --depth_;
  }

  void draw_copy(const Element& use, Setting setting) {
    const std::string_view link = attribute(use, use.attribute("href") ? "href" : "xlink:href");
    const auto original = link.starts_with('#') ? by_id_.find(link.substr(1)) : by_id_.end();
    if (original == by_id_.end()) {
      sketch_.warnings.push_back(in_quotes(link) + " is used but is not in this file");
      return;
    }
    setting.placement = setting.placement * shift({length_of(use, "x"), length_of(use, "y"), 0});
    draw(original->second, setting, use);
  }

  void draw_shape(const Element& shape, const Setting& setting, std::size_t line) {
    const double tolerance = reading_.tolerance / reading_.unit.value_or(kMillimetre).metres;
    for (Stroke& stroke :
         path_strokes(path_of(shape), {setting.placement, tolerance, line}, line)) {
      stroke.dashed = setting.dashed;
      stroke.hidden = setting.hidden;
      stroke.layers = setting.layers;
      sketch_.add(std::move(stroke), line);
    }
  }

  Reading reading_;
  std::vector<std::ptrdiff_t> line_starts_;
  pugi::xml_document document_;
  std::map<std::string_view, Element> by_id_;
  std::map<std::string_view, std::string> classes_;
  int depth_ = 0;
  Sketch sketch_;
};

}  // namespace

Sketch read_svg(std::string_view text, const Reading& reading) {
  return SvgReader(text, reading).read();
}

}  // namespace bunker::drawing
