#include "client/cli/csv.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "proto/league.pb.h"

namespace arena::cli {
namespace {

constexpr std::string_view kSeparators = ",;\t|";
constexpr std::size_t kMostTitleRows = 10;

using Words = std::initializer_list<std::string_view>;

struct Row {
  int line;
  std::vector<std::string> cells;
};

// One space for any run of blanks, the no-break space included.
std::string tidy(std::string cell) {
  for (std::size_t at = 0; (at = cell.find("\xC2\xA0", at)) != std::string::npos;)
    cell.replace(at, 2, " ");
  std::ranges::replace_if(
      cell, [](char letter) { return letter == '\t' || letter == '\r' || letter == '\n'; }, ' ');
  cell.erase(
      std::unique(cell.begin(), cell.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
      cell.end());
  return std::string(trimmed(cell));
}

// RFC 4180, with any line ending. Empty rows are left out.
std::vector<Row> parse(std::string_view text, char separator) {
  std::vector<Row> rows{{1, {""}}};
  bool in_quoted = false;
  int line = 1;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool line_ends = text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n");
    line += line_ends ? 1 : 0;
    std::string& cell = rows.back().cells.back();
    if (in_quoted && text.substr(i, 2) == R"("")") {
      cell += text[i++];
    } else if (text[i] == '"' && (in_quoted || trimmed(cell).empty())) {
      in_quoted = !in_quoted;
    } else if (text[i] == separator && !in_quoted) {
      rows.back().cells.emplace_back();
    } else if (line_ends && !in_quoted) {
      rows.push_back({line, {""}});
    } else {
      cell += text[i];
    }
  }
  if (in_quoted) throw Error("line {}: a quote is never closed", rows.back().line);
  for (Row& row : rows) {
    std::ranges::transform(row.cells, row.cells.begin(), tidy);
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
  }
  std::erase_if(rows, [](const Row& row) { return row.cells.empty(); });
  return rows;
}

std::string heading_key(std::string_view heading) {
  std::string key = lower_case(heading);
  std::erase_if(key, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
  return key;
}

std::optional<std::size_t> find_heading(const Row& row, Words keys) {
  for (const std::string_view key : keys) {
    const auto found = std::ranges::find(row.cells, key, heading_key);
    if (found != row.cells.end()) return found - row.cells.begin();
  }
  return std::nullopt;
}

// The columns that make up a name, if this row is the headings.
std::vector<std::size_t> name_columns(const Row& row, const std::string& wanted) {
  const auto first = find_heading(row, {"firstname", "givenname", "forename", "first"});
  const auto last = find_heading(row, {"lastname", "familyname", "surname", "last"});
  const auto plain = find_heading(row, {"name"});
  if (wanted.empty() && (first ? last || plain : last && plain)) {
    return first ? std::vector{*first, last ? *last : *plain} : std::vector{*plain, *last};
  }
  const auto whole =
      wanted.empty()
          ? find_heading(row, {"fullname", "name", "studentname", "names", "student", "entrant"})
          : find_heading(row, {heading_key(wanted)});
  return whole ? std::vector{*whole} : std::vector<std::size_t>();
}

std::vector<std::string> names_in(std::span<const Row> rows,
                                  const std::vector<std::size_t>& columns) {
  std::vector<std::string> names;
  std::map<std::string, int> lines;
  for (const Row& row : rows) {
    std::string name;
    for (const std::size_t column : columns)
      name += column < row.cells.size() ? " " + row.cells[column] : "";
    name = tidy(name);
    if (name.empty()) throw Error("line {} has no name", row.line);
    if (printable(name) != name)
      throw Error("line {} is not UTF-8 text; save the file as CSV UTF-8", row.line);
    if (const auto [earlier, is_new] = lines.emplace(lower_case(name), row.line); !is_new) {
      throw Error("lines {} and {} both have the name {}; tell them apart", earlier->second,
                  row.line, in_quotes(name));
    }
    names.push_back(name);
  }
  if (names.empty()) throw Error("there are no names");
  return names;
}

std::string csv_text(std::string text) {
  text = printable(text);
  if (text.find_first_of("=+-@") == 0) text.insert(0, "'");
  return text.find_first_of("\",;") == std::string::npos
             ? text
             : '"' + joined(split(text, '"'), R"("")") + '"';
}

}  // namespace

std::vector<std::string> read_roster(std::string_view text, const std::string& column) {
  if (text.find('\0') != std::string_view::npos)
    throw Error("this is not UTF-8 text; save the file as CSV UTF-8");
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  // The right separator is the one that shows headings with the most columns.
  std::vector<Row> best;
  std::size_t best_heading = 0;
  for (const char separator : kSeparators) {
    std::vector<Row> rows = parse(text, separator);
    for (std::size_t at = 0; at < std::min(rows.size(), kMostTitleRows); ++at) {
      if (name_columns(rows[at], column).empty()) continue;
      if (best.empty() || rows[at].cells.size() > best[best_heading].cells.size()) {
        best = std::move(rows);
        best_heading = at;
      }
      break;
    }
  }
  if (!best.empty()) {
    const auto rows = std::span(best).subspan(best_heading + 1);
    for (const Row& row : rows) {
      if (best[best_heading].cells.size() > 1 || row.cells.size() == 1) continue;
      throw Error(
          "line {} has more columns than the headings; put quotes around a name with a comma",
          row.line);
    }
    return names_in(rows, name_columns(best[best_heading], column));
  }
  if (!column.empty()) throw Error("no column is headed {}", in_quotes(column));
  for (const char separator : kSeparators) {
    if (std::ranges::any_of(parse(text, separator),
                            [](const Row& row) { return row.cells.size() > 1; })) {
      throw Error("no column is headed 'name'; add that heading, or choose a column with --column");
    }
  }
  return names_in(parse(text, ','), {0});
}

std::string to_csv(const proto::Table& table) {
  std::vector<std::string> cells;
  for (const std::string& column : table.columns()) cells.push_back(csv_text(column));
  std::string csv = joined(cells, ",") + "\n";
  for (const proto::Table::Row& row : table.rows()) {
    cells.clear();
    for (const auto& cell : row.cells()) {
      cells.push_back(cell.has_number() ? fmt::format("{}", cell.number()) : csv_text(cell.text()));
    }
    csv += joined(cells, ",") + "\n";
  }
  return csv;
}

}  // namespace arena::cli
