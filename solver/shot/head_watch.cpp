#include "solver/shot/head_watch.hpp"

#include <algorithm>
#include <limits>

#include "solver/geometry/polygon.hpp"

namespace bunker {
namespace {

/// Below this share of its first speed the head has stalled.
constexpr double kStallShare = 0.05;

}  // namespace

HeadWatch::HeadWatch(const ShotPlan& plan)
    : surface_(plan.shot.sand.depth),
      front_wall_(plan.box.length),
      ball_position_(plan.box.ball_position),
      stall_speed_(kStallShare * plan.shot.swing.speed) {
  for (const std::size_t corner : convex_hull(plan.outline.points)) {
    hull_.push_back(plan.outline.points[corner]);
  }
  // The head turns with the arc, so its lean under the ball is known beforehand.
  summary_.dynamic_loft = plan.outline.loft - plan.shaft_lean;
  summary_.effective_bounce = plan.outline.bounce - plan.shaft_lean;
}

void HeadWatch::observe(const MotionSample& sample) {
  if (end_time_) return;
  const Point edge = sample.placement.edge;
  const Point before = edge_before_.value_or(edge);
  edge_before_ = edge;
  if (!summary_.entry_distance && edge.y() < surface_) {
    const double drop = before.y() - edge.y();
    const double overshoot = drop > 0 ? (surface_ - edge.y()) / drop : 0;
    summary_.entry_distance = ball_position_ - edge.x() + overshoot * (edge.x() - before.x());
  }

  const Point turn = direction(sample.placement.turn);
  double lowest = std::numeric_limits<double>::max();
  double rearmost = lowest;
  for (const Point& corner : hull_) {
    const Point placed = edge + turned(corner, turn);
    lowest = std::min(lowest, placed.y());
    rearmost = std::min(rearmost, placed.x());
  }
  summary_.deepest = std::max(summary_.deepest, surface_ - lowest);
  summary_.exit_speed = sample.head_speed;

  if (lowest > surface_ && sample.head_angle > 0 && edge.x() > ball_position_) {
    summary_.end = HeadEnd::kSurfaced;
  } else if (rearmost > front_wall_) {
    summary_.end = HeadEnd::kFrontWall;
  } else if (sample.head_speed < stall_speed_) {
    summary_.end = HeadEnd::kStalled;
  }
  if (summary_.end != HeadEnd::kDuration) end_time_ = sample.time;
}

}  // namespace bunker
