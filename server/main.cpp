// arena-server: its flags, which override its settings file.

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <csignal>

#include "common/core/files.hpp"
#include "common/core/limits.hpp"
#include "common/games/catalogue.hpp"
#include "common/pilot/learners.hpp"
#include "common/program/command_line.hpp"
#include "server/league/backup.hpp"
#include "server/server.hpp"

namespace arena {
namespace {

struct Options {
  std::string config;
  std::string backup;
  bool verbose = false;
  bool check = false;
  std::vector<std::function<void(Settings&)>> overrides;
};

Settings gather_settings(const Options& options) {
  Settings settings;
  if (!options.config.empty()) {
    settings = parse_settings(read_file(options.config, limits::kSettingsBytes), options.config);
  }
  for (const auto& apply : options.overrides) apply(settings);
  check_arena(settings.arenas.front());
  if (settings.certificate.empty() != settings.key.empty()) {
    throw Error("a certificate and its key must be given together");
  }
  if (settings.data.empty()) settings.data = user_folder("XDG_DATA_HOME", ".local/share");
  return settings;
}

void run(const Options& options) {
  spdlog::set_default_logger(spdlog::stderr_color_mt("server"));
  spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v", spdlog::pattern_time_type::utc);
  spdlog::set_level(options.verbose ? spdlog::level::debug : spdlog::level::info);
  std::signal(SIGPIPE, SIG_IGN);  // a log reader that goes away must not take the server along
  std::signal(SIGXFSZ, SIG_IGN);  // nor a file that has reached its size limit
  const Settings settings = gather_settings(options);
  if (options.check) {
    if (!settings.certificate.empty())
      std::ignore = net::Identity(settings.certificate, settings.key);
    return fmt::print("the settings are valid\n");
  }
  if (!options.backup.empty()) {
    restore_backup(options.backup, DataFolder(settings.data));
    return fmt::print("restored {}\n", settings.data.string());
  }
  serve(settings);
}

void define(Command command) {
  const auto options = std::make_shared<Options>();
  // A flag is parsed at once, and applied after the file has been read.
  const auto setting = [&](const char* name, const char* kind, const char* help, auto parse,
                           auto apply) {
    return command.value(name, kind, help, [=](const std::string& word) {
      options->overrides.push_back([=, value = parse(word)](Settings& to) { apply(to, value); });
    });
  };
  const auto word = [](const std::string& text) { return text; };
  const auto up_to = [](int most) {
    return [most](const std::string& text) { return parse_number(text, 1, most); };
  };

  command.text("--config", "F.toml", options->config, "Settings and arenas");
  setting("--listen", "HOST:PORT", "Where to listen; port 0 picks a free one", net::Address::parse,
          [](Settings& to, const auto& value) { to.listen = value; })
      .default_text("127.0.0.1:7160");
  setting("--public-address", "HOST:PORT", "The address to put in invites", net::Address::parse,
          [](Settings& to, const auto& value) { to.public_address = value; });
  setting("--data", "DIR", "Where the server keeps its files", word,
          [](Settings& to, const auto& value) { to.data = value; })
      .default_text("~/.local/share/thrust-arena");
  setting("--certificate", "F.pem", "Your own TLS certificate", word,
          [](Settings& to, const auto& value) { to.certificate = value; });
  setting("--key", "F.pem", "Its private key", word,
          [](Settings& to, const auto& value) { to.key = value; });
  setting("--threads", "K", "Simulation threads; by default one for each core",
          up_to(limits::kThreads), [](Settings& to, int value) { to.threads = value; });
  setting(
      "--game", "G", "The first arena's game",
      [](const auto& text) { return find_game(text).name; },
      [](Settings& to, const auto& value) { to.arenas.front().game = value; });
  setting("--course", "C", "Its course", word,
          [](Settings& to, const auto& value) { to.arenas.front().course = value; });
  setting("--ships", "N", "Its number of ships", up_to(limits::kShipsPerArena),
          [](Settings& to, int value) { to.arenas.front().ships = value; });
  setting(
      "--learner", "L", "One learner for all its ships, instead of a mix",
      [](const auto& text) { return rule_of(find_learner(text)).name; },
      [](Settings& to, const auto& value) { to.arenas.front().learner = value; });
  setting(
      "--seed", "S", "Its seed; by default a random one",
      [](const auto& text) { return parse_number<std::uint64_t>(text, 0, UINT64_MAX); },
      [](Settings& to, std::uint64_t value) { to.arenas.front().seed = value; });
  setting(
      "--first-tick", "T", "The tick that it starts at, to try out an old arena",
      [](const auto& text) { return parse_number<Tick>(text, 0, kLatestFirstTick); },
      [](Settings& to, Tick value) { to.arenas.front().first_tick = value; });
  command.toggle(
      "--evolve",
      [options] {
        options->overrides.emplace_back([](Settings& to) { to.arenas.front().evolve = true; });
      },
      "Let its ships evolve, generation after generation");
  command.toggle(
      "--fresh",
      [options] { options->overrides.emplace_back([](Settings& to) { to.fresh = true; }); },
      "Start the live arenas anew instead of resuming them");
  command.text("--restore", "F.backup", options->backup,
               "Fill an empty data folder from a backup, and exit");
  command.toggle("--verbose", options->verbose, "Also log spectators as they come and go");
  command.toggle("--check", options->check, "Check the settings and exit");
  command.read_environment("ARENA_");
  command.action([options] { run(*options); });
}

}  // namespace
}  // namespace arena

int main(int argc, char** argv) {
  return arena::run_program("arena-server", "Hosts arenas of learning ships for others to watch.",
                            argc, argv, arena::define);
}
