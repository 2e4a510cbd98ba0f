#pragma once

#include "solver/shot/shot_plan.hpp"
#include "solver/shot/shot_result.hpp"

namespace bunker {

/// Adds to a finished result each reason to doubt it, with its remedy.
void add_warnings(const ShotPlan& plan, ShotResult& result);

}  // namespace bunker
