#pragma once

#include "solver/io/yaml_tree.hpp"

namespace bunker {

/// The opening, in m, of a sieve written as "0.5 mm", "3/8 in", "No. 35", "#35" or "35 mesh", and
/// 0 for the pan. A bare number is a US sieve number if `numbered`. What follows in brackets,
/// as in "No. 35 (0.5 mm)", is passed over. Throws InputError.
double read_opening(YamlNode node, bool numbered);

}  // namespace bunker
