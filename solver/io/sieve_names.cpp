#include "solver/io/sieve_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "solver/io/spelling.hpp"
#include "solver/io/yaml_values.hpp"

namespace bunker {
namespace {

struct NamedSieve {
  std::string_view name;
  double opening;
};

/// The US series, ASTM E11.
constexpr auto kNumbered = std::to_array<NamedSieve>(
    {{"3.5", 5.6e-3}, {"4", 4.75e-3},  {"5", 4e-3},     {"6", 3.35e-3},  {"7", 2.8e-3},
     {"8", 2.36e-3},  {"10", 2e-3},    {"12", 1.7e-3},  {"14", 1.4e-3},  {"16", 1.18e-3},
     {"18", 1e-3},    {"20", 850e-6},  {"25", 710e-6},  {"30", 600e-6},  {"35", 500e-6},
     {"40", 425e-6},  {"45", 355e-6},  {"50", 300e-6},  {"60", 250e-6},  {"70", 212e-6},
     {"80", 180e-6},  {"100", 150e-6}, {"120", 125e-6}, {"140", 106e-6}, {"170", 90e-6},
     {"200", 75e-6},  {"230", 63e-6},  {"270", 53e-6},  {"325", 45e-6},  {"400", 38e-6},
     {"450", 32e-6},  {"500", 25e-6},  {"635", 20e-6}});
constexpr auto kInches = std::to_array<NamedSieve>({{"1/4", 6.3e-3},
                                                    {"5/16", 8e-3},
                                                    {"3/8", 9.5e-3},
                                                    {"1/2", 12.5e-3},
                                                    {"5/8", 16e-3},
                                                    {"3/4", 19e-3}});

constexpr Range kOpenings{1e-6, 0.1};

/// Whether the mark was there to remove.
bool strip(std::string& text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  if (at != std::string::npos) text = trimmed(std::string(text).erase(at, mark.size()));
  return at != std::string::npos;
}

bool is_other_length_than_inch(const std::string& unit) {
  return dimension_of_unit(unit) == Dimension::kLength &&
         parse_quantity("1 " + unit, Dimension::kLength) !=
             parse_quantity("1 in", Dimension::kLength);
}

}  // namespace

double read_opening(YamlNode node, bool numbered) {
  constexpr std::string_view kForms = R"(write an opening such as "0.5 mm", "No. 35", or "pan")";
  if (!node.is_scalar()) throw value_error(node, "this row names no sieve", kForms);
  if (const std::size_t open = node.text.find('('); open > 0 && node.text.ends_with(')')) {
    node.text = trimmed(node.text.substr(0, open));
  }
  std::string text = lower_case(trimmed(node.text));
  if (text.starts_with("pan") || text.ends_with("pan") || text == "receiver" ||
      text.starts_with('<') || text == "0") {
    return 0;
  }
  for (const NamedSieve& sieve : kInches) {
    if (!text.starts_with(sieve.name)) continue;
    if (!is_other_length_than_inch(text.substr(sieve.name.size()))) return sieve.opening;
    throw value_error(node, "a fraction names a sieve in inches only",
                      R"(write it with decimals, as in "0.5 mm")");
  }
  for (const std::string_view mark : {"no.", "no", "#", "mesh"}) {
    if (strip(text, mark)) numbered = true;
  }
  const bool bare = text.find_first_not_of("0123456789.") == std::string::npos;
  if (bare && numbered) {
    const auto* found = std::ranges::find(kNumbered, text, &NamedSieve::name);
    if (found != kNumbered.end()) return found->opening;
    throw value_error(node, fmt::format("{} is not a US sieve number", excerpt(node.text)),
                      "give the opening with its unit, in the cell or the column's heading");
  }
  if (bare) {
    throw value_error(node, excerpt(node.text) + " could be an opening or a sieve's number",
                      std::string(kForms) + "; a column's heading may hold the unit");
  }
  const double opening = read_quantity(node, Dimension::kLength);
  return opening == 0 ? 0 : read_quantity(node, Dimension::kLength, kOpenings);
}

}  // namespace bunker
