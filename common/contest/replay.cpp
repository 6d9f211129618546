#include "common/contest/replay.hpp"

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace arena {
namespace {

std::string verdict(const MatchRecord& record) {
  std::vector<MatchRecord::Seat> seats = record.seats;
  std::ranges::stable_sort(seats, std::greater(), &MatchRecord::Seat::score);
  std::vector<std::string> scores;
  scores.reserve(seats.size());
  for (const MatchRecord::Seat& seat : seats) scores.push_back(fmt::format("{:.5g}", seat.score));
  return fmt::format("{}, {}",
                     seats[0].score == seats[1].score ? "A draw" : seats[0].name + " wins",
                     joined(scores, " : "));
}

}  // namespace

std::vector<const Pilot*> pilots_of(std::span<const Contender> contenders) {
  std::vector<const Pilot*> pilots;
  pilots.reserve(contenders.size());
  for (const Contender& each : contenders) pilots.push_back(each.pilot.get());
  return pilots;
}

std::string record_match(const Series& series, std::span<const Contender> contenders, int index) {
  const GameInfo& game = *series.game;
  const int rotations = series.rotations(static_cast<int>(contenders.size()));
  const std::uint64_t seed = series.seeds[index / rotations];
  std::vector<Contender> seated(contenders.begin(), contenders.end());
  std::ranges::rotate(seated, seated.begin() + index % rotations);
  Match match(seated_match(game, series.course, pilots_of(seated), {&seed, 1}));
  Stage stage = match.stage();
  stage.arena = game.name;
  stage.accepts_targets = false;
  stage.keys.clear();

  Recorder recorder;
  Scene last;
  match.play_out(game.episode_ticks, [&](const Scene& scene) {
    if (series.check_in) series.check_in();
    last = scene;
    const Tick left =
        (game.episode_ticks - scene.tick + game.ticks_per_second - 1) / game.ticks_per_second;
    if (last.caption.empty()) last.caption = fmt::format("{}:{:02}", left / 60, left % 60);
    recorder.add(last);
  });
  MatchRecord record{game.name, game.rules_version, match.spec().course, seed, {}, match.hash()};
  for (int seat = 0; const Contender& each : seated) {
    record.seats.push_back(
        {each.name, content_hash(*each.pilot), match.game().outcome(seat++).score});
    stage.squads.push_back({1, each.name, shape_text(each.pilot->design)});
  }
  last.flashes.clear();
  last.arrivals.clear();
  std::ranges::fill(last.columns[Scene::kNozzles], 0);
  last.banner = verdict(record);
  recorder.add(last);
  return recorder.finish(stage, record);
}

void verify_recording(Recording& recording, const GameInfo& game, std::span<const Pilot> known) {
  const MatchRecord& record = recording.record();
  if (record.rules_version != game.rules_version) {
    throw Error(
        "it was played by version {} of the {} rules, and this program has version {}; it "
        "can still be watched",
        record.rules_version, game.name, game.rules_version);
  }
  std::vector<Contender> seated;
  for (const MatchRecord::Seat& seat : record.seats) {
    const auto found = std::ranges::find(known, seat.pilot_hash, content_hash);
    if (found == known.end()) {
      throw Error("none of the given pilots is {}, whose hash starts {}", in_quotes(seat.name),
                  seat.pilot_hash.substr(0, 12));
    }
    seated.push_back({seat.name, std::make_shared<Pilot>(*found)});
  }
  Recording again(record_match({&game, record.course, {record.seed}}, seated, 0));
  if (again.record() != record || again.scenes() != recording.scenes()) {
    throw Error(
        "the match comes out differently: its hash is {:016x}, and the recording says {:016x}",
        again.record().state_hash, record.state_hash);
  }
  for (int scene = 0; scene < again.scenes(); ++scene) {
    for (const Scene::Column column : {Scene::kX, Scene::kY, Scene::kScore}) {
      if (again.scene(scene).columns[column] != recording.scene(scene).columns[column]) {
        throw Error("frame {} is not what the match gives", scene);
      }
    }
  }
}

}  // namespace arena
