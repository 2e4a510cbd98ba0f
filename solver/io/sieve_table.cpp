#include "solver/io/sieve_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "solver/io/csv_table.hpp"
#include "solver/io/sieve_names.hpp"
#include "solver/io/spelling.hpp"

namespace bunker {
namespace {

/// Percentage points that rounding and the dust lost in sieving may account for.
constexpr double kTolerance = 2;

struct Row : SieveRow {
  YamlNode cell;  ///< that holds the percentage
};

using Rows = std::vector<Row>;

std::string name_of(const SieveRow& row) {
  return row.opening == 0 ? "pan" : format_quantity(row.opening, Dimension::kLength);
}

InputError row_error(const Row& row, std::string_view cause, std::string_view remedy) {
  return value_error(row.cell, fmt::format("at the {} row, {}", name_of(row), cause), remedy);
}

/// Keeps a derived percentage as short as those it came from.
double tidied(double percent) { return std::round(percent * 1e6) / 1e6; }

double read_percent(YamlNode node) {
  if (node.text.ends_with('%'))
    node.text = std::string(trimmed(node.text.substr(0, node.text.size() - 1)));
  return read_quantity(node, Dimension::kNumber, {0, 100 + kTolerance});
}

void put_coarsest_first(Rows& rows, const YamlNode& table) {
  if (rows.size() < 2 || rows.size() > kMaxSieves) {
    throw value_error(table, fmt::format("a table needs 2 to {} rows", kMaxSieves),
                      "write, say, [[1 mm, 0], [0.5 mm, 40], [0.25 mm, 55], [pan, 5]]");
  }
  const bool rising = rows.front().opening < rows.back().opening;
  for (std::size_t at = 1; at < rows.size(); ++at) {
    if (rows[at].opening == rows[at - 1].opening) {
      throw row_error(rows[at], "the sieve is repeated", "give each sieve one row, of one sample");
    }
    if ((rows[at].opening > rows[at - 1].opening) != rising) {
      throw row_error(rows[at], "the sieves are out of order, after " + name_of(rows[at - 1]),
                      "list them from coarse to fine, or from fine to coarse");
    }
  }
  if (rising) std::ranges::reverse(rows);
}

void check_retained(const Rows& rows) {
  double total = 0;
  for (const Row& row : rows) {
    total += row.percent;
    if (total > 100 + kTolerance) {
      throw row_error(row, fmt::format("the percentages retained already add up to {:g}", total),
                      "give what each sieve alone retains; a percentage passing, or a cumulative "
                      "one, does not belong among them");
    }
  }
  if (total >= 100 - kTolerance) return;
  const char* remedy = rows.back().opening > 0 ? "add the pan, or the row that is missing"
                                               : "correct the row that is wrong, or add one";
  throw row_error(rows.back(),
                  fmt::format("the percentages retained add up to {:g}, not 100", total),
                  total < 1.1 ? "write percentages, not fractions" : remedy);
}

void check_passing(const Rows& rows) {
  constexpr std::string_view kRemedy =
      "less passes each finer sieve; a percentage retained does not belong among them";
  for (std::size_t at = 1; at < rows.size(); ++at) {
    if (rows[at].percent > rows[at - 1].percent) {
      throw row_error(rows[at],
                      fmt::format("{:g}% passes, though only {:g}% passed {}", rows[at].percent,
                                  rows[at - 1].percent, name_of(rows[at - 1])),
                      kRemedy);
    }
  }
  if (rows.back().opening == 0 && rows.back().percent > kTolerance) {
    throw row_error(rows.back(), fmt::format("{:g}% passes the pan", rows.back().percent),
                    "write 0, or leave the row out; what the pan retains is no percentage passing");
  }
  if (rows.front().percent < 50) {
    throw row_error(rows.front(),
                    fmt::format("only {:g}% passes the coarsest sieve", rows.front().percent),
                    "add coarser sieves, and write percentages passing, not fractions");
  }
}

void store(Rows& rows, bool passing, const YamlNode& table, SieveCase& sieve) {
  put_coarsest_first(rows, table);
  (passing ? check_passing : check_retained)(rows);
  sieve.passing = passing;
  sieve.rows.assign(rows.begin(), rows.end());
}

Headings with_percent(const Headings& names) {
  Headings all;
  for (const std::string& name : names) {
    all.insert(all.end(), {name, "percent " + name, name + " percent", "percentage " + name,
                           "pct " + name, name + " pct"});
  }
  return all;
}

bool holds_masses(const CsvColumn& column) {
  return !column.unit.empty() && column.unit.find('%') == std::string::npos &&
         lower_case(column.unit) != "percent";
}

struct SieveColumns {
  Headings opening{
      "opening",           "sieve opening", "size",           "sieve size",    "aperture",
      "sieve aperture",    "diameter",      "grain size",     "particle size", "mesh size",
      "particle diameter", "opening size",  "sieve diameter", "d min"};
  Headings number{"sieve no",          "sieve number", "mesh",        "mesh no",
                  "mesh number",       "us sieve",     "us sieve no", "us mesh",
                  "us standard sieve", "astm sieve",   "sieve"};
  Headings retained = with_percent({"retained", "individual retained", "retained on sieve"});
  Headings mass{"mass retained", "weight retained", "retained mass", "retained weight",
                "soil retained", "mass percent",    "mass",          "weight"};
  Headings passing = with_percent({"passing", "finer", "cumulative passing", "cum passing"});
  Headings cumulative = with_percent({"cumulative retained", "cum retained"});

  SieveColumns() {
    passing.emplace_back("cumulative percent passing");
    cumulative.emplace_back("cumulative percent retained");
  }

  Headings all() const {
    Headings names;
    for (const Headings* part : {&retained, &passing, &opening, &number, &mass, &cumulative}) {
      names.insert(names.end(), part->begin(), part->end());
    }
    return names;
  }
};

class SieveFile {
 public:
  explicit SieveFile(const YamlNode& path)
      : path_(path),
        table_(load_csv(read_path(path), names_.all(), path.origin)),
        opening_(table_.find(names_.opening)),
        number_(table_.find(names_.number)) {
    if (!opening_ && !number_) table_.require(names_.opening);
  }

  void read(SieveCase& sieve) const {
    std::optional<CsvColumn> retained = table_.find(names_.retained);
    if (!retained) retained = table_.find(names_.mass);
    std::optional<CsvColumn> running = table_.find(names_.passing);
    if (running && holds_masses(*running)) {
      if (!retained && !table_.find(names_.cumulative)) {
        throw InputError(running->origin, "masses passing do not tell the mass of the whole sample",
                         "give the percentage passing, or the mass retained");
      }
      running.reset();
    }
    const bool from_top = !running;
    if (!running) running = table_.find(names_.cumulative);
    if (!retained && !running) table_.require(names_.retained);

    if (retained && running) refuse_mixed_rows(*retained, *running);
    if (running) {
      Rows rows = rows_of(*running, true);
      for (Row& row : rows) row.percent = from_top ? tidied(100 - row.percent) : row.percent;
      store(rows, true, path_, sieve);
    }
    if (retained) {
      const std::vector<SieveRow> passing = running ? sieve.rows : std::vector<SieveRow>{};
      Rows rows = rows_of(*retained, false);
      store(rows, false, path_, sieve);
      compare(rows, passing);
    }
  }

 private:
  double opening_in(std::size_t row) const {
    const bool numbered = !opening_ || (number_ && table_.text(row, *opening_).is_empty());
    const CsvColumn& column = numbered ? *number_ : *opening_;
    YamlNode cell = table_.text(row, column);
    if (cell.text.find('/') == std::string::npos) {
      return read_opening(table_.value(row, column), numbered);
    }
    // A fraction, such as 3/8 in, is no decimal number.
    if (cell.text.find_first_not_of("0123456789/") == std::string::npos) {
      cell.text += ' ' + column.unit;
    }
    return read_opening(cell, numbered);
  }

  /// The column may hold masses, which become percentages of the sample: of their sum, or if they
  /// are `cumulative` of the largest.
  Rows rows_of(const CsvColumn& column, bool cumulative) const {
    const bool masses = holds_masses(column);
    CsvColumn bare = column;
    if (!masses) bare.unit.clear();
    Rows rows;
    double total = 0;
    for (std::size_t at = 0; at < table_.rows(); ++at) {
      Row row{{opening_in(at)}, table_.value(at, bare)};
      if (row.cell.is_empty()) {
        if (row.opening == 0) continue;
        throw row_error(row, "the cell is blank", "write the number, 0 if there is none");
      }
      row.percent =
          masses ? read_quantity(row.cell, Dimension::kMass, {0, 1e3}) : read_percent(row.cell);
      total = cumulative ? std::max(total, row.percent) : total + row.percent;
      rows.push_back(std::move(row));
    }
    if (masses && total > 0) {
      for (Row& row : rows) row.percent = tidied(100 * row.percent / total);
    }
    return rows;
  }

  void refuse_mixed_rows(const CsvColumn& retained, const CsvColumn& running) const {
    const auto lacks = [&](std::size_t row, const CsvColumn& column) {
      return table_.text(row, column).is_empty();
    };
    for (std::size_t at = 1; at < table_.rows(); ++at) {
      if (lacks(at, retained) == lacks(at, running) || opening_in(at) == 0) continue;
      if (lacks(at, retained) == lacks(0, retained)) continue;
      throw row_error({{opening_in(at)}, table_.text(at, lacks(at, retained) ? running : retained)},
                      "the table changes between retained and passing",
                      "fill one of the two columns throughout, and delete the other");
    }
  }

  static void compare(const Rows& retained, const std::vector<SieveRow>& passing) {
    double left = 100;
    for (std::size_t at = 0; at < std::min(retained.size(), passing.size()); ++at) {
      left -= retained[at].percent;
      if (std::abs(left - passing[at].percent) <= kTolerance) continue;
      throw row_error(retained[at],
                      fmt::format("what is retained leaves {:g}% to pass, but the table has {:g}%",
                                  tidied(left), passing[at].percent),
                      "correct one of the two columns, or delete it");
    }
  }

  const YamlNode& path_;
  SieveColumns names_;
  CsvTable table_;
  std::optional<CsvColumn> opening_;
  std::optional<CsvColumn> number_;
};

}  // namespace

void read_inline_sieves(const YamlNode& table, bool passing, SieveCase& sieve) {
  Rows rows;
  for (const YamlNode& child : table.children) {
    const bool in_map = table.is_map();
    if (!in_map && (!child.is_list() || child.children.size() != 2)) {
      throw InputError(child.origin, table.key + ": a row is a sieve and its percentage",
                       "write, say, [0.5 mm, 12]");
    }
    YamlNode name = in_map ? yaml_scalar(child.key, child.key_origin) : child.children[0];
    YamlNode cell = in_map ? child : child.children[1];
    name.key = cell.key = table.key;
    rows.push_back({{read_opening(name, false), read_percent(cell)}, cell});
  }
  store(rows, passing, table, sieve);
}

void read_sieve_file(const YamlNode& path, SieveCase& sieve) { SieveFile(path).read(sieve); }

std::string sieve_rows_yaml(const SieveCase& sieve) {
  std::vector<std::string> rows;
  rows.reserve(sieve.rows.size());
  for (const SieveRow& row : sieve.rows) {
    rows.push_back(
        fmt::format("[{}, {}]", name_of(row), format_quantity(row.percent, Dimension::kNumber)));
  }
  return fmt::format("[{}]", fmt::join(rows, ", "));
}

}  // namespace bunker
