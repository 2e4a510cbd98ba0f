#include "solver/shot/swing_path.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "solver/geometry/invalid_case.hpp"
#include "solver/geometry/polygon.hpp"
#include "solver/scene/wording.hpp"

namespace bunker {
namespace {

/// From the pivot to a point of the head, with the arc's angle at zero.
Point from_pivot(const Arc& arc, const Point& head_turn, const Point& point) {
  return turned(point, head_turn) + Point{0, -arc.radius};
}

double pivot_height(const ShotCase& shot) {
  const SwingCase& swing = shot.swing;
  const Point attack = direction(swing.attack_angle);
  if (swing.divot_depth) return shot.sand.depth - *swing.divot_depth + swing.radius;
  if (swing.entry_distance) {
    const double entry_sine = attack.y() - *swing.entry_distance / swing.radius;
    if (entry_sine >= 0 || entry_sine <= -1) {
      throw InvalidCase(
          "swing.entry_distance",
          "the arc is not on its way down " + in_mm(*swing.entry_distance) + " behind the ball",
          "change the entry distance or the attack angle");
    }
    return shot.sand.depth + swing.radius * std::sqrt(1 - entry_sine * entry_sine);
  }
  return shot.sand.depth - shot.ball.sink - swing.depth.value_or(0) + swing.radius * attack.x();
}

/// The first angle before `latest` at which the head reaches the ball.
std::optional<double> angle_at_ball(const ShotCase& shot, const Arc& arc,
                                    const WedgeOutline& outline, double latest) {
  const Point ball{0, ball_height(shot)};
  const double ball_radius = shot.ball.diameter / 2;
  double extent = 0;
  for (const Point& point : outline.points) extent = std::max(extent, length(point));
  const double close = shot.sand.diameter / 10;

  // Each advance is no longer than the gap, so the ball cannot be passed.
  for (double angle = -kPi / 2; angle < latest;) {
    const Point edge = arc.pivot + turned({0, -arc.radius}, direction(angle));
    double gap = length(ball - edge) - extent - ball_radius;
    if (gap < ball_radius) {
      const std::vector<Point> head = head_at(arc, outline, angle);
      gap = std::numeric_limits<double>::max();
      for (std::size_t k = 0; k < head.size(); ++k) {
        gap = std::min(gap, distance_to_segment(ball, head[k], head[(k + 1) % head.size()]));
      }
      gap -= ball_radius;
      if (gap < close) return angle;
    }
    angle += gap / (arc.radius + extent);
  }
  return std::nullopt;
}

}  // namespace

const char* depth_key(const SwingCase& swing) {
  if (swing.divot_depth) return "swing.divot_depth";
  return swing.entry_distance ? "swing.entry_distance" : "swing.depth";
}

std::vector<Point> head_at(const Arc& arc, const WedgeOutline& outline, double angle) {
  const Point head_turn = direction(arc.head_turn);
  const Point swung = direction(angle);
  std::vector<Point> placed = outline.points;
  for (Point& point : placed) point = arc.pivot + turned(from_pivot(arc, head_turn, point), swung);
  return placed;
}

std::optional<Divot> divot_of(const Arc& arc, const std::vector<Point>& points, double surface) {
  const Point head_turn = direction(arc.head_turn);
  const double height = arc.pivot.y() - surface;
  std::optional<Divot> all;
  for (const Point& point : points) {
    // Each point follows a circle of its own, `lead` ahead of the leading edge.
    const Point arm = from_pivot(arc, head_turn, point);
    const double radius = length(arm);
    if (radius <= height) continue;
    const double lead = portable::atan2(arm.x(), -arm.y());
    const double half_chord = std::sqrt(radius * radius - height * height);
    const double half_angle = portable::atan2(half_chord, height);
    const Divot own{-half_angle - lead, half_angle - lead, arc.pivot.x() - half_chord,
                    arc.pivot.x() + half_chord, radius - height};
    const Divot before = all.value_or(own);
    all = own.depth > before.depth ? own : before;
    all->entry_angle = std::min(before.entry_angle, own.entry_angle);
    all->exit_angle = std::max(before.exit_angle, own.exit_angle);
  }
  return all;
}

Arc place_arc(const ShotCase& shot, const WedgeOutline& outline) {
  const SwingCase& swing = shot.swing;
  Arc arc;
  arc.radius = swing.radius;
  arc.pivot = {-swing.radius * portable::sin(swing.attack_angle), pivot_height(shot)};
  arc.head_turn = swing.shaft_lean ? -*swing.shaft_lean - swing.attack_angle : 0;
  if (arc.pivot.y() - shot.sand.depth < swing.radius / 2) {
    throw InvalidCase(depth_key(swing), "the arc sinks more than half its radius into the sand",
                      "make the swing shallower or its radius longer");
  }

  const std::optional<Divot> divot = divot_of(arc, outline.points, shot.sand.depth);
  const std::optional<double> at_ball =
      angle_at_ball(shot, arc, outline, divot ? divot->entry_angle : kPi / 2);
  if (!divot && !at_ball) {
    throw InvalidCase(depth_key(swing), "the head passes over both the sand and the ball",
                      "make the swing deeper");
  }
  arc.start_angle = at_ball ? *at_ball : divot->entry_angle;
  return arc;
}

}  // namespace bunker
