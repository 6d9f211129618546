// Flags, subcommands and the top-level error handling of all three programs. It keeps CLI11, which
// is slow to compile, in one source file.
#pragma once

#include <charconv>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace arena {

template <class Number>
Number parse_number(std::string_view text, Number low, Number high) {
  Number value{};
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (failure != std::errc() || end != text.data() + text.size() ||
      !(value >= low && value <= high)) {
    throw Error("{} is not a {}number from {} to {}", in_quotes(text),
                std::is_integral_v<Number> ? "whole " : "", low, high);
  }
  return value;
}

class Flag {
 public:
  explicit Flag(CLI::Option* option) : option_(option) {}
  Flag required();
  Flag default_text(const std::string& text);
  Flag excludes(Flag other);

 private:
  CLI::Option* option_;
};

// A name without leading dashes is a positional argument. `kind` is the value's name in --help.
// Variables must outlive the action: keep them in a shared_ptr that the action holds.
class Command {
 public:
  explicit Command(CLI::App* app) : app_(app) {}

  Command subcommand(const std::string& name, const std::string& help);
  void action(std::function<void()> run);
  // Lets PREFIX_SOME_FLAG in the environment stand in for each --some-flag defined so far.
  void read_environment(const std::string& prefix);

  // An Error from `take` is reported under the flag's name.
  Flag value(const std::string& name, const std::string& kind, const std::string& help,
             std::function<void(const std::string&)> take);
  Flag text(const std::string& name, const std::string& kind, std::string& into,
            const std::string& help);
  Flag texts(const std::string& name, const std::string& kind, std::vector<std::string>& into,
             const std::string& help);
  Flag toggle(const std::string& name, std::function<void()> take, const std::string& help);
  Flag toggle(const std::string& name, bool& into, const std::string& help) {
    return toggle(name, [&into] { into = true; }, help);
  }

  template <class Number>
  Flag number(const std::string& name, std::optional<Number>& into,
              std::type_identity_t<Number> low, std::type_identity_t<Number> high,
              const std::string& help) {
    return value(name, "N", help,
                 [&into, low, high](const auto& text) { into = parse_number(text, low, high); });
  }
  template <class Number>
  Flag number(const std::string& name, Number& into, std::type_identity_t<Number> low,
              std::type_identity_t<Number> high, const std::string& help) {
    return value(name, "N", help,
                 [&into, low, high](const auto& text) { into = parse_number(text, low, high); })
        .default_text(fmt::format("{}", into));
  }

 private:
  CLI::App* app_;
};

// Parses the arguments and runs the chosen action. A failure is one line and a non-zero status.
int run_program(const std::string& name, const std::string& description, int argc, char** argv,
                const std::function<void(Command)>& define);

}  // namespace arena
