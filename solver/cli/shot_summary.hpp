// A shot's result, for a designer to read.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "solver/shot/shot_result.hpp"

namespace bunker {

std::string shot_summary(const std::string& name, const ShotResult& result);

/// A line with its text in the summary's second column.
std::string summary_line(std::string_view label, std::string_view text);

/// "91,126".
std::string with_commas(std::int64_t count);

}  // namespace bunker
