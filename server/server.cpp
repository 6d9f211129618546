#include "server/server.hpp"

#include <spdlog/spdlog.h>

#include "common/core/error.hpp"
#include "common/core/simd.hpp"
#include "common/match/threads.hpp"
#include "common/net/acceptor.hpp"
#include "server/data_folder.hpp"
#include "server/front_page.hpp"
#include "server/live/simulation_thread.hpp"
#include "server/sessions/hub.hpp"

namespace arena {
namespace {

constexpr std::chrono::milliseconds kTimekeepingPeriod{100};
constexpr std::chrono::seconds kStuckTime{5};
constexpr std::chrono::seconds kFarewellTime{1};

// Where others reach a server that listens at `bound`.
net::Address public_address(const Settings& settings, net::Address bound) {
  if (settings.public_address) return *settings.public_address;
  if (bound.host == "0.0.0.0" || bound.host == "::") bound.host = "localhost";
  return bound;
}

class Server {
 public:
  explicit Server(const Settings& settings)
      : threads_(settings.threads.value_or(available_threads())), folder_(settings.data) {
    loop_.on_termination([this] { stopping_ = true; });
    const net::Identity identity = settings.certificate.empty()
                                       ? folder_.identity()
                                       : net::Identity(settings.certificate, settings.key);
    const std::string host_token = folder_.host_token();
    acceptor_.emplace(loop_, settings.listen, identity,
                      net::Routes{[this](std::string_view path) { return page(path); },
                                  [this](auto link) { hub_->admit(std::move(link)); }});
    address_ = public_address(settings, acceptor_->address());
    const net::Invite host{address_, host_token, identity.fingerprint()};
    folder_.check_database();
    league_.emplace(folder_, host, accounts_, metrics_);
    folder_.save_host_invite(host);
    arenas_.emplace(settings.arenas, league_->vault(settings.fresh));
    league_->start(*arenas_);
    hub_.emplace(
        *arenas_, *league_, accounts_, metrics_, [this](auto task) { loop_.post(std::move(task)); },
        net::Clock::now());
    simulation_.emplace(*arenas_, loop_, metrics_,
                        [this](Dispatch dispatch) { hub_->deliver(std::move(dispatch)); });
  }

  void run() {
    spdlog::info("kernels run on {}", simd_target_name());
    fmt::print("listening on {}\nthe host's invite is in {}\n", acceptor_->address().text(),
               folder_.host_invite_file().string());
    std::fflush(stdout);
    keep_time();
    loop_.run_until([this] { return stopping_; });

    spdlog::info("shutting down");
    acceptor_.reset();
    hub_->close_all("the server is shutting down");
    loop_.run_until([this] { return hub_->empty(); }, kFarewellTime);
    simulation_.reset();
    arenas_->save_all();
  }

  // The league's threads reach into the other members, so they end first.
  ~Server() {
    simulation_.reset();
    if (league_) league_->finish();
  }

 private:
  void keep_time() {
    hub_->keep_time(net::Clock::now());
    loop_.after(kTimekeepingPeriod, [this] { keep_time(); });
  }

  net::Page page(std::string_view path) const {
    if (path == "/metrics")
      return {200, metrics_.text(), "text/plain; version=0.0.4; charset=utf-8"};
    if (path == "/healthz") {
      if (simulation_->silence() > kStuckTime) return {503, "the simulation is stuck\n"};
      return {200, "ok\n"};
    }
    if (path != "/") return {404, "there is no such page\n"};
    return {200, front_page(address_, accounts_.open_to_all(), hub_->arena_list(), *league_),
            "text/html; charset=utf-8"};
  }

  ThreadLimit threads_;
  DataFolder folder_;
  Metrics metrics_;
  net::Loop loop_;
  net::Address address_;
  bool stopping_ = false;
  Accounts accounts_;
  std::optional<League> league_;
  std::optional<Arenas> arenas_;
  std::optional<Hub> hub_;
  std::optional<net::Acceptor> acceptor_;
  std::optional<SimulationThread> simulation_;
};

}  // namespace

void serve(const Settings& settings) {
  net::allow_many_connections();
  try {
    Server(settings).run();
  } catch (const SQLite::Exception& error) {
    throw Error("can't use the database in {}: {}", settings.data.string(), error.what());
  }
}

}  // namespace arena
