// A case as layers of settings: its bases, the file itself, then a study's design or the command
// line. A later layer wins, and every value remembers where it was written.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "solver/io/case_keys.hpp"
#include "solver/io/yaml_tree.hpp"

namespace bunker {

inline constexpr int kMaxExtendsDepth = 32;

/// Case keys and their values, still as text. Cheap to copy.
class Settings {
 public:
  using Values = std::map<std::string, std::shared_ptr<const YamlNode>, std::less<>>;

  Settings() = default;

  /// One layer from a map of keys, nested or dotted. Throws InputError for a key that is unknown
  /// or repeated, and for two alternatives. The values are checked later, by shot_case().
  explicit Settings(const YamlNode& map);

  /// One layer that sets one key, or one section from a map.
  Settings(std::string_view name, const YamlNode& value);

  /// Lays `layer` on top. Its keys clear the alternatives to them that were here.
  void apply(const Settings& layer);

  /// Null where the key keeps its default. The node's key is the full name.
  const YamlNode* find(std::string_view name) const;

  const Values& values() const { return values_; }

  /// The case file, which takes the blame for a default that does not fit.
  const Origin& file() const { return file_; }

 private:
  friend Settings case_settings(const YamlNode& root);

  void add(const std::string& name, const YamlNode& value);

  Values values_;
  Origin file_;
};

/// The `kind` of a loaded file: "shot", which is the default, or "study". Throws InputError for
/// any other, and for a file that is no map of keys.
std::string case_kind(const YamlNode& root);

/// A shot's file, on top of those that it `extends`.
Settings case_settings(const YamlNode& root);
Settings load_settings(const std::filesystem::path& file, const Origin& named_at = {});

/// The layer that `--set KEY=VALUE` options make. Of two for one key, the later wins.
Settings command_line_settings(std::span<const std::string> assignments);

}  // namespace bunker
