// Picks the part's outline from everything that a drawing holds.
#pragma once

#include <string>
#include <vector>

#include "solver/geometry/drawing/chains.hpp"
#include "solver/geometry/drawing/drawing.hpp"
#include "solver/geometry/drawing/sketch.hpp"

namespace bunker::drawing {

/// Passes over frames, holes and specks. Throws a Fault where the outline is open, crosses itself,
/// or has a rival. `unit` is the one in which messages give coordinates.
Chain choose_profile(Chains chains, const DrawingChoice& choice, const Unit& unit,
                     std::vector<std::string>& warnings);

}  // namespace bunker::drawing
