#pragma once

#include "solver/scene/scene_parts.hpp"

namespace bunker {

/// Holds the spheres and the bed as they start, and all of each part that is not endless,
/// wherever it may move to.
Corners scene_bounds(const SceneCase& scene, const std::vector<ScenePart>& parts);

Corners bed_bounds(const SceneCase& scene);

}  // namespace bunker
