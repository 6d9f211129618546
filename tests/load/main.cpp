// arena-load: its command line.

#include <fmt/ranges.h>

#include "common/core/limits.hpp"
#include "common/net/acceptor.hpp"
#include "common/program/command_line.hpp"
#include "tests/bench/flight.hpp"
#include "tests/load/scenarios.hpp"

namespace arena::load {
namespace {

constexpr int kLongestSeconds = 3600;

void print(const Figures& figures) {
  std::vector<std::string> members;
  for (const auto& [name, value] : figures) {
    members.push_back(fmt::format("\"{}\": {:.6g}", name, value));
  }
  fmt::print("{{\n  {}\n}}\n", fmt::join(members, ",\n  "));
}

Command add_scenario(Command program, const std::string& name, const std::string& help, Size usual,
                     std::function<void(Size)> run) {
  const auto size = std::make_shared<Size>(usual);
  Command command = program.subcommand(name, help);
  command.number("--spectators", size->spectators, 1, limits::kConnections, "How many");
  command.number("--seconds", size->seconds, 1, kLongestSeconds, "How long to measure");
  command.action([size, run = std::move(run)] { run(*size); });
  return command;
}

void add_zooms(Command program) {
  const auto ships = std::make_shared<int>(100'000);
  const auto seconds = std::make_shared<int>(20);
  Command command = program.subcommand("zooms", "A large arena's tick rate, and traffic by zoom");
  command.number("--ships", *ships, 1, limits::kShipsPerArena, "How many");
  command.number("--seconds", *seconds, 1, kLongestSeconds, "How long to measure");
  command.action([=] { print(measure_zooms(*ships, *seconds)); });
}

void add_flight(Command program) {
  const auto ships = std::make_shared<int>(bench::kFlightShips);
  Command command = program.subcommand("flight", "The codec's flight, by scene, column and ship");
  command.number("--ships", *ships, 1, limits::kShipsPerArena, "How many");
  command.action([ships] {
    std::vector<Scene::Columns> scenes;
    for (Scene& scene : bench::seasoned_flight(*ships)) scenes.push_back(std::move(scene.columns));
    fmt::print("{}\n", scenes);
  });
}

void define(Command program) {
  const auto peer = std::make_shared<std::vector<std::string>>();
  add_scenario(program, "fan-out", "CPU time and memory for each spectator", {500, 9},
               [peer](Size size) { print(measure_fan_out(size, *peer)); })
      .texts("peer", "WORD", *peer, "A command that starts the Colyseus server");
  add_scenario(program, "lateness", "How late a crowd's snapshots arrive", {2000, 20},
               [](Size size) { print(measure_lateness(size)); });
  add_scenario(program, "response", "From placing a target to seeing it", {500, 15},
               [](Size size) { print(measure_response(size)); });
  add_scenario(program, "soak", "Spectators come and go among pests and uploads", {500, 1200},
               soak);
  add_zooms(program);
  add_flight(program);

  const auto bytes = std::make_shared<int>();
  Command bare = program.subcommand("bare-server", "The send() loop that fan-out compares with");
  bare.number("bytes", *bytes, 126, UINT16_MAX, "Of each snapshot").required();
  bare.action([bytes] { run_bare_server(*bytes); });
}

}  // namespace
}  // namespace arena::load

int main(int argc, char** argv) {
  arena::net::allow_many_connections();
  return arena::run_program("arena-load", "Measure servers of its own under load, on loopback.",
                            argc, argv, arena::load::define);
}
