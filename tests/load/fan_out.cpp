// What each spectator costs a server. The servers take turns on one core, with the others stopped,
// and the same spectators' code reads all of them from another core.

#include <sched.h>

#include <csignal>

#include "common/core/error.hpp"
#include "common/sim/scene.hpp"
#include "tests/load/audience.hpp"
#include "tests/load/scenarios.hpp"

namespace arena::load {
namespace {

// Puts this process, and those that it goes on to start, on one of the cores that it may use.
class Cores {
 public:
  Cores() {
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    for (int core = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &allowed)) cores_.push_back(core);
    }
  }
  void use_servers_core() const { use(cores_.front()); }
  void use_spectators_core() const { use(cores_.back()); }

 private:
  static void use(int core) {
    cpu_set_t one{};
    CPU_SET(core, &one);
    sched_setaffinity(0, sizeof one, &one);
  }

  std::vector<int> cores_;
};

class Contender {
 public:
  Contender(std::string name, const test::Process& server, const Venue& venue, int spectators)
      : name_(std::move(name)), server_(server), spectators_(spectators) {
    constexpr int kAloneSeconds = 2;
    run_for(loop_, std::chrono::seconds(kAloneSeconds));  // for Node to warm up
    const double cpu_before = cpu_seconds(server.id());
    run_for(loop_, std::chrono::seconds(kAloneSeconds));
    alone_seconds_per_scene_ =
        (cpu_seconds(server.id()) - cpu_before) / kAloneSeconds / kScenesPerSecond;
    alone_bytes_ = memory_bytes(server.id());
    audience_.emplace(loop_, venue, spectators);
    take_turn();
    microseconds_.clear();
  }

  void take_turn() {
    constexpr int kCatchingUpScenes = 8;
    server_.signal(SIGCONT);
    audience_->await_messages_each(kCatchingUpScenes);
    audience_->await_lull();
    audience_->messages = audience_->bytes = 0;
    const double cpu_before = cpu_seconds(server_.id());
    audience_->await_messages_each(kScenesPerSecond);
    audience_->await_lull();
    const auto messages = static_cast<double>(audience_->messages);
    microseconds_.push_back((cpu_seconds(server_.id()) - cpu_before) * 1e6 / messages);
    snapshot_bytes_ = static_cast<double>(audience_->bytes) / messages;
    server_.signal(SIGSTOP);
  }

  // `cpu_us` is what a spectator adds, encoding included; `all_cpu_us` also has the simulation.
  void report(Figures& figures) const {
    const double all = quantile(microseconds_, 0.5);
    figures[name_ + "_all_cpu_us"] = all;
    figures[name_ + "_cpu_us"] = all - alone_seconds_per_scene_ * 1e6 / spectators_;
    figures[name_ + "_memory_bytes"] = (memory_bytes(server_.id()) - alone_bytes_) / spectators_;
    figures[name_ + "_snapshot_bytes"] = snapshot_bytes_;
  }
  int snapshot_bytes() const { return static_cast<int>(snapshot_bytes_); }

 private:
  std::string name_;
  const test::Process& server_;
  int spectators_;
  net::Loop loop_;
  std::optional<Audience> audience_;
  double alone_seconds_per_scene_ = 0;
  double alone_bytes_ = 0;
  double snapshot_bytes_ = 0;
  std::vector<double> microseconds_;  // for each turn
};

}  // namespace

Figures measure_fan_out(Size size, const std::vector<std::string>& peer) {
  const Cores cores;
  const test::Arguments flags{
      "--ships", std::to_string(kCrowdShips), "--learner", "quick", "--course", "classic"};
  cores.use_servers_core();
  test::Server plain(flags);
  test::Server secure(flags);
  cores.use_spectators_core();
  await_second_checkpoints({&plain, &secure});
  await_settled_ladders(plain);
  await_settled_ladders(secure);
  std::list<test::Process> others;
  std::list<Contender> contenders;
  contenders.emplace_back("arena", plain.process(), venue_of(plain), size.spectators);
  contenders.emplace_back("tls", secure.process(), venue_of(secure, true), size.spectators);
  const auto add_other = [&](const char* name, const test::Arguments& command,
                             const std::vector<std::string>& greetings) {
    cores.use_servers_core();
    test::Process& server = others.emplace_back(command);
    cores.use_spectators_core();
    const Venue venue{net::Address::parse(server.await_line("listening on ")), "", greetings};
    contenders.emplace_back(name, server, venue, size.spectators);
  };
  add_other("bare",
            {test::program("arena-load"), "bare-server",
             std::to_string(contenders.front().snapshot_bytes())},
            {});
  const std::string colyseus_join_room{10};
  if (!peer.empty()) add_other("peer", peer, {colyseus_join_room});

  for (int turn = 0; turn < size.seconds; ++turn) {
    for (Contender& contender : contenders) contender.take_turn();
  }
  Figures figures;
  for (const Contender& contender : contenders) contender.report(figures);
  return figures;
}

}  // namespace arena::load
