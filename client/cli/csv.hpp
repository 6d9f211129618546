// Class rosters in, and tables out, as spreadsheets read and write them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arena {
namespace proto {
class Table;
}

namespace cli {

// The names in a roster. `column` is the heading of the column that has them, or empty to find it.
// Throws, naming the line, if the file is ambiguous.
std::vector<std::string> read_roster(std::string_view text, const std::string& column);

// Text that a spreadsheet would run as a formula gets an apostrophe before it.
std::string to_csv(const proto::Table& table);

}  // namespace cli
}  // namespace arena
