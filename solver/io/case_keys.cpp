#include "solver/io/case_keys.hpp"

#include <algorithm>
#include <limits>

#include "solver/io/key_forms.hpp"
#include "solver/io/outline_keys.hpp"
#include "solver/io/spelling.hpp"

namespace bunker {
namespace {

using enum Dimension;
using Keys = std::vector<CaseKey>;

constexpr Range kFriction{0, 5};
constexpr Range kRestitution{0.01, 1};
constexpr Range kFraction{0, 1};
constexpr Range kMomentRange{-1e4, 1e4};

CaseKey name_key() {
  return {.name = "name",
          .help = "a label for summaries and figures",
          .allowed = "text of up to " + std::to_string(kMaxNameBytes) + " bytes",
          .physical = false,
          .free_text = true,
          .read =
              [](const YamlNode& node, ShotCase& shot) {
                shot.name = read_text(node);
                if (shot.name.size() > kMaxNameBytes) {
                  throw value_error(node, "too long",
                                    "keep it to " + std::to_string(kMaxNameBytes) + " bytes");
                }
              },
          .write = [](const ShotCase& shot) { return std::optional(yaml_quoted(shot.name)); }};
}

template <class T>
CaseKey whole_number_key(const char* name, Field<T> field, T most, const char* help) {
  return {.name = name,
          .help = help,
          .allowed = "0 to " + std::to_string(most),
          .read =
              [=](const YamlNode& node, ShotCase& shot) {
                field.of(shot) = static_cast<T>(read_whole_number(node, 0, most));
              },
          .write =
              [=](const ShotCase& shot) {
                return std::optional(std::to_string(field.of_const(shot)));
              }};
}

/// One of the parametric wedge's keys, whose alternative is a drawing.
CaseKey shape_key(std::string name, Field<double> field, Dimension dimension, Range range,
                  std::string help) {
  CaseKey key = quantity_key(std::move(name), field, dimension, range, std::move(help));
  key.alternative = "wedge/shape";
  return only_where([](const ShotCase& shot) { return !shot.wedge.outline; }, std::move(key));
}

/// One of the three lengths that place the arc.
CaseKey arc_key(const std::string& name, Field<std::optional<double>> field, Range range,
                std::string help) {
  CaseKey key = optional_quantity_key(name, field, kLength, range, std::move(help));
  key.alternative = "arc/" + name;
  key.read = [read = key.read](const YamlNode& node, ShotCase& shot) {
    shot.swing.depth.reset();
    read(node, shot);
  };
  return key;
}

MomentAtTime read_moment_row(const YamlNode& table, const YamlNode& row) {
  const auto named = [&](YamlNode node) {
    node.key = table.key;
    return node;
  };
  const bool is_pair = row.children.size() == 2;
  const YamlNode* time = row.is_list() && is_pair ? &row.children[0] : row.find("time");
  const YamlNode* moment = row.is_list() && is_pair ? &row.children[1] : row.find("moment");
  if (!is_pair || time == nullptr || moment == nullptr) {
    throw value_error(named(row), "a row must hold a time and a moment",
                      "write rows such as [2.5 ms, 30 N m], with a point for decimals");
  }
  return {read_quantity(named(*time), kTime, {-10, 10}),
          read_quantity(named(*moment), kMoment, kMomentRange)};
}

void read_moment(const YamlNode& node, ShotCase& shot) {
  std::vector<MomentAtTime>& rows = shot.swing.moment;
  if (node.is_scalar()) {
    rows = {{0, read_quantity(node, kMoment, kMomentRange)}};
    return;
  }
  if (!node.is_list() || node.children.empty()) {
    throw value_error(node, "this takes a moment, or a list of rows",
                      "write \"30 N m\", or [[0 ms, 30 N m], [10 ms, 0 N m]]");
  }
  rows.clear();
  for (const YamlNode& row : node.children) {
    const MomentAtTime next = read_moment_row(node, row);
    if (!rows.empty() && next.time <= rows.back().time) {
      throw InputError(row.origin, node.key + ": the times must rise from row to row",
                       "put the rows in order, with each time once");
    }
    rows.push_back(next);
  }
}

std::optional<std::string> write_moment(const ShotCase& shot) {
  const std::vector<MomentAtTime>& rows = shot.swing.moment;
  if (rows.size() == 1) return format_quantity(rows[0].moment, kMoment);
  std::string text;
  for (const MomentAtTime& row : rows) {
    text += (text.empty() ? "[" : ", [") + format_quantity(row.time, kTime) + ", " +
            format_quantity(row.moment, kMoment) + ']';
  }
  return '[' + text + ']';
}

CaseKey not_physical(CaseKey key) {
  key.physical = false;
  return key;
}

Keys top_keys() {
  return {
      fixed_key("kind", "shot", "what the file describes"),
      fixed_key("format", "1", "the version of this file format"),
      name_key(),
      fixed_key("dimensions", "2", "a slice one mean grain diameter thick"),
      whole_number_key("seed", BUNKER_FIELD(seed), std::numeric_limits<std::uint64_t>::max(),
                       "chooses the bed"),
  };
}

Keys shape_keys() {
  return {
      shape_key("wedge.loft", BUNKER_FIELD(wedge.shape.loft), kAngle, {0, 85 * kDegree},
                "of the face from vertical, with the shaft vertical"),
      shape_key("wedge.bounce", BUNKER_FIELD(wedge.shape.bounce), kAngle,
                {-20 * kDegree, 45 * kDegree},
                "of the sole's chord below horizontal, from leading to trailing edge"),
      shape_key("wedge.face_length", BUNKER_FIELD(wedge.shape.face_length), kLength, {5e-3, 0.2},
                "from the leading edge to the topline"),
      shape_key("wedge.topline", BUNKER_FIELD(wedge.shape.topline), kLength, {0.1e-3, 50e-3},
                "the thickness at the top, square to the face"),
      shape_key("wedge.leading_edge_radius", BUNKER_FIELD(wedge.shape.leading_edge_radius), kLength,
                {0, 20e-3}, "rounds the corner between face and sole"),
      shape_key("wedge.sole.width", BUNKER_FIELD(wedge.shape.sole.width), kLength, {1e-3, 0.1},
                "along the chord"),
      shape_key("wedge.sole.camber", BUNKER_FIELD(wedge.shape.sole.camber), kLength, {0, 20e-3},
                "the bulge beyond the chord"),
      shape_key("wedge.sole.hollow_depth", BUNKER_FIELD(wedge.shape.sole.hollow_depth), kLength,
                {0, 20e-3}, "of a parabolic hollow"),
      shape_key("wedge.sole.hollow_from", BUNKER_FIELD(wedge.shape.sole.hollow_from), kNumber,
                kFraction, "where it starts: a fraction of the width, from the leading edge"),
      shape_key("wedge.sole.hollow_to", BUNKER_FIELD(wedge.shape.sole.hollow_to), kNumber,
                kFraction, "where it ends"),
      shape_key("wedge.sole.channel_depth", BUNKER_FIELD(wedge.shape.sole.channel_depth), kLength,
                {0, 20e-3}, "of a flat-bottomed channel"),
      shape_key("wedge.sole.channel_from", BUNKER_FIELD(wedge.shape.sole.channel_from), kNumber,
                kFraction, "where it starts: a fraction of the width, from the leading edge"),
      shape_key("wedge.sole.channel_to", BUNKER_FIELD(wedge.shape.sole.channel_to), kNumber,
                kFraction, "where it ends"),
      shape_key("wedge.sole.front_width", BUNKER_FIELD(wedge.shape.sole.front_width), kLength,
                {0, 0.1}, "of a facet behind the leading edge, which makes a dual bounce"),
      shape_key("wedge.sole.front_bounce", BUNKER_FIELD(wedge.shape.sole.front_bounce), kAngle,
                {0, 60 * kDegree}, "of that facet, below horizontal"),
      shape_key("wedge.sole.relief_width", BUNKER_FIELD(wedge.shape.sole.relief_width), kLength,
                {0, 0.1}, "of a facet that rises to the trailing edge"),
      shape_key("wedge.sole.relief_angle", BUNKER_FIELD(wedge.shape.sole.relief_angle), kAngle,
                {0, 45 * kDegree}, "between that facet and the chord"),
  };
}

Keys head_keys() {
  return {
      quantity_key("wedge.blade_length", BUNKER_FIELD(wedge.blade_length), kLength, {10e-3, 1},
                   "heel to toe; scales the head into the slice, and forces back out of it"),
      quantity_key("wedge.mass", BUNKER_FIELD(wedge.mass), kMass, {1e-3, 100}, "of the head"),
      quantity_key("wedge.friction", BUNKER_FIELD(wedge.friction), kNumber, kFriction,
                   "against sand"),
  };
}

Keys swing_keys() {
  return {
      quantity_key("swing.radius", BUNKER_FIELD(swing.radius), kLength, {0.1, 100},
                   "from the pivot to the leading edge"),
      quantity_key("swing.inertia", BUNKER_FIELD(swing.inertia), kInertia, {1e-3, 1e12},
                   "of the whole club about the pivot"),
      quantity_key("swing.speed", BUNKER_FIELD(swing.speed), kSpeed, {0.1, 100},
                   "of the leading edge, as the head first meets the sand"),
      quantity_key("swing.attack_angle", BUNKER_FIELD(swing.attack_angle), kAngle,
                   {-45 * kDegree, 30 * kDegree},
                   "of the leading edge's path under the ball's centre; negative is downward"),
      arc_key("swing.depth", BUNKER_FIELD(swing.depth), {-0.1, 0.5},
              "of that path below the ball's lowest point"),
      arc_key("swing.entry_distance", BUNKER_FIELD(swing.entry_distance), {-0.5, 2},
              "instead: where that path meets the surface, behind the ball's centre"),
      arc_key("swing.divot_depth", BUNKER_FIELD(swing.divot_depth), {-0.1, 0.5},
              "instead: that path's lowest point, below the surface"),
      quantity_or_word_key(
          "swing.shaft_lean", BUNKER_FIELD(swing.shaft_lean), "auto", kAngle,
          {-45 * kDegree, 45 * kDegree},
          "forward of vertical, under the ball's centre; auto points at the pivot"),
      quantity_or_word_key("swing.hands.stiffness", BUNKER_FIELD(swing.hands.stiffness), "rigid",
                           kStiffness, {1, 1e12},
                           "a spring that lets the sand push the head up along the radius"),
      quantity_or_word_key("swing.hands.damping", BUNKER_FIELD(swing.hands.damping), "auto",
                           kDamping, {0, 1e7},
                           "beside that spring; auto is half of critical for the head's mass"),
      {.name = "swing.moment",
       .help = "that the player applies about the pivot",
       .allowed = describe(kMomentRange, kMoment) + ", or a table",
       .dimension = kMoment,
       .read = read_moment,
       .write = write_moment},
  };
}

Keys sand_keys() {
  return {
      quantity_key("sand.diameter", BUNKER_FIELD(sand.diameter), kLength, {1e-6, 20e-3},
                   "the mean; half the size costs eight times the work"),
      quantity_key("sand.spread", BUNKER_FIELD(sand.spread), kNumber, {0, 0.8},
                   "diameters are uniform within this fraction of the mean"),
      quantity_key("sand.density", BUNKER_FIELD(sand.density), kDensity, {100, 25'000},
                   "of a grain, not of the bed"),
      quantity_key("sand.depth", BUNKER_FIELD(sand.depth), kLength, {1e-3, 2}, "of the bed"),
      fixed_key("sand.contact.model", "voigt",
                "a spring and a dashpot, along the normal and in shear, with a slider"),
      quantity_or_word_key("sand.contact.stiffness", BUNKER_FIELD(sand.contact.stiffness), "auto",
                           kStiffness, {1, 1e10},
                           "along the normal; auto is 1e5 N/m x diameter / 0.6 mm"),
      quantity_key("sand.contact.shear_ratio", BUNKER_FIELD(sand.contact.shear_ratio), kNumber,
                   {0, 2}, "shear stiffness over normal stiffness"),
      quantity_key("sand.contact.restitution", BUNKER_FIELD(sand.contact.restitution), kNumber,
                   kRestitution, "the rebound ratio that a contact really gives"),
      quantity_key("sand.contact.friction", BUNKER_FIELD(sand.contact.friction), kNumber, kFriction,
                   "between grains"),
      quantity_or_word_key("box.length", BUNKER_FIELD(box.length), "auto", kLength, {10e-3, 10},
                           "auto holds the whole divot, and places the ball"),
      quantity_key("box.height", BUNKER_FIELD(box.height), kLength, {1e-3, 5},
                   "of the walls, which act on grains only"),
  };
}

Keys ball_keys() {
  return {
      quantity_key("ball.diameter", BUNKER_FIELD(ball.diameter), kLength, {5e-3, 0.2},
                   "in 2D the ball is a disk"),
      quantity_key("ball.mass", BUNKER_FIELD(ball.mass), kMass, {0.1e-3, 10},
                   "of the real ball; the disk takes its density"),
      only_where([](const ShotCase& shot) { return shot.box.length.has_value(); },
                 quantity_key("ball.position", BUNKER_FIELD(ball.position), kLength, {0, 10},
                              "of its centre, from the back wall; unused if box.length is auto")),
      quantity_key("ball.sink", BUNKER_FIELD(ball.sink), kLength, {0, 0.2},
                   "of its lowest point below the surface"),
      quantity_key("ball.friction", BUNKER_FIELD(ball.friction), kNumber, kFriction,
                   "against sand"),
      quantity_key("ball.on_club.contact_time", BUNKER_FIELD(ball.on_club.contact_time), kTime,
                   {10e-6, 10e-3}, "of a direct hit by the club"),
      quantity_key("ball.on_club.restitution", BUNKER_FIELD(ball.on_club.restitution), kNumber,
                   kRestitution, "in such a hit"),
      quantity_key("ball.on_club.friction", BUNKER_FIELD(ball.on_club.friction), kNumber, kFriction,
                   "in such a hit"),
  };
}

Keys solver_keys() {
  return {
      quantity_or_word_key("solver.duration", BUNKER_FIELD(solver.duration), "auto", kTime,
                           {1e-6, 10},
                           "auto runs until the ball is released and the head has surfaced, passed "
                           "the front wall or stalled"),
      quantity_or_word_key("solver.time_step", BUNKER_FIELD(solver.time_step), "auto", kTime,
                           {1e-12, 1},
                           "auto is 0.25 sqrt(lightest mass / stiffness), and less for strong "
                           "damping or fast bodies"),
      not_physical(whole_number_key(
          "output.frames", BUNKER_FIELD(output.frames), kMaxFrames,
          "snapshots of the grains, evenly spaced over the duration that `check` prints")),
  };
}

}  // namespace

const std::vector<CaseKey>& case_keys() {
  static const Keys keys = [] {
    Keys all;
    for (const auto group : {top_keys, shape_keys, outline_keys, head_keys, swing_keys, sand_keys,
                             ball_keys, solver_keys}) {
      std::ranges::move(group(), std::back_inserter(all));
    }
    return all;
  }();
  return keys;
}

const CaseKey* find_case_key(std::string_view name) {
  const auto found = std::ranges::find(case_keys(), lower_case(name), &CaseKey::name);
  return found == case_keys().end() ? nullptr : &*found;
}

bool is_case_section(std::string_view name) {
  const std::string prefix = lower_case(name) + '.';
  return std::ranges::any_of(case_keys(),
                             [&](const CaseKey& key) { return key.name.starts_with(prefix); });
}

}  // namespace bunker
