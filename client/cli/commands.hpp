// Each of these adds the commands of the source file with its name.
#pragma once

#include "common/program/command_line.hpp"

namespace arena::cli {

void add_control(Command program);
void add_entrant(Command program);
void add_eval(Command program);
void add_exchange(Command program);
void add_games(Command program);
void add_host(Command program);
void add_login(Command program);
void add_match(Command program);
void add_pilots(Command program);
void add_simulate(Command program);
void add_train(Command program);
void add_watch(Command program);

}  // namespace arena::cli
