#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "solver/cli/commands.hpp"
#include "solver/cli/console.hpp"
#include "solver/cli/shot_summary.hpp"
#include "solver/io/result_file.hpp"
#include "solver/io/result_json.hpp"
#include "solver/io/spelling.hpp"

namespace bunker {

int show_command(const Options& options) {
  const StoredResult stored = read_result(options.file);
  for (const std::string& warning : stored.summary.warnings) print_warning(warning);
  if (options.json) {
    print_result(json_text(summary_json(stored.summary)));
  } else {
    const std::string made = fmt::format("{} frames; by bunker {} ({})", stored.frames,
                                         stored.program_version, stored.commit);
    print_result(shot_summary(stored.name, stored.summary) + summary_line("File", printable(made)));
  }
  return kExitDone;
}

}  // namespace bunker
