// Readings of another process, and the sums that are done with them.
#pragma once

#include <sys/types.h>

#include <map>
#include <string>
#include <vector>

#include "common/net/loop.hpp"
#include "tests/support/process.hpp"

namespace arena::load {

using net::Clock;
using Figures = std::map<std::string, double>;

inline double to_seconds(Clock::duration duration) {
  return std::chrono::duration<double>(duration).count();
}

// The value that `share` of them don't exceed.
double quantile(std::vector<double> values, double share);

// Of all its threads, in the kernel too.
double cpu_seconds(pid_t process);
// Resident, and not counting mapped files or the kernel's socket buffers.
double memory_bytes(pid_t process);
int open_descriptors(pid_t process);
// The sum of a metric over its labels, of which it may have none yet.
double metric(const test::Server& server, const std::string& name);
// A new server rates its stock pilots, and grows with its first two checkpoints. Neither is the
// spectators' doing.
void await_settled_ladders(const test::Server& server);
void await_second_checkpoints(const std::vector<const test::Server*>& servers);

inline void run_for(net::Loop& loop, Clock::duration time) {
  loop.run_until([] { return false; }, time);
}

}  // namespace arena::load
