// Each key of a shot, declared once. The reader, the resolved case and the reference page all
// come from this table.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/io/quantity.hpp"
#include "solver/io/yaml_tree.hpp"
#include "solver/shot/shot_case.hpp"

namespace bunker {

inline constexpr int kMaxFrames = 10'000;
inline constexpr std::size_t kMaxNameBytes = 200;

struct CaseKey {
  std::string name;  ///< dotted: "wedge.sole.width"
  std::string help;
  std::string allowed;                 ///< the values that it takes, in words
  std::optional<Dimension> dimension;  ///< where the value can be one quantity
  bool physical = true;                ///< whether it can change a shot's bits
  bool free_text = false;              ///< a name or a path, which --set does not read as YAML

  /// A path such as "arc/depth". Two keys exclude each other where their paths share the first
  /// word and neither path lies within the other.
  std::string alternative;

  /// Stores the value; throws InputError. The node's key is the full name. Keys are read in the
  /// table's order. Empty for a key that shot_case() deals with after the others.
  std::function<void(const YamlNode&, ShotCase&)> read;

  /// One line of YAML that reads back to the same bits, or nothing where the key has no part in
  /// this case. May be empty, for a key that never shows in a resolved case.
  std::function<std::optional<std::string>(const ShotCase&)> write;
};

/// In the order of a resolved case, with the keys of each section together.
const std::vector<CaseKey>& case_keys();

/// By dotted name in any letter case; null if there is none.
const CaseKey* find_case_key(std::string_view name);

/// Whether `name` holds keys, as "wedge.sole" does.
bool is_case_section(std::string_view name);

}  // namespace bunker
