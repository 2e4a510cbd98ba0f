#include "solver/cli/case_source.hpp"

#include <algorithm>

#include "solver/cli/console.hpp"
#include "solver/io/hdf5_file.hpp"

namespace bunker {
namespace {

bool is_drawn(const Settings& settings) {
  return std::ranges::any_of(settings.values(), [](const auto& setting) {
    return setting.first.starts_with("wedge.outline.");
  });
}

}  // namespace

CaseSource load_case_source(const std::string& file) {
  if (!Hdf5Group::is_hdf5(file)) return {load_yaml(file)};
  StoredCase stored = read_stored_case(file);
  const Source text{.name = file + "/case", .text = stored.case_yaml};
  return {parse_yaml(std::make_shared<const Source>(text)), std::move(stored)};
}

Settings shot_settings(const CaseSource& source, const Options& options) {
  Settings settings = case_settings(source.root);
  const bool was_drawn = is_drawn(settings);
  settings.apply(options.overrides());
  if (was_drawn && !is_drawn(settings)) {
    print_warning("--set of a shape key puts the parametric wedge in place of the drawing");
  }
  return settings;
}

}  // namespace bunker
