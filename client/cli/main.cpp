// arena: the command-line tool.

#include "client/cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace arena::cli;
  return arena::run_program(
      "arena", "Simulates arenas, and watches and steers those on a server.", argc, argv,
      [](arena::Command program) {
        for (const auto add : {add_games, add_simulate, add_login, add_watch, add_control}) {
          add(program);
        }
      });
}
