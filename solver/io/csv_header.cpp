#include "solver/io/csv_header.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "solver/geometry/drawing/text.hpp"
#include "solver/io/quantity.hpp"

namespace bunker::csv {
namespace {

using drawing::CsvField;
using drawing::CsvRow;
using drawing::CsvRows;

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::size_t kLongestHeading = 200;
constexpr std::size_t kLongestUnit = 16;

Header best_header(std::string_view text, char separator, const std::set<std::string>& expected) {
  Header best;
  CsvRows records(text, separator);
  for (std::size_t row = 0; row <= kMaxCsvTitleRows; ++row) {
    CsvRow record = records.next();
    if (record.fields.empty()) break;
    std::set<std::string> known;
    for (const CsvField& field : record.fields) {
      // Looking for a unit is slow, and most cells cannot be a heading at all.
      const std::string whole = folded(field.text);
      const auto opens = [&](const std::string& name) { return whole.starts_with(name); };
      if (std::ranges::none_of(expected, opens)) continue;
      const Heading heading = heading_of(field.text);
      if (expected.contains(heading.whole) || expected.contains(heading.name)) {
        known.insert(heading.name);
      }
    }
    if (known.size() > best.known) best = {std::move(record), separator, known.size(), records};
  }
  return best;
}

}  // namespace

std::string folded(std::string_view heading) {
  return letters_and_digits(heading.substr(0, kLongestHeading));
}

std::set<std::string> folded(const Headings& names) {
  std::set<std::string> all;
  for (const std::string& name : names) all.insert(folded(name));
  all.erase("");
  return all;
}

bool is_blank(std::string_view cell) {
  constexpr auto kMarks = std::to_array<std::string_view>(
      {"", "-", "--", "---", "–", "—", "n/a", "#n/a", "na", "n.a.", "nan", "null", "\u00A0"});
  return std::ranges::count(kMarks, lower_case(cell.substr(0, kLongestUnit))) > 0;
}

bool is_unit(std::string_view text) {
  return text.size() <= kLongestUnit && dimension_of_unit(text).has_value();
}

bool is_bracketed(std::string_view text) {
  return (text.starts_with('(') && text.ends_with(')')) ||
         (text.starts_with('[') && text.ends_with(']'));
}

std::string_view unbracketed(std::string_view text) {
  return is_bracketed(text) ? trimmed(text.substr(1, text.size() - 2)) : text;
}

Heading heading_of(std::string_view typed) {
  const std::string plain = narrowed(typed.substr(0, kLongestHeading));
  const std::string_view text = plain;
  const std::string whole = folded(text);
  if (const std::size_t open = text.find_last_of("(["); open != kNowhere && open > 0) {
    if (const std::string_view unit = text.substr(open); is_bracketed(unit)) {
      return {whole, folded(text.substr(0, open)),
              is_blank(unbracketed(unit)) ? "" : std::string(unbracketed(unit))};
    }
  }
  if (text.starts_with('%') || text.ends_with('%')) return {whole, whole, "%"};
  const std::size_t first = text.size() > kLongestUnit ? text.size() - kLongestUnit : 1;
  for (std::size_t at = text.find_first_of(" _,/", first); at != kNowhere;
       at = text.find_first_of(" _,/", at + 1)) {
    std::string unit(trimmed(text.substr(at + 1)));
    if (lower_case(unit).starts_with("in ")) unit.erase(0, 3);
    std::ranges::replace(unit, '_', '/');
    if (is_unit(unit)) return {whole, folded(text.substr(0, at)), unit};
  }
  return {whole, whole, ""};
}

Header find_header(std::string_view text, const Headings& expected) {
  const auto rank = [](const Header& h) { return std::pair(h.known, h.record.fields.size()); };
  const auto is_parted = [](const CsvField& field) {
    return field.text.find_first_of(",;|") != kNowhere;
  };
  const std::set<std::string> names = folded(expected);
  Header best;
  for (const char separator : drawing::kSeparators) {
    Header header = best_header(text, separator, names);
    // Any title falls into words at its spaces, so spaces are the last resort.
    if (separator == ' ' && (header.known < 2 || best.record.fields.size() > 1 ||
                             CsvRows(header.below).next().fields.size() < 2 ||
                             std::ranges::any_of(header.record.fields, is_parted))) {
      continue;
    }
    if (rank(header) > rank(best)) best = std::move(header);
  }
  return best;
}

}  // namespace bunker::csv
