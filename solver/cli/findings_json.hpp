#pragma once

#include <string>

#include "solver/study/findings.hpp"

namespace bunker {

/// What `compare --json` prints.
std::string findings_json(const Findings& findings);

}  // namespace bunker
