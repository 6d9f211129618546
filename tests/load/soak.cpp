// A long run among healthy spectators, pests and uploads, and the verdicts on it.

#include <algorithm>
#include <csignal>
#include <span>

#include "common/core/error.hpp"
#include "common/games/catalogue.hpp"
#include "tests/load/pests.hpp"
#include "tests/load/regulars.hpp"
#include "tests/load/soak_arenas.hpp"
#include "tests/load/uploader.hpp"

namespace arena::load {
namespace {

constexpr std::chrono::milliseconds kTendingPeriod{50};
// In a shorter run the server is still warming up, and one hiccup of the machine's looks large.
constexpr int kShortestTrendSeconds = 240;
constexpr double kLeastFrameShare = 0.999;
constexpr double kLeastTickShare = 0.99;
constexpr double kMostGrowth = 0.05;

struct Sample {
  double seconds = 0;  // by the frame's stamp, since this program may be slow to read it
  double tick = 0;
  double megabytes = 0;
  double descriptors = 0;
};

class Verdicts {
 public:
  void judge(bool passed, const std::string& finding) {
    fmt::print("{}  {}\n", passed ? "pass" : "FAIL", finding);
    failures_ += passed ? 0 : 1;
  }
  void conclude() const {
    if (failures_ > 0) throw Error("the soak failed {} of its checks", failures_);
  }

 private:
  int failures_ = 0;
};

double tick_rate(const Sample& from, const Sample& to) {
  return to.seconds > from.seconds ? (to.tick - from.tick) / (to.seconds - from.seconds) : 0;
}

// `samples` are a second apart.
void judge_trends(std::span<const Sample> samples, Verdicts& verdicts) {
  constexpr std::size_t kMinute = 60;
  double slowest = tick_rate(samples.front(), samples.back());
  for (std::size_t end = kMinute; end < samples.size(); ++end) {
    slowest = std::min(slowest, tick_rate(samples[end - kMinute], samples[end]));
  }
  verdicts.judge(slowest >= kLeastTickShare * find_game("chase").ticks_per_second,
                 fmt::format("{:.1f} ticks a second, and {:.1f} in the slowest minute",
                             tick_rate(samples.front(), samples.back()), slowest));

  for (const auto& [name, reading] :
       {std::pair("MB of memory", &Sample::megabytes), {"descriptors", &Sample::descriptors}}) {
    const auto median_of = [&, field = reading](std::size_t quarter) {
      std::vector<double> values;
      const std::size_t length = samples.size() / 4;
      for (const Sample& sample : samples.subspan(quarter * length, length)) {
        values.push_back(sample.*field);
      }
      return quantile(values, 0.5);
    };
    verdicts.judge(median_of(3) <= median_of(1) * (1 + kMostGrowth),
                   fmt::format("{}, by quarter: {:.1f}, {:.1f}, {:.1f}, {:.1f}", name, median_of(0),
                               median_of(1), median_of(2), median_of(3)));
  }
}

// The server's clock, as a spectator who stays throughout sees it.
struct Witness {
  Witness(net::Loop& loop, const test::Server& server)
      : client(loop, server.as_spectator(),
               {.scene =
                    [this](const Scene& scene) {
                      tick = scene.tick;
                      seconds = static_cast<double>(scene.time_ms) / 1000;
                    },
                .closed = [](const std::string& reason) { throw Error("{}", reason); }}) {
    client.request(watch_request(kSmallArena));
    loop.run_until([this] { return client.traffic().frames > 0; }, std::chrono::minutes(1));
  }

  Tick tick = 0;
  double seconds = 0;
  Client client;
};

void put_through_soak(test::Server& server, Size size) {
  const pid_t process = server.process().id();
  const std::chrono::seconds length(size.seconds);
  const bool trends = size.seconds >= kShortestTrendSeconds;
  net::Loop loop;
  const Witness witness(loop, server);
  Uploader uploader(loop, server);
  const int pest_count = size.spectators / 10;
  Regulars regulars(loop, server, size.spectators - pest_count,
                    std::min<Clock::duration>(std::chrono::minutes(1), length / 2));
  Pests pests(server, pest_count);

  std::vector<Sample> samples;
  const Clock::time_point start = Clock::now();
  const auto finished = [&] {
    const auto patience = std::chrono::minutes(pests.thrown_out() == 0 ? 1 : 0);
    return Clock::now() > start + length + patience;
  };
  for (; !finished(); run_for(loop, kTendingPeriod)) {
    regulars.tend();
    pests.tend();
    uploader.tend();
    if (Clock::now() < start + std::chrono::seconds(samples.size())) continue;
    samples.push_back({witness.seconds, static_cast<double>(witness.tick),
                       memory_bytes(process) / 1e6,
                       static_cast<double>(open_descriptors(process))});
    if (samples.size() % 60 != 0) continue;
    fmt::print(stderr, "minute {}: {:.1f} MB, {} descriptors, {} visits, {} uploads\n",
               samples.size() / 60, samples.back().megabytes, samples.back().descriptors,
               regulars.tally().visits, uploader.accepted());
  }
  regulars.dismiss();
  uploader.await_reply();

  Verdicts verdicts;
  const Regulars::Tally& tally = regulars.tally();
  const double share = static_cast<double>(tally.frames) / static_cast<double>(tally.frames_due);
  verdicts.judge(
      tally.failures.empty() && tally.frames > 0,
      fmt::format("{} healthy visits, to end with no bad checksum and no lost connection",
                  tally.visits));
  for (const auto& [reason, count] : tally.failures) fmt::print("      {}: {}\n", count, reason);
  verdicts.judge(pests.thrown_out() > 0,
                 fmt::format("{} visits by pests, and {} sessions of theirs ended by the server",
                             pests.visits(), pests.thrown_out()));
  verdicts.judge(uploader.accepted() > size.seconds / 10,
                 fmt::format("{} uploads, and {} rated matches", uploader.accepted(),
                             metric(server, "arena_rated_matches_total")));
  if (trends) {
    verdicts.judge(
        share >= kLeastFrameShare,
        fmt::format("{} of {} frames came: {:.4f}%", tally.frames, tally.frames_due, 100 * share));
    const double resyncs = metric(server, "arena_resyncs_total");
    verdicts.judge(resyncs > 0, fmt::format("stalled readers were skipped {} times", resyncs));
    judge_trends(samples, verdicts);
  } else {
    fmt::print("under {} seconds, so frames missed, the tick rate and growth aren't judged\n",
               kShortestTrendSeconds);
  }
  verdicts.conclude();
}

void tell_last_words(test::Process& server) {
  constexpr std::size_t kLogBytes = 2000;
  std::fflush(stdout);
  server.signal(SIGTERM);
  const int status = server.wait();
  const std::string log = server.errors();
  fmt::print(stderr, "the server's exit status is {}, and its log ends:\n{}", status,
             log.substr(log.size() - std::min(log.size(), kLogBytes)));
}

}  // namespace

void soak(Size size) {
  const test::TempFolder folder;
  test::Server server({"--config", folder.write("soak.toml", soak_settings())});
  try {
    put_through_soak(server, size);
  } catch (const Error&) {
    tell_last_words(server.process());
    throw;
  }
}

}  // namespace arena::load
