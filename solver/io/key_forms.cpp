#include "solver/io/key_forms.hpp"

#include "solver/io/spelling.hpp"

namespace bunker {

CaseKey quantity_key(std::string name, Field<double> field, Dimension dimension, Range range,
                     std::string help) {
  return {.name = std::move(name),
          .help = std::move(help),
          .allowed = describe(range, dimension),
          .dimension = dimension,
          .read = [=](const YamlNode& node,
                      ShotCase& shot) { field.of(shot) = read_quantity(node, dimension, range); },
          .write =
              [=](const ShotCase& shot) {
                return std::optional(format_quantity(field.of_const(shot), dimension));
              }};
}

CaseKey optional_quantity_key(std::string name, Field<std::optional<double>> field,
                              Dimension dimension, Range range, std::string help) {
  return {.name = std::move(name),
          .help = std::move(help),
          .allowed = describe(range, dimension),
          .dimension = dimension,
          .read = [=](const YamlNode& node,
                      ShotCase& shot) { field.of(shot) = read_quantity(node, dimension, range); },
          .write = [=](const ShotCase& shot) -> std::optional<std::string> {
            const std::optional<double>& value = field.of_const(shot);
            if (!value) return std::nullopt;
            return format_quantity(*value, dimension);
          }};
}

CaseKey quantity_or_word_key(std::string name, Field<std::optional<double>> field,
                             const std::string& word, Dimension dimension, Range range,
                             std::string help) {
  CaseKey key = optional_quantity_key(std::move(name), field, dimension, range, std::move(help));
  key.allowed = word + ", or " + key.allowed;
  key.read = [=, read = key.read, allowed = key.allowed](const YamlNode& node, ShotCase& shot) {
    if (is_word(node, word)) {
      field.of(shot).reset();
    } else if (node.is_scalar() && node.text.find_first_of("0123456789") == std::string::npos) {
      throw value_error(node, '"' + excerpt(node.text) + "\" is not a number", "write " + allowed);
    } else {
      read(node, shot);
    }
  };
  key.write = [=, write = key.write](const ShotCase& shot) {
    return std::optional(write(shot).value_or(word));
  };
  return key;
}

CaseKey fixed_key(std::string name, const std::string& value, std::string help) {
  return {.name = std::move(name),
          .help = std::move(help),
          .allowed = value,
          .read =
              [=](const YamlNode& node, ShotCase& /*shot*/) {
                if (is_word(node, value)) return;
                throw value_error(node,
                                  '"' + excerpt(node.text) + "\" is not supported by this version",
                                  "write " + value);
              },
          .write = [=](const ShotCase& /*shot*/) { return std::optional(value); }};
}

CaseKey only_where(bool (*applies)(const ShotCase&), CaseKey key) {
  key.write = [applies, write = key.write](const ShotCase& shot) {
    return applies(shot) ? write(shot) : std::nullopt;
  };
  return key;
}

}  // namespace bunker
