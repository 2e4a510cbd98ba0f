// A launch monitor's table, as the swings that went in and the quantities that came out.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "solver/calibration/calibration_case.hpp"
#include "solver/calibration/column_entries.hpp"
#include "solver/calibration/named_wedges.hpp"
#include "solver/io/spelling.hpp"
#include "solver/io/yaml_values.hpp"
#include "solver/study/statistics.hpp"

namespace bunker::calibration {
namespace {

constexpr std::size_t kLinesListed = 10;

/// Monitors write a side as "2.1 L" or "2.1R". To the right is positive.
YamlNode number_in(const CsvTable& table, std::size_t row, const CsvColumn& column) {
  YamlNode node = table.value(row, column);
  const std::optional<Numeral> numeral = numeral_in(node.text);
  const std::string side = numeral ? lower_case(numeral->rest) : "";
  if (side == "l" || side == "r") {
    node.text = fmt::format("{}{}{} {}", side == "l" ? "-" : "", numeral->digits, numeral->exponent,
                            column.unit);
  }
  return node;
}

CsvTable table_of(const YamlNode& shots, const Headings& headings) {
  if (!is_written_out(shots)) return load_csv(read_path(shots), headings, shots.origin);
  // Empty lines stand for those above the block, so that rows have the case's own line numbers.
  Source block = *shots.origin.source;
  block.text = std::string(shots.origin.line, '\n') + shots.text;
  return {std::make_shared<const Source>(std::move(block)), headings};
}

class ShotReader {
 public:
  ShotReader(CalibrationCase& calibration, std::vector<Entry> entries, const Headings& headings)
      : calibration_(calibration),
        entries_(std::move(entries)),
        table_(table_of(calibration.file.shots, headings)),
        wedges_(calibration) {
    for (Entry& entry : entries_) {
      find_column(table_, entry);
      if (entry.quantity != nullptr) calibration_.targets.push_back(target_of(entry));
      if (entry.key != nullptr && is_fitted(entry.name)) {
        throw InputError(entry.node.key_origin, entry.name + " is both measured and fitted",
                         "keep one of the two");
      }
    }
  }

  void read() {
    if (table_.rows() > kMaxMeasuredShots) {
      throw InputError(table_.origin(kMaxMeasuredShots),
                       fmt::format("more than the limit of {} shots", kMaxMeasuredShots),
                       "keep fewer: each is simulated dozens of times");
    }
    for (std::size_t row = 0; row < table_.rows(); ++row) read_row(row);
    for (const auto& [cause, lines] : left_out_) {
      calibration_.warnings.push_back(fmt::format(
          "{}: {} {}{} left out, as {}", table_.origin(0).source->name,
          lines.size() == 1 ? "line" : "lines",
          fmt::join(std::span(lines).first(std::min(lines.size(), kLinesListed)), ", "),
          lines.size() > kLinesListed ? fmt::format(" and {} more", lines.size() - kLinesListed)
                                      : "",
          cause));
    }
    if (calibration_.shots.empty()) {
      throw InputError({table_.origin(0).source},
                       "no row can be used, as " + left_out_.begin()->first,
                       "fill in the blanks, or give their value under \"assume\"");
    }
  }

 private:
  bool is_fitted(const std::string& name) const {
    return std::ranges::any_of(calibration_.keys, [&](const FittedKey& key) {
      return key.name() == name || (is_depth_key(name) && is_depth_key(key.name()));
    });
  }

  bool is_assumed(const std::string& name) const {
    return std::ranges::any_of(calibration_.assumed.values(), [&](const auto& other) {
      return other.first == name || (is_depth_key(name) && is_depth_key(other.first));
    });
  }

  YamlNode key_cell(std::size_t row, const Entry& entry) const {
    if (entry.key->free_text) return table_.text(row, entry.column);
    YamlNode cell = number_in(table_, row, entry.column);
    const std::optional<Numeral> numeral = numeral_in(cell.text);
    if (numeral && numeral->rest.empty() &&
        entry.key->dimension.value_or(Dimension::kNumber) != Dimension::kNumber) {
      throw InputError(
          entry.node.key_origin,
          fmt::format("{}: the column has no unit ({})", entry.name, position(cell.origin)),
          fmt::format("name one here, as in {}, or in the table's header", kExampleEntry));
    }
    if (entry.key->form == KeyForm::kQuantity && entry.key->words.empty() && !cell.is_empty()) {
      read_quantity(cell, *entry.key->dimension, entry.key->range);  // also in a row left out
    }
    return cell;
  }

  void read_row(std::size_t row) {
    MeasuredShot shot{table_.origin(row), static_cast<int>(row) + 1, wedges_.of_base()};
    YamlNode cells{.shape = YamlNode::Shape::kMap};
    std::string blank;
    std::string blank_depth;
    for (const Entry& entry : entries_) {
      if (entry.quantity != nullptr) {
        const YamlNode cell = number_in(table_, row, entry.column);
        shot.values.push_back(cell.is_empty() ? kNoValue : measured_value(cell, *entry.quantity));
        continue;
      }
      YamlNode cell = entry.key != nullptr ? key_cell(row, entry) : table_.text(row, entry.column);
      if (cell.is_empty()) {
        if (!is_assumed(entry.name)) (is_depth_key(entry.name) ? blank_depth : blank) = cell.key;
      } else if (entry.key == nullptr) {
        shot.settings = wedges_.named(cell);
      } else {
        cell.key = entry.name;
        cell.key_origin = cell.origin;
        cells.children.push_back(std::move(cell));
      }
    }
    if (blank.empty() && std::ranges::none_of(cells.children, is_depth_key, &YamlNode::key)) {
      blank = blank_depth;
    }
    if (std::ranges::all_of(shot.values, [](double value) { return std::isnan(value); })) {
      left_out_["nothing was measured there"].push_back(shot.origin.line);
    } else if (!blank.empty()) {
      left_out_[fmt::format("\"{}\" is blank and nothing is assumed for it", blank)].push_back(
          shot.origin.line);
    } else {
      shot.settings.apply(Settings(cells));
      shot.settings =
          only(shot.settings, [&](const std::string& name) { return !is_fitted(name); });
      calibration_.shots.push_back(std::move(shot));
    }
  }

  CalibrationCase& calibration_;
  std::vector<Entry> entries_;
  CsvTable table_;
  NamedWedges wedges_;
  std::map<std::string, std::vector<int>> left_out_;  ///< lines, by cause
};

void require_depth(const CalibrationCase& calibration, const std::vector<Entry>& entries) {
  if (std::ranges::any_of(entries, is_depth_key, &Entry::name) ||
      std::ranges::any_of(calibration.keys, is_depth_key, &FittedKey::name) ||
      !only(calibration.assumed, is_depth_key).values().empty()) {
    return;
  }
  throw InputError(calibration.origin,
                   "swing.depth is not measured, fitted or assumed, and a wrong depth would pass "
                   "for a property of the sand",
                   "give it (or swing.entry_distance or swing.divot_depth) under columns, fit or "
                   "assume, as in \"assume: {swing.depth: 15 mm}\"");
}

}  // namespace

void read_measured_shots(CalibrationCase& calibration) {
  std::vector<Entry> entries = read_entries(calibration.file);
  require_depth(calibration, entries);
  Headings headings;
  for (const Entry& entry : entries) headings.push_back(read_text(entry.heading()));
  ShotReader(calibration, std::move(entries), headings).read();
}

}  // namespace bunker::calibration
