// A command's result: text for people, or with --json one object for scripts.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "common/program/command_line.hpp"

namespace arena::cli {

using Json = nlohmann::ordered_json;

class Report {
 public:
  void add_flag(Command command);
  bool wants_json() const { return json_; }
  void print(const Json& object, const std::string& text) const;

 private:
  bool json_ = false;
};

// A whole number is written as one.
Json number(double value);

// Lines up rows in columns. The first row is the heading; numbers go to the right.
std::string table(const std::vector<std::vector<std::string>>& rows);

}  // namespace arena::cli
