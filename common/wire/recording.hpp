// Writes and plays recordings.
#pragma once

#include <string>
#include <vector>

#include "common/sim/stage.hpp"
#include "common/wire/frame_codec.hpp"

namespace arena {

inline constexpr std::uint32_t kRecordingFormatVersion = 1;

// What is needed, beside the pilots, to simulate a match again and know that it came out the same.
struct MatchRecord {
  struct Seat {
    std::string name;
    std::string pilot_hash;
    float score = 0;
    bool operator==(const Seat&) const = default;
  };

  std::string game;
  int rules_version = 0;
  std::string course;
  std::uint64_t seed = 0;
  std::vector<Seat> seats;
  std::uint64_t state_hash = 0;
  bool operator==(const MatchRecord&) const = default;
};

class Recorder {
 public:
  // Sets the scene's time, which in a recording goes by the number of scenes.
  void add(Scene scene);
  // The file's bytes.
  std::string finish(const Stage& stage, const MatchRecord& record) const;

 private:
  FrameEncoder encoder_;
  int scenes_ = 0;
  std::string frames_;
};

class Recording {
 public:
  // Throws if the bytes are no recording, or not a whole one.
  explicit Recording(std::string_view bytes);

  const Stage& stage() const { return stage_; }
  const MatchRecord& record() const { return record_; }
  // At least one; kScenesPerSecond of them make a second.
  int scenes() const { return static_cast<int>(spans_.size()); }
  // Any scene costs at most a hundred frames, and the next one only one. Throws on damage.
  const Scene& scene(int index);

 private:
  Stage stage_;
  MatchRecord record_;
  std::string frames_;
  std::vector<std::pair<int, int>> spans_;  // each frame's start and size
  FrameDecoder decoder_;
  int decoded_ = -1;
};

}  // namespace arena
