// A study's comparison as one HDF5 file. docs/studies.md gives the layout.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "solver/io/table.hpp"

namespace bunker {

inline constexpr int kSummaryFormatVersion = 1;

/// Replaces the file in one step. It adds the attributes that say what wrote it.
void write_summary_file(const std::filesystem::path& file, const std::string& study_yaml,
                        const std::vector<Attribute>& attributes, const std::vector<Table>& tables);

}  // namespace bunker
