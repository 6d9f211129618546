#include <numbers>

#include "common/contest/ratings.hpp"
#include "common/contest/replay.hpp"
#include "common/contest/tournament.hpp"
#include "common/core/files.hpp"
#include "common/stock/stock.hpp"
#include "common/train/evaluation.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/pilots.hpp"
#include "tests/support/process.hpp"

namespace arena::test {
namespace {

Tally tally(int wins, int losses, int draws = 0) {
  Tally all;
  for (const auto& [count, points] : {std::pair(wins, 1.0), {losses, 0.0}, {draws, 0.5}}) {
    for (int i = 0; i < count; ++i) all.add_seed(points, 1);
  }
  return all;
}

TEST(Ratings, MatchTheCheckValues) {
  const std::vector<Rivalry> ring{{0, 1, tally(2, 0)}, {1, 2, tally(1, 0)}, {2, 0, tally(1, 0)}};
  const std::vector<Rating> three = fit_ratings(3, ring, 0);
  for (int player = 0; const double strength : {0.419618, -0.419618, 0.0}) {
    EXPECT_NEAR(three[player++].value * std::numbers::ln10 / 400, strength, 1e-5);
  }
  const std::vector<Rating> two =
      fit_ratings(2, std::vector<Rivalry>{{0, 1, tally(136, 96, 111)}}, 0);
  EXPECT_NEAR(two[0].value - two[1].value, 40.70, 0.01);
  EXPECT_NEAR((two[0].high - two[0].low) / 2, 30.43, 0.01);
}

TEST(Ratings, AnUnbeatenPlayerStaysFiniteAndUncertain) {
  const std::vector<Rating> ratings =
      fit_ratings(3, std::vector<Rivalry>{{0, 1, tally(500, 0)}}, 1);
  EXPECT_GT(ratings[0].value - ratings[1].value, 800);
  EXPECT_LT(ratings[0].value - ratings[1].value, 2000);
  EXPECT_GT(ratings[0].margin(), 100);
  EXPECT_GT(ratings[2].margin(), 100);
}

TEST(Ratings, FindTrueStrengthsInAnyOrderWithIntervalsThatCoverThem) {
  constexpr int kPlayers = 60;
  const auto truth = [](int player) { return 10 * (player - (kPlayers - 1) / 2.0); };
  Random random(1, Purpose::start);
  std::vector<Rivalry> pairings;
  for (int first = 0; first < kPlayers; ++first) {
    for (int second = 0; second < first; ++second) {
      Tally& between = pairings.emplace_back(Rivalry{first, second}).tally;
      // Both matches of a seed go the same way, so they must count as one.
      for (int seed = 0; seed < 20; ++seed) {
        between.add_seed(random.uniform(0, 1) < win_chance(truth(first) - truth(second)) ? 2 : 0,
                         2);
      }
    }
  }
  const std::vector<Rating> ratings = fit_ratings(kPlayers, pairings, 1);
  std::ranges::reverse(pairings);
  for (Rivalry& each : pairings) each = {each.second, each.first, each.tally.reversed()};
  const std::vector<Rating> again = fit_ratings(kPlayers, pairings, 1);
  int covered = 0;
  for (int player = 0; player < kPlayers; ++player) {
    covered += ratings[player].low < truth(player) && truth(player) < ratings[player].high ? 1 : 0;
    EXPECT_NEAR(again[player].value, ratings[player].value, 1e-3);
    EXPECT_NEAR(again[player].high, ratings[player].high, 1e-2);
    EXPECT_NEAR(ratings[player].margin(), 24, 5);
  }
  EXPECT_GE(covered, 53);
}

std::vector<int> places(const std::vector<Placing>& placings) {
  std::vector<int> all;
  std::ranges::transform(placings, std::back_inserter(all), &Placing::place);
  return all;
}

TEST(Tournaments, PlaceTheField) {
  const Meet last_wins = [](int first, int second) {
    return Meeting{first > second ? 4.0 : 0.0, 4};
  };
  EXPECT_THAT(places(round_robin(4, last_wins)), testing::ElementsAre(4, 3, 2, 1));
  // 0, 1 and 2 have byes.
  EXPECT_THAT(places(knockout(5, last_wins)), testing::ElementsAre(3, 3, 2, 5, 1));
  const Meet tie = [](int, int) { return Meeting{2, 4}; };
  EXPECT_THAT(places(round_robin(3, tie)), testing::ElementsAre(1, 1, 1));
  EXPECT_THAT(places(knockout(4, tie)), testing::ElementsAre(1, 2, 3, 3));
  EXPECT_THAT(places(knockout(1, tie)), testing::ElementsAre(1));
}

std::vector<Contender> stock_pair(const GameInfo& game) {
  std::vector<Contender> pair;
  for (const StockPilot* stock : stock_for(game.name)) {
    if (pair.size() < 2) pair.push_back({stock->name, std::make_shared<Pilot>(stock->file.pilot)});
  }
  return pair;
}

TEST(Series, APilotAgainstItselfScoresHalfInEveryGame) {
  for (const GameInfo& game : catalogue()) {
    const Pilot& pilot = stock_for(game.name).front()->file.pilot;
    const SeriesResult result = play_series({&game, "", episode_seeds(1, Purpose::evaluation, 5)},
                                            std::array{&pilot, &pilot});
    EXPECT_EQ(result.total_points(0), static_cast<double>(result.scores.size()) / 2) << game.name;
  }
}

TEST(Series, ARecordingShowsTheMatchThatWasRatedInEveryGame) {
  for (const GameInfo& game : catalogue()) {
    const std::vector<Contender> pair = stock_pair(game);
    const Series series{&game, "", episode_seeds(2, Purpose::evaluation, 3)};
    const SeriesResult result = play_series(series, pilots_of(pair));
    const int last = static_cast<int>(result.scores.size()) - 1;
    Recording recording(record_match(series, pair, last));
    for (const MatchRecord::Seat& seat : recording.record().seats) {
      EXPECT_EQ(seat.score, result.scores[last][seat.name == pair[0].name ? 0 : 1]) << game.name;
    }
    EXPECT_FALSE(recording.scene(recording.scenes() - 1).banner.empty());
    verify_recording(recording, game, std::array{*pair[0].pilot, *pair[1].pilot});
    EXPECT_REFUSED(verify_recording(recording, game, std::array{*pair[0].pilot}),
                   "none of the given pilots");
  }
}

TEST(Series, AForgedRecordingFailsVerification) {
  const GameInfo& race = find_game("race");
  const std::vector<Contender> pair = stock_pair(race);
  Recording honest(record_match({&race, "", {4}}, pair, 0));
  const auto forged = [&](float extra_score, int nudge) {
    Recorder recorder;
    for (int index = 0; index < honest.scenes(); ++index) {
      Scene scene = honest.scene(index);
      if (index == 77) scene.columns[Scene::kX][0] += nudge;
      recorder.add(scene);
    }
    MatchRecord record = honest.record();
    record.seats[0].score += extra_score;
    Recording forgery(recorder.finish(honest.stage(), record));
    verify_recording(forgery, race, std::array{*pair[0].pilot, *pair[1].pilot});
  };
  forged(0, 0);
  EXPECT_REFUSED(forged(1, 0), "comes out differently");
  EXPECT_REFUSED(forged(0, 1), "frame 77");
}

TEST(Series, ARecordingOfFormatVersionOneStillPlays) {
  Recording recording(read_file(data_file("version1.replay"), 1 << 20));
  ASSERT_EQ(recording.scenes(), 602);
  for (int index = 0; index < recording.scenes(); ++index)
    EXPECT_EQ(recording.scene(index).ships(), 2);
  EXPECT_THAT(recording.scene(601).banner, testing::HasSubstr("wins"));
}

}  // namespace
}  // namespace arena::test
