#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "solver/study/findings.hpp"

namespace bunker {

/// What `compare` prints for a person to read.
std::string findings_text(const Findings& findings);

/// "1 bed", "8 beds".
std::string counted(std::int64_t count, std::string_view noun);

/// "2 designs x 4 conditions x 8 beds".
std::string study_shape(const StudyPlan& plan);

}  // namespace bunker
