#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "solver/cli/case_source.hpp"
#include "solver/cli/commands.hpp"
#include "solver/cli/console.hpp"
#include "solver/cli/progress_bar.hpp"
#include "solver/cli/shot_summary.hpp"
#include "solver/cli/signals.hpp"
#include "solver/io/case_text.hpp"
#include "solver/io/result_json.hpp"
#include "solver/io/shot_reader.hpp"
#include "solver/shot/run_shots.hpp"

namespace bunker {
namespace {

void refuse_to_overwrite_case(const Options& options) {
  std::error_code absent;
  if (!std::filesystem::equivalent(options.file, options.output, absent)) return;
  throw InputError(origin_of(options.output), "this is the case itself",
                   "give the result a name of its own, such as shot.h5");
}

void announce(const ShotPlan& plan, const Options& options) {
  for (const std::string& warning : plan.warnings) print_warning(warning);
  if (options.quiet) return;
  print_note(fmt::format("About {} grains and {} steps.{}", with_commas(plan.grains),
                         with_commas(plan.steps),
                         options.output.empty() ? " Nothing is stored without -o RESULT.h5." : ""));
}

ShotResult simulate(const ShotPlan& plan, const Backend& backend, ResultWriter* writer,
                    bool quiet) {
  ProgressBar bar(quiet);
  ShotJob job{.plan = plan};
  job.on_progress = [&](const Progress& progress) {
    bar.update(progress.fraction, fmt::format("at {:.1f} ms", progress.time * 1e3));
    return stop_signal() == 0;
  };
  if (writer != nullptr) job.on_frame = [=](const Frame& frame) { writer->add_frame(frame); };
  return run_shot(std::move(job), backend);
}

/// How a run compares with the stored result whose case it took.
struct Repeat {
  std::optional<bool> hash_matches;  ///< empty where the case was changed
  std::string verdict;
};

Repeat compare_with_stored(const StoredResult& stored, const ShotCase& stored_case,
                           const ShotCase& shot, const ShotResult& result) {
  if (physical_text(stored_case) != physical_text(shot)) {
    return {std::nullopt, "the case was changed, so the hashes are not compared"};
  }
  if (stored.summary.state_hash == result.state_hash) {
    return {true, "the hash matches the stored one"};
  }
  std::string verdict = "the hash differs from the stored " + stored.summary.state_hash;
  if (stored.physics_version != kPhysicsVersion) {
    verdict += fmt::format(", which is of physics version {}; this is version {}",
                           stored.physics_version, kPhysicsVersion);
  }
  return {false, verdict};
}

int report_unfinished(const ShotResult& result, const Options& options) {
  const bool failed = result.status == RunStatus::kFailed;
  print_note(failed ? fmt::format("{}: the simulation went wrong: {}", options.file, result.failure)
                    : "Interrupted.");
  if (!options.output.empty()) print_note("Nothing was written to " + options.output + '.');
  if (options.json) print_result(json_text(summary_json(result)));
  return failed ? kExitSimulationFailed : kExitSignalBase + stop_signal();
}

void report(const ShotCase& shot, const ShotResult& result, const std::optional<Repeat>& repeat,
            const Options& options) {
  if (!options.json) {
    print_result(shot_summary(shot.name, result) +
                 (repeat ? summary_line("  repeated", repeat->verdict) : ""));
    return;
  }
  nlohmann::ordered_json json = summary_json(result);
  if (repeat && repeat->hash_matches) json["hash_matches"] = *repeat->hash_matches;
  if (repeat && !options.quiet) print_note("Repeated: " + repeat->verdict + '.');
  print_result(json_text(json));
}

}  // namespace

int run_command(const Options& options) {
  const CaseSource source = load_case_source(options.file);
  const Settings settings = shot_settings(source, options);
  const ShotPlan plan = plan_case(settings);
  const Backend backend = resolve_backend(options.backend);
  require_memory(plan, backend, settings);

  catch_stop_signals();
  std::unique_ptr<ResultWriter> writer;
  if (!options.output.empty()) {
    if (!source.stored) refuse_to_overwrite_case(options);
    writer = std::make_unique<ResultWriter>(options.output, plan, options.overwrite());
  }
  announce(plan, options);

  ShotResult result;
  try {
    result = simulate(plan, backend, writer.get(), options.quiet);
  } catch (const InvalidCase& problem) {
    throw traced(problem, settings);
  }
  for (const std::string& warning : result.warnings) {
    if (std::ranges::count(plan.warnings, warning) == 0) print_warning(warning);
  }
  if (result.status != RunStatus::kComplete) return report_unfinished(result, options);

  if (writer) {
    writer->finish(result);
    if (!options.quiet) print_note("Wrote " + options.output + '.');
  }
  std::optional<Repeat> repeat;
  if (source.stored) {
    repeat = compare_with_stored(*source.stored, shot_case(case_settings(source.root)), plan.shot,
                                 result);
  }
  report(plan.shot, result, repeat, options);
  return kExitDone;
}

}  // namespace bunker
