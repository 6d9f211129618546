#include "client/cli/report.hpp"

#include <fmt/format.h>

namespace arena::cli {

void Report::add_flag(Command command) {
  command.toggle("--json", json_, "Print one JSON object");
}

void Report::print(const Json& object, const std::string& text) const {
  if (json_) return fmt::print("{}\n", object.dump(-1, ' ', false, Json::error_handler_t::replace));
  fmt::print("{}{}", text, text.ends_with('\n') ? "" : "\n");
}

Json number(double value) {
  return value == std::trunc(value) ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

std::string table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  std::vector<bool> numeric(widths.size(), true);
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], row[i].size());
      if (&row != rows.data() && row[i].find_first_not_of("0123456789+-.%") != std::string::npos) {
        numeric[i] = false;
      }
    }
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += numeric[i] ? fmt::format("{:>{}}  ", printable(row[i]), widths[i])
                         : fmt::format("{:<{}}  ", printable(row[i]), widths[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace arena::cli
