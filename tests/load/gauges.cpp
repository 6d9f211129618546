#include "tests/load/gauges.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <set>
#include <thread>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "tests/support/raw_socket.hpp"

namespace arena::load {

double quantile(std::vector<double> values, double share) {
  if (values.empty()) throw Error("nothing was measured");
  const auto rank = static_cast<long>(std::ceil(share * static_cast<double>(values.size())));
  const auto place = values.begin() + std::max(rank, 1L) - 1;
  std::ranges::nth_element(values, place);
  return *place;
}

double cpu_seconds(pid_t process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0) {
    throw Error("process {} has ended", process);
  }
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double memory_bytes(pid_t process) {
  std::ifstream status(fmt::format("/proc/{}/status", process));
  for (std::string word; status >> word;) {
    if (double kibibytes = 0; word == "RssAnon:" && status >> kibibytes) return kibibytes * 1024;
  }
  throw Error("process {} has ended", process);
}

int open_descriptors(pid_t process) {
  const std::filesystem::directory_iterator entries(fmt::format("/proc/{}/fd", process));
  return static_cast<int>(std::distance(begin(entries), end(entries)));
}

double metric(const test::Server& server, const std::string& name) {
  test::RawSocket socket(server.address().port);
  socket.send("GET /metrics HTTP/1.1\r\n\r\n");
  const auto deadline = Clock::now() + std::chrono::minutes(1);
  for (; !socket.closed() && Clock::now() < deadline; socket.received()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  if (socket.received().find("# TYPE") == std::string::npos) throw Error("no metrics came");
  double sum = 0;
  for (const std::string& line : split(socket.received(), '\n')) {
    if (line.starts_with(name + " ") || line.starts_with(name + "{")) {
      sum += std::stod(line.substr(line.rfind(' ')));
    }
  }
  return sum;
}

namespace {

void await_state(const char* state, const std::function<bool()>& reached) {
  const auto deadline = Clock::now() + std::chrono::minutes(10);
  do {
    if (Clock::now() > deadline) throw Error("the server never had {}", state);
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
  } while (!reached());
}

}  // namespace

void await_settled_ladders(const test::Server& server) {
  await_state("settled ladders",
              [&] { return metric(server, "arena_ladder_unsettled_pilots") == 0; });
}

void await_second_checkpoints(const std::vector<const test::Server*>& servers) {
  std::map<const test::Server*, std::set<double>> stamps;
  await_state("two checkpoints", [&] {
    for (const test::Server* server : servers) {
      stamps[server].insert({0, metric(*server, "arena_checkpoint_timestamp_seconds")});
    }
    return std::ranges::all_of(stamps, [](const auto& each) { return each.second.size() > 2; });
  });
}

}  // namespace arena::load
