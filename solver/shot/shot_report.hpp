// Reads a shot's frames and final figures from the simulation and its grains.
#pragma once

#include "solver/scene/simulation.hpp"
#include "solver/shot/shot_plan.hpp"
#include "solver/shot/shot_result.hpp"

namespace bunker {

Placement placement_of(const Simulation<2>& simulation);

Frame frame_of(const Simulation<2>& simulation, const State<2>& state);

EnergySample energy_of(const ShotPlan& plan, const Simulation<2>& simulation);

/// Fills in the hash, impulses, checks and warnings of a result that has its release and head.
/// The last step must have taken a census.
void complete_result(const ShotPlan& plan, const Simulation<2>& simulation, const State<2>& state,
                     ShotResult& result);

}  // namespace bunker
