// Where the head goes if nothing lifts it: the geometry of the arc, the sand and the ball.
#pragma once

#include <optional>
#include <vector>

#include "solver/shot/shot_plan.hpp"

namespace bunker {

/// Places the arc for a ball whose centre is at x = 0. Throws InvalidCase.
Arc place_arc(const ShotCase& shot, const WedgeOutline& outline);

/// The key of the case that sets the arc's depth.
const char* depth_key(const SwingCase& swing);

inline double ball_height(const ShotCase& shot) {
  return shot.sand.depth - shot.ball.sink + shot.ball.diameter / 2;
}

/// The outline's points with the leading edge at `angle` on the arc.
std::vector<Point> head_at(const Arc& arc, const WedgeOutline& outline, double angle);

/// The passage below the surface of some points of the head.
struct Divot {
  double entry_angle = 0;  ///< of the arc, as the first point goes under
  double exit_angle = 0;   ///< as the last comes out
  double entry_x = 0;
  double exit_x = 0;
  double depth = 0;
};

/// Empty if all of `points`, in the head's frame, stay above the surface.
std::optional<Divot> divot_of(const Arc& arc, const std::vector<Point>& points, double surface);

}  // namespace bunker
