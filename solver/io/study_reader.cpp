#include "solver/io/study_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "solver/io/spelling.hpp"
#include "solver/io/study_sections.hpp"
#include "solver/io/yaml_values.hpp"

namespace bunker {
namespace {

constexpr std::uint64_t kLargestSeed = 1'000'000'000;
constexpr std::size_t kNamesListed = 20;

std::string advice(std::string_view typed, const std::vector<std::string>& names) {
  if (const auto close = nearest(typed, names)) return fmt::format("did you mean \"{}\"?", *close);
  const std::span listed = std::span(names).first(std::min(names.size(), kNamesListed));
  return fmt::format("choose from: {}{}", fmt::join(listed, ", "),
                     listed.size() < names.size() ? ", ..." : "");
}

/// Null also for a key with nothing after it.
const YamlNode* given(const YamlNode& map, std::string_view key) {
  const YamlNode* node = map.find(key);
  return node != nullptr && !node->is_empty() ? node : nullptr;
}

void read_beds(const YamlNode& node, StudyCase& study) {
  if (node.is_list()) {
    throw value_error(node, "a list is not a number of beds",
                      "write \"beds: 8\", or \"beds: {from: 9, to: 16}\" for other seeds");
  }
  if (!node.is_map()) {
    study.beds = static_cast<int>(read_whole_number(node, 1, kMaxBeds));
    return;
  }
  constexpr std::string_view kExample = "{from: 9, to: 16}";
  require_keys(node, {"from", "to"});
  const std::uint64_t first = read_whole_number(required(node, "from", kExample), 1, kLargestSeed);
  const std::uint64_t last =
      read_whole_number(required(node, "to", kExample), first, first + kMaxBeds - 1);
  study.first_seed = first;
  study.beds = static_cast<int>(last - first + 1);
}

std::vector<std::string> read_quantities(const YamlNode& node,
                                         const std::vector<std::string>& known) {
  std::vector<std::string> names;
  for (const YamlNode& item : items_of(node)) {
    const std::string& name = known[index_of_name(item, known, "quantity")];
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
  if (names.empty()) throw value_error(node, "the list is empty", "leave it out to compare all");
  return names;
}

Objective read_objective(const YamlNode& node, const std::vector<std::string>& known) {
  constexpr std::string_view kExample = "{quantity: release.angle_deg, goal: max}";
  require_keys(node, {"quantity", "goal"});
  const YamlNode& quantity = required(node, "quantity", kExample);
  Objective objective{known[index_of_name(quantity, known, "quantity")]};
  const YamlNode& goal = required(node, "goal", kExample);
  if (goal.is_map()) {
    require_keys(goal, {"target"});
    objective.goal = Goal::kTarget;
    objective.target = read_quantity(required(goal, "target", "{target: 55}"), Dimension::kNumber);
    return objective;
  }
  for (const Goal word : {Goal::kMax, Goal::kMin, Goal::kLeastSpread}) {
    objective.goal = word;
    if (is_word(goal, name_of(word))) return objective;
  }
  throw value_error(goal, "this is no goal", "write max, min, least_spread or {target: 55}");
}

BoxSize read_box(const YamlNode& node) {
  constexpr std::string_view kExample = "{length: 400 mm, ball_position: 200 mm}";
  require_keys(node, {"length", "ball_position", "width"});
  const auto length = [&](std::string_view key) {
    return read_quantity(required(node, key, kExample), Dimension::kLength, {0, 10});
  };
  return {length("length"), length("ball_position"),
          given(node, "width") != nullptr ? length("width") : 0};
}

void apply_assignments(std::span<const std::string> assignments, StudyCase& study) {
  std::vector<std::string> of_base;
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos ||
        lower_case(trimmed(assignment.substr(0, equals))) != "beds") {
      of_base.push_back(assignment);
      continue;
    }
    YamlNode beds = parse_yaml(
        std::make_shared<const Source>(Source{.name = "--set \"" + excerpt(assignment) + '"',
                                              .text = assignment.substr(equals + 1),
                                              .is_argument = true}));
    beds.key = "beds";
    read_beds(beds, study);
  }
  const Settings overrides = command_line_settings(of_base);
  refuse_seed(overrides);
  for (const Varied& varied : study.vary) {
    Settings first = varied.choices.front().settings;
    if (!varied.bundles) combine(first, overrides);
  }
  study.base.apply(overrides);
}

void require_size(const StudyCase& study) {
  double shots = static_cast<double>(study.designs.size()) * study.beds;
  for (const Varied& varied : study.vary) shots *= static_cast<double>(varied.choices.size());
  if (shots > kMaxStudyShots) {
    throw InputError(
        study.origin,
        fmt::format("the study has {:.0f} shots, and the limit is {}", shots, kMaxStudyShots),
        "vary fewer keys or values, or use fewer beds");
  }
}

}  // namespace

StudyCase read_study(const YamlNode& root, const std::vector<std::string>& quantities,
                     std::span<const std::string> assignments) {
  StudyCase study{.origin = {root.origin.source}, .quantities = quantities};
  if (const std::string kind = case_kind(root); kind != "study") {
    const std::string run = kind == "calibration" ? "calibrate" : "run";
    throw InputError(study.origin, "this is a " + kind + ", not a study",
                     "run it with \"bunker " + run + '"' +
                         (kind == "shot" ? ", or name it as the base of a \"kind: study\"" : ""));
  }
  require_keys(root, {"kind", "format", "name", "base", "designs", "baseline", "vary", "beds",
                      "quantities", "objective", "auto_box", "slurm"});
  if (const YamlNode* format = given(root, "format")) read_whole_number(*format, 1, 1);
  if (const YamlNode* name = given(root, "name")) study.name = read_text(*name);
  if (const YamlNode* base = given(root, "base")) {
    study.base =
        base->is_map() ? case_settings(*base) : load_settings(read_path(*base), base->origin);
  }
  study.designs = {Choice{"base"}};
  if (const YamlNode* designs = given(root, "designs")) study.designs = read_designs(*designs);
  if (const YamlNode* baseline = given(root, "baseline")) {
    study.baseline = index_of_name(*baseline, names_of(study.designs), "design");
  }
  if (const YamlNode* vary = given(root, "vary")) study.vary = read_vary(*vary);
  if (const YamlNode* beds = given(root, "beds")) read_beds(*beds, study);
  if (const YamlNode* chosen = given(root, "quantities")) {
    study.quantities = read_quantities(*chosen, quantities);
  } else {
    study.quantities_unchosen = true;
  }
  if (const YamlNode* objective = given(root, "objective")) {
    study.objective = read_objective(*objective, quantities);
    if (std::ranges::count(study.quantities, study.objective->quantity) == 0) {
      study.quantities.push_back(study.objective->quantity);
    }
  }
  if (const YamlNode* box = given(root, "auto_box")) study.auto_box = read_box(*box);
  if (const YamlNode* slurm = given(root, "slurm")) study.slurm = read_slurm(*slurm);
  apply_assignments(assignments, study);
  require_size(study);
  return study;
}

int index_of_name(const YamlNode& name, const std::vector<std::string>& names,
                  std::string_view what) {
  const std::string text = read_text(name);
  auto found = std::ranges::find(names, text);
  const auto plain = [](const std::string& typed) { return lower_case(narrowed(typed)); };
  if (found == names.end() && std::ranges::count(names, plain(text), plain) == 1) {
    found = std::ranges::find(names, plain(text), plain);
  }
  if (found == names.end()) {
    throw InputError(name.origin, fmt::format("there is no {} \"{}\"", what, excerpt(text)),
                     advice(text, names));
  }
  return static_cast<int>(found - names.begin());
}

std::vector<std::string> names_of(const std::vector<Choice>& choices) {
  std::vector<std::string> names(choices.size());
  std::ranges::transform(choices, names.begin(), &Choice::name);
  return names;
}

void combine(Settings& settings, const Settings& layer) {
  const Settings before = settings;
  settings.apply(layer);
  for (const auto& [key, value] : before.values()) {
    const YamlNode* rival = layer.find(key);
    if (rival == nullptr && settings.find(key) != nullptr) continue;
    throw InputError(
        value->origin,
        fmt::format("{}: this would be overridden by {}", key,
                    position((rival != nullptr ? *rival : *layer.values().begin()->second).origin)),
        "set a key, or its alternatives, in one place: the designs, or one entry of \"vary\"");
  }
}

void require_keys(const YamlNode& map, const std::vector<std::string>& keys) {
  if (!map.is_map()) {
    throw value_error(map, "this must be a map of keys",
                      fmt::format("its keys are {}", fmt::join(keys, ", ")));
  }
  for (const YamlNode& child : map.children) {
    const std::string key = lower_case(child.key);
    if (std::ranges::find(keys, key) == keys.end()) {
      const bool of_a_shot = find_case_key(key) != nullptr || is_case_section(key);
      throw InputError(
          child.key_origin, fmt::format("unknown key \"{}\"", excerpt(child.key)),
          of_a_shot ? "the keys of a shot go under base, designs or vary" : advice(key, keys));
    }
    if (const YamlNode* first = map.find(key); first != &child) {
      throw InputError(child.key_origin,
                       fmt::format("\"{}\" is also set at {}", key, position(first->key_origin)),
                       "keep one of the two");
    }
  }
}

const YamlNode& required(const YamlNode& map, std::string_view key, std::string_view example) {
  if (const YamlNode* node = given(map, key)) return *node;
  throw value_error(map, fmt::format("\"{}\" is missing", key),
                    fmt::format("write, for example, {}", example));
}

std::vector<YamlNode> items_of(const YamlNode& node) {
  std::vector<YamlNode> items = node.is_list() ? node.children : std::vector{node};
  for (YamlNode& item : items) item.key = node.key;
  return items;
}

}  // namespace bunker
