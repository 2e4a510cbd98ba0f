#include "solver/cli/case_source.hpp"

#include "solver/io/hdf5_file.hpp"

namespace bunker {

CaseSource load_case_source(const std::string& file) {
  if (!Hdf5Group::is_hdf5(file)) return {load_yaml(file)};
  StoredResult stored = read_result(file);
  const Source text{.name = file + "/case", .text = stored.case_yaml};
  return {parse_yaml(std::make_shared<const Source>(text)), std::move(stored)};
}

Settings shot_settings(const CaseSource& source, const Options& options) {
  Settings settings = case_settings(source.root);
  settings.apply(options.overrides());
  return settings;
}

}  // namespace bunker
