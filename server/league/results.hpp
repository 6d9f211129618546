// Played series, and the recordings that are kept of their matches.
#pragma once

#include "common/contest/ratings.hpp"
#include "server/league/entries.hpp"

namespace arena {

// A match's id is its series' id times this, plus its number in the series.
inline constexpr Id kMatchesPerSeriesId = 10'000;

// The kind of series that isn't rated: whoever picks the pairings could steer any rating.
inline constexpr const char* kChallenge = "challenge";

struct PlayedSeries {
  Tally tally() const;

  Series series;
  std::array<std::string, 2> hashes;
  SeriesResult result;
  std::string recording;  // of its first match, if that is to be kept
  int rules_version = 0;
};

// Seeds that nobody can predict, and that tell nothing of any other.
Series fresh_series(const GameInfo& game, int seeds);

// Runs on any thread.
PlayedSeries play_pair(const Series& series, const std::array<Contender, 2>& pair, bool record);

class Results {
 public:
  explicit Results(Database& database,
                   std::int64_t most_recording_bytes = limits::kKeptRecordingBytes)
      : database_(database), most_recording_bytes_(most_recording_bytes) {}

  // Within the caller's transaction, or one of its own. Returns the id of its first match, or
  // nothing if one of its pilots was deleted while it was played.
  std::optional<Id> store(const PlayedSeries& played, const std::string& kind);
  // The same for a challenge. The challenger's oldest give way.
  std::optional<Id> store_challenge(const PlayedSeries& played, OwnerId challenger);
  // The oldest give way. On a nearly full disk it isn't kept, as it can be made again.
  void keep_recording(Id match, const std::string& file);
  // Kept recordings that show a pilot's name, and can be made again, are dropped.
  void forget_recordings(const Entry& entry);

  // Throws if there is no such match.
  PlayedSeries load(Id match);
  std::optional<std::string> kept_recording(Id match);
  std::optional<Id> latest_match(const GameInfo& game, const std::string& one,
                                 const std::string& other);
  void for_each_tally(
      const GameInfo& game,
      const std::function<void(const std::string&, const std::string&, const Tally&)>& visit);
  // The latest series of a game, or of one pilot in it.
  proto::Table list(const GameInfo& game, const std::string& hash);

 private:
  Database& database_;
  std::int64_t most_recording_bytes_;
};

}  // namespace arena
