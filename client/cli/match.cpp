// arena match and arena verify: series on this machine, by the server's own code.

#include "client/cli/commands.hpp"
#include "client/cli/game_options.hpp"
#include "client/cli/league_command.hpp"
#include "client/cli/output.hpp"
#include "client/cli/progress.hpp"
#include "common/contest/replay.hpp"
#include "common/core/limits.hpp"
#include "common/stock/stock.hpp"
#include "common/train/evaluation.hpp"

namespace arena::cli {
namespace {

struct MatchOptions {
  std::vector<std::string> pilots;
  GameOptions where;
  int seeds = 100;
  std::optional<std::uint64_t> exact_seed;
  Output recording;
  Report report;
};

void play(MatchOptions& options) {
  const ThreadLimit threads(options.where.threads);
  if (!options.where.drawing.empty())
    throw Error("--course: matches are played on a game's own courses, not on drawings");
  std::vector<Contender> contenders;
  contenders.reserve(options.pilots.size());
  for (const std::string& reference : options.pilots) {
    contenders.push_back({is_stock(reference) ? lower_case(reference) : pilot_name(reference),
                          std::make_shared<Pilot>(options.where.load(reference).pilot)});
  }
  const std::string& record_to = options.recording.path();
  if (!record_to.empty()) options.recording.check(record_to);
  const Series series{
      &options.where.game(), options.where.course,
      options.exact_seed ? std::vector{*options.exact_seed}
                         : episode_seeds(options.where.seed(), Purpose::evaluation, options.seeds)};
  const Progress clock;
  const SeriesResult result = play_series(series, pilots_of(contenders));
  const auto matches = static_cast<double>(result.scores.size());
  const double rate = matches / clock.elapsed_seconds();
  if (!record_to.empty()) options.recording.write(record_to, record_match(series, contenders, 0));

  Json object{{"matches", number(matches)},
              {"matches_per_second", rate},
              {"hash", fmt::format("{:016x}", result.state_hash)}};
  std::vector<std::vector<std::string>> rows{{"pilot", "win share", "mean score"}};
  for (int pilot = 0; pilot < std::ssize(contenders); ++pilot) {
    double score = 0;
    for (const std::vector<float>& match : result.scores) score += match[pilot] / matches;
    const double share = result.total_points(pilot) / matches;
    object["pilots"].push_back(
        {{"name", contenders[pilot].name}, {"win_share", share}, {"mean_score", score}});
    rows.push_back({contenders[pilot].name, fmt::format("{:.1f}%", 100 * share),
                    fmt::format("{:.2f}", score)});
  }
  options.report.print(object, fmt::format("{}{} matches of {}, {:.0f} a second", table(rows),
                                           matches, series.game->name, rate));
}

void verify_file(const std::vector<std::string>& files, const Report& report) {
  std::vector<Pilot> known;
  for (const std::string& reference : std::span(files).subspan(1))
    known.push_back(load_pilot(reference).pilot);
  for (const StockPilot& stock : stock_pilots()) known.push_back(stock.file.pilot);
  const std::string bytes = read_file(files.front(), limits::kRecordingBytes);
  try {
    Recording recording(bytes);
    const MatchRecord& record = recording.record();
    verify_recording(recording, find_game(record.game), known);
    const std::string hash = fmt::format("{:016x}", record.state_hash);
    Json object{{"verified", true}, {"hash", hash}, {"game", record.game}, {"seed", record.seed}};
    for (const auto& seat : record.seats)
      object["pilots"].push_back({{"name", seat.name}, {"score", number(seat.score)}});
    report.print(object, fmt::format("verified: seed {} of {} gives every frame, and hash {}",
                                     record.seed, record.game, hash));
  } catch (const Error& error) {
    throw Error("{}: {}", files.front(), error.what());
  }
}

void add_verify(Command program) {
  const auto files = std::make_shared<std::vector<std::string>>();
  const LeagueCommand verify(program, "verify", "Simulate a match again, and compare",
                             League::VERIFY);
  const Flag local = verify.command().texts(
      "FILE", "", *files, "A recording, and then its pilots unless they are stock");
  verify.command()
      .value("--match", "ID", "A rated match, on the server, which has the private pilots",
             [&request = verify.request()](const auto& word) {
               request.set_match(parse_number<std::int64_t>(word, 1, INT64_MAX));
             })
      .excludes(local);
  verify.action([files](const LeagueCommand& self) {
    if (!files->empty()) return verify_file(*files, self.report());
    if (self.request().match() == 0) throw Error("give a recording, or --match");
    const proto::Reply reply = self.ask();
    self.report().print(
        {{"verified", true}, {"hash", reply.text()}, {"pilots", table_json(reply.table())}},
        fmt::format("{}verified: its series gives the same scores, and hash {}",
                    table_text(reply.table()), printable(reply.text())));
  });
}

}  // namespace

void add_match(Command program) {
  const auto options = std::make_shared<MatchOptions>();
  Command command = program.subcommand("match", "Play a series between pilots on this machine");
  command.texts("PILOT", "", options->pilots, "Files, or stock:NAME").required();
  options->where.add_flags(command);
  const Flag seeds = command.number("--seeds", options->seeds, 1, 1'000'000,
                                    "Each is played in every seat rotation");
  command
      .number("--match-seed", options->exact_seed, 0, UINT64_MAX,
              "Play this one seed, as `arena verify` prints it")
      .excludes(seeds);
  options->recording.add_optional_flags(command, "--record", "F.replay", "Record the first match");
  options->report.add_flag(command);
  command.action([options] { play(*options); });
  add_verify(program);
}

}  // namespace arena::cli
