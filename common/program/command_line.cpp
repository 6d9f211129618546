#include "common/program/command_line.hpp"

#include <google/protobuf/stubs/logging.h>

#include <CLI/CLI.hpp>
#include <cstdio>

namespace arena {

Flag Flag::required() {
  return Flag(option_->required()->default_str(""));
}

Flag Flag::default_text(const std::string& text) {
  return Flag(option_->default_str(text));
}

Flag Flag::excludes(Flag other) {
  return Flag(option_->excludes(other.option_));
}

Command Command::subcommand(const std::string& name, const std::string& help) {
  app_->require_subcommand(0, 1);
  return Command(app_->add_subcommand(name, help));
}

void Command::action(std::function<void()> run) {
  app_->callback(std::move(run));
}

void Command::read_environment(const std::string& prefix) {
  for (CLI::Option* option : app_->get_options()) {
    if (option == app_->get_help_ptr() || option == app_->get_version_ptr()) continue;
    std::string variable = prefix;
    for (const char letter : option->get_lnames().front()) {
      variable += letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
    }
    option->envname(variable);
  }
}

Flag Command::value(const std::string& name, const std::string& kind, const std::string& help,
                    std::function<void(const std::string&)> take) {
  auto take_or_blame = [name, take = std::move(take)](const CLI::results_t& words) {
    try {
      take(words.front());
    } catch (const Error& error) {
      throw Error("{}: {}", name, error.what());
    }
    return true;
  };
  return Flag(app_->add_option(name, CLI::callback_t(take_or_blame), help)->type_name(kind));
}

Flag Command::text(const std::string& name, const std::string& kind, std::string& into,
                   const std::string& help) {
  return value(name, kind, help, [&into](const std::string& word) { into = word; })
      .default_text(into);
}

Flag Command::texts(const std::string& name, const std::string& kind,
                    std::vector<std::string>& into, const std::string& help) {
  return Flag(app_->add_option(name, into, help)->type_name(kind));
}

Flag Command::toggle(const std::string& name, std::function<void()> take, const std::string& help) {
  return Flag(app_->add_flag_callback(name, std::move(take), help));
}

int run_program(const std::string& name, const std::string& description, int argc, char** argv,
                const std::function<void(Command)>& define) {
  const auto report = [&name](const char* cause, int status) {
    fmt::print(stderr, "{}: {}\n", name, printable(cause));
    return status;
  };
  // It would print a line of its own for each damaged message, which anyone can send a server.
  google::protobuf::SetLogHandler(nullptr);
  CLI::App app(description, name);
  try {
    app.set_version_flag("--version", name + " " ARENA_VERSION);
    define(Command(&app));
    app.parse(argc, argv);
    if (app.get_require_subcommand_max() > 0 && app.get_subcommands().empty()) {
      return report("name a command; --help lists them", 2);
    }
    if (std::fflush(stdout) != 0) return report("can't write to standard output", 1);
    return 0;
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return report(error.what(), 2);
  } catch (const std::exception& error) {
    return report(error.what(), 1);
  }
}

}  // namespace arena
