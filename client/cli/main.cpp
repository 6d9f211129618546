// arena: the command-line tool.

#include "client/cli/commands.hpp"

namespace arena::cli {
namespace {

// In the order of --help.
void define(Command program) {
  add_games(program);
  add_simulate(program);
  add_train(program);
  add_pilots(program);
  add_eval(program);
  add_exchange(program);
  add_match(program);

  add_login(program);
  add_watch(program);
  add_control(program);
  add_entrant(program);
  add_host(program);
}

}  // namespace
}  // namespace arena::cli

int main(int argc, char** argv) {
  return arena::run_program("arena", "Trains pilots, and watches and steers arenas on a server.",
                            argc, argv, arena::cli::define);
}
