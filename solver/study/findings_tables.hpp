// Findings as tables. docs/studies.md gives their columns.
#pragma once

#include <string>

#include "solver/study/findings.hpp"

namespace bunker {

void write_summary(const Findings& findings, const StudyFolder& folder);

/// A line for each design, condition and quantity, with their names in place of numbers.
std::string findings_csv(const Findings& findings);

}  // namespace bunker
