// The forms that a case key's value takes. Each makes a row of the table of keys.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "solver/io/case_keys.hpp"
#include "solver/io/yaml_values.hpp"

namespace bunker {

/// Where in a ShotCase a key's value lives.
template <class T>
struct Field {
  T& (*of)(ShotCase&);
  const T& (*of_const)(const ShotCase&);
};

template <class T>
Field(T& (*)(ShotCase&), const T& (*)(const ShotCase&)) -> Field<T>;

#define BUNKER_FIELD(path)                                     \
  Field {                                                      \
    +[](ShotCase & shot) -> auto& {                            \
      return shot.path;                                        \
    }                                                          \
    , +[](const ShotCase& shot) -> auto& { return shot.path; } \
  }

CaseKey quantity_key(std::string name, Field<double> field, Dimension dimension, Range range,
                     std::string help);

/// A quantity, or `word` (such as "auto") for an empty field.
CaseKey quantity_or_word_key(std::string name, Field<std::optional<double>> field,
                             const std::string& word, Dimension dimension, Range range,
                             std::string help);

/// A quantity that is left out of the resolved case while its field is empty.
CaseKey optional_quantity_key(std::string name, Field<std::optional<double>> field,
                              Dimension dimension, Range range, std::string help);

/// A key for which this version knows one value only.
CaseKey fixed_key(std::string name, const std::string& value, std::string help);

/// `key`, left out of the resolved case unless `applies`.
CaseKey only_where(bool (*applies)(const ShotCase&), CaseKey key);

}  // namespace bunker
