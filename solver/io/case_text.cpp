#include "solver/io/case_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "solver/io/case_keys.hpp"

namespace bunker {
namespace {

/// Remarks start in this column.
constexpr int kRemarkColumn = 30;

std::optional<std::string> written(const CaseKey& key, const ShotCase& shot) {
  return key.write ? key.write(shot) : std::nullopt;
}

std::string indent(std::string_view name_so_far) {
  std::string spaces(2 * std::ranges::count(name_so_far, '.'), ' ');
  return spaces;
}

std::map<std::string, std::string> physical_values(const ShotCase& shot) {
  std::map<std::string, std::string> values;
  for (const CaseKey& key : case_keys()) {
    if (!key.physical) continue;
    if (const auto value = written(key, shot)) values[key.name] = *value;
  }
  return values;
}

}  // namespace

std::string resolved_yaml(const ShotCase& shot, const std::map<std::string, std::string>& remarks) {
  std::string text;
  std::string_view previous;
  for (const CaseKey& key : case_keys()) {
    const auto value = written(key, shot);
    if (!value) continue;
    const std::string_view name = key.name;
    std::size_t word = 0;
    for (auto dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.', word)) {
      if (!previous.starts_with(name.substr(0, dot + 1))) {
        text += fmt::format("{}{}:\n", indent(name.substr(0, dot)), name.substr(word, dot - word));
      }
      word = dot + 1;
    }
    const std::string line = fmt::format("{}{}: {}", indent(name), name.substr(word), *value);
    const auto remark = remarks.find(key.name);
    text += remark == remarks.end()
                ? line + '\n'
                : fmt::format("{:{}} # {}\n", line, kRemarkColumn - 1, remark->second);
    previous = name;
  }
  return text;
}

std::string physical_text(const ShotCase& shot) {
  static const std::map<std::string, std::string> defaults = physical_values(ShotCase{});
  std::string text;
  for (const auto& [name, value] : physical_values(shot)) {
    const auto fallback = defaults.find(name);
    if (fallback == defaults.end() || fallback->second != value) {
      text += fmt::format("{}: {}\n", name, value);
    }
  }
  return text;
}

std::string reference_tables() {
  std::string text;
  std::string section = "?";
  for (const CaseKey& key : case_keys()) {
    const std::size_t dot = key.name.find('.');
    const std::string own_section = dot == std::string::npos ? "" : key.name.substr(0, dot);
    if (own_section != section) {
      section = own_section;
      text += section.empty() ? "## Keys\n" : fmt::format("\n### {}\n", section);
      text += "\n| key | default | values | meaning |\n| --- | --- | --- | --- |\n";
    }
    const auto fallback = written(key, ShotCase{});
    text += fmt::format("| `{}` | {} | {} | {} |\n", key.name,
                        fallback ? '`' + *fallback + '`' : "none", key.allowed, key.help);
  }
  text += "\n## Units\n\n| quantity | units |\n| --- | --- |\n";
  for (int index = 0; index <= static_cast<int>(Dimension::kMoment); ++index) {
    const auto dimension = static_cast<Dimension>(index);
    std::string units = dimension == Dimension::kNumber ? "none" : "";
    for (const std::string_view name : unit_names(dimension)) {
      units += fmt::format("{}`{}`", units.empty() ? "" : ", ", name);
    }
    text += fmt::format("| {} | {} |\n", dimension_name(dimension), units);
  }
  return text;
}

}  // namespace bunker
