#pragma once

#include <memory>

#include "kernels/engine/engine.hpp"

namespace bunker {

/// The engine's contract, word for word, with no lists: every grain against every other grain and
/// every boundary, each step. It has one slot.
template <int D>
std::unique_ptr<Engine<D>> make_all_pairs_engine();

}  // namespace bunker
