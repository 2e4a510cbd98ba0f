#include "solver/io/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "solver/io/spelling.hpp"
#include "solver/io/unknown_key.hpp"
#include "solver/io/yaml_values.hpp"

namespace bunker {
namespace {

constexpr std::string_view kKeyAndValue =
    "write \"key: value\" on each line, with a space after the colon";

bool exclude_each_other(const std::string& one_key, const std::string& other_key) {
  const std::string one = find_case_key(one_key)->alternative + '/';
  if (one == "/") return false;
  const std::string other = find_case_key(other_key)->alternative + '/';
  return other.starts_with(one.substr(0, one.find('/') + 1)) && !one.starts_with(other) &&
         !other.starts_with(one);
}

void require_map(const YamlNode& node) {
  if (node.is_map() || node.is_empty()) return;
  throw value_error(node, "this must hold keys and their values", kKeyAndValue);
}

[[noreturn]] void refuse_alternatives(const YamlNode& first, const YamlNode& second) {
  throw InputError(second.key_origin,
                   fmt::format("{} and {} ({}) are alternatives", second.key, first.key,
                               position(first.key_origin)),
                   "keep one of the two");
}

/// `chain` holds the files that have led to this one.
Settings with_bases(const YamlNode& root, std::vector<std::filesystem::path>& chain) {
  if (const std::string kind = case_kind(root); kind != "shot") {
    throw value_error(*root.find("kind"), "this is a " + kind + ", where a shot is needed",
                      "run it with \"bunker " + kind + "\", or give a shot's file");
  }
  const YamlNode* extends = root.find("extends");
  if (extends == nullptr) return Settings(root);

  Settings settings;
  if (extends->is_map()) {
    settings = with_bases(*extends, chain);
  } else {
    const std::filesystem::path file = read_path(*extends);
    const auto is_same = [&](const std::filesystem::path& earlier) {
      std::error_code unreadable;
      return std::filesystem::equivalent(earlier, file, unreadable);
    };
    if (std::ranges::any_of(chain, is_same)) {
      throw value_error(*extends, file.string() + " extends itself, in a cycle",
                        "remove one \"extends\" of the cycle");
    }
    if (chain.size() > kMaxExtendsDepth) {
      throw value_error(*extends, fmt::format("more than {} bases in a row", kMaxExtendsDepth),
                        "merge some: \"bunker check\" prints a case whole");
    }
    chain.push_back(file);
    settings = with_bases(load_yaml(file, extends->origin), chain);
  }
  YamlNode own = root;
  own.children.erase(own.children.begin() + (extends - root.children.data()));
  settings.apply(Settings(own));
  return settings;
}

Settings assignment_settings(const std::string& assignment) {
  const std::size_t equals = std::min(assignment.find('='), assignment.size());
  const std::string name(trimmed(std::string_view(assignment).substr(0, equals)));
  const auto source = std::make_shared<const Source>(Source{
      .name = fmt::format("--set \"{}\"", excerpt(assignment)),
      .text = std::string(trimmed(assignment.substr(std::min(equals + 1, assignment.size())))),
      .is_argument = true});
  if (equals == assignment.size() || name.empty()) {
    throw InputError({source}, "this is not KEY=VALUE", "write, say, --set \"swing.depth=27 mm\"");
  }
  const CaseKey* key = find_case_key(name);
  const bool literal = key != nullptr && key->free_text;
  YamlNode value = literal ? yaml_scalar(source->text, {source}) : parse_yaml(source);
  value.key_origin = {source};
  return {name, value};
}

}  // namespace

Settings::Settings(const YamlNode& map) {
  require_map(map);
  for (const YamlNode& child : map.children) add(lower_case(child.key), child);
}

Settings::Settings(std::string_view name, const YamlNode& value) { add(lower_case(name), value); }

void Settings::add(const std::string& name, const YamlNode& value) {
  YamlNode named = value;
  named.key = name;
  if (!named.key_origin.source) named.key_origin = value.origin;
  if (find_case_key(name) == nullptr) {
    if (!is_case_section(name)) throw unknown_key_error(name, named.key_origin);
    if (!value.is_map() && !value.is_empty()) {
      throw value_error(named, "this holds the keys " + keys_under(name + '.'), kKeyAndValue);
    }
    for (const YamlNode& child : value.children) add(name + '.' + lower_case(child.key), child);
    return;
  }
  for (const auto& [other_name, other] : values_) {
    if (other_name == name) {
      throw InputError(named.key_origin,
                       fmt::format("{} is repeated: it is on line {} and on line {}", name,
                                   other->key_origin.line, named.key_origin.line),
                       "remove one of the two");
    }
    if (exclude_each_other(name, other_name)) refuse_alternatives(*other, named);
  }
  values_[name] = std::make_shared<const YamlNode>(std::move(named));
}

void Settings::apply(const Settings& layer) {
  for (const auto& [name, value] : layer.values_) {
    std::erase_if(
        values_, [&key = name](const auto& other) { return exclude_each_other(key, other.first); });
    values_[name] = value;
  }
  if (layer.file_.source) file_ = layer.file_;
}

const YamlNode* Settings::find(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? nullptr : found->second.get();
}

std::string case_kind(const YamlNode& root) {
  if (root.is_empty()) {
    throw InputError(root.origin, "the case is empty",
                     "\"kind: shot\" alone is a case, and \"bunker example\" lists others");
  }
  require_map(root);
  const YamlNode* kind = root.find("kind");
  if (kind == nullptr || is_word(*kind, "shot")) return "shot";
  if (is_word(*kind, "study")) return "study";
  const bool planned =
      is_word(*kind, "scene") || is_word(*kind, "flight") || is_word(*kind, "calibration");
  throw value_error(*kind,
                    fmt::format("\"{}\" is {}", excerpt(kind->text),
                                planned ? "not supported by this version" : "not a kind of case"),
                    "write shot or study");
}

Settings case_settings(const YamlNode& root) {
  std::vector<std::filesystem::path> chain;
  if (root.origin.source) chain.emplace_back(root.origin.source->name);
  Settings settings = with_bases(root, chain);
  settings.file_ = {root.origin.source};
  return settings;
}

Settings load_settings(const std::filesystem::path& file, const Origin& named_at) {
  return case_settings(load_yaml(file, named_at));
}

Settings command_line_settings(std::span<const std::string> assignments) {
  Settings settings;
  for (const std::string& assignment : assignments) {
    const Settings next = assignment_settings(assignment);
    for (const auto& [name, value] : next.values()) {
      for (const auto& [earlier_name, earlier] : settings.values()) {
        if (exclude_each_other(name, earlier_name)) refuse_alternatives(*earlier, *value);
      }
    }
    settings.apply(next);
  }
  return settings;
}

}  // namespace bunker
