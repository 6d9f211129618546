// Every limit on what users and peers may bring. docs/hosting.md lists them.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace arena::limits {

inline constexpr int kArenas = 64;
inline constexpr int kShipsPerArena = 250'000;
inline constexpr int kPropsPerScene = 1'000'000;
inline constexpr int kNameBytes = 40;
inline constexpr std::size_t kLabelBytes = 200;  // of any text in a stage or a frame
inline constexpr int kSpeed = 64;
inline constexpr int kThreads = 256;
inline constexpr int kPracticeTicks = 1'000'000;
inline constexpr std::size_t kSettingsBytes = 1 << 20;
inline constexpr std::size_t kInviteBytes = 4096;

inline constexpr int kPilotWeights = 1'000'000;
inline constexpr float kWeightSize = 1e15f;
inline constexpr int kPilotLayers = 32;
inline constexpr int kLayerNeurons = 4096;
inline constexpr int kPilotInputs = 1024;
inline constexpr int kPilotOutputs = 64;
inline constexpr int kDecisionTicks = 160;
inline constexpr std::size_t kPilotBytes = 9 << 20;
inline constexpr std::size_t kPilotDescriptionBytes = 256 << 10;
inline constexpr std::size_t kRecordingBytes = 1 << 30;

inline constexpr std::size_t kOnnxBytes = 20 << 20;  // and as much again in files beside it
inline constexpr int kOnnxFields = 500'000;
inline constexpr int kOnnxRank = 8;
inline constexpr int kOnnxSteps = 1 << 24;

inline constexpr std::int64_t kWeightsPerArena = 200'000'000;
inline constexpr std::int64_t kEntrantWeightsPerArena = 4'000'000;
// Multiplications in one tick, of the launched ships in an arena.
inline constexpr std::int64_t kTickCostPerEntrant = 2'000'000;
inline constexpr std::int64_t kTickCostOfEntrants = 8'000'000;
inline constexpr int kGuestsPerArena = 1024;
inline constexpr int kShipsPerEntrant = 8;
inline constexpr std::chrono::seconds kSteeringSilence{5};

inline constexpr int kEntrants = 5000;
inline constexpr int kPilotsPerEntrant = 20;  // on the ladders at once
inline constexpr int kVersionsPerEntrant = 1000;
inline constexpr std::int64_t kStoredBytesPerEntrant = 256 << 20;
inline constexpr int kSeedsPerSeries = 1024;
inline constexpr int kJobsPerAccount = 4;  // challenges, recordings and checks that are waiting
inline constexpr int kQueuedJobs = 256;
inline constexpr int kQueuedLeagueRequests = 1024;
inline constexpr std::size_t kQueuedLeagueBytes = 256 << 20;
inline constexpr int kLeagueRequestsPerEntrant = 128;
inline constexpr int kLeagueRequestsOfSpectators = 512;
inline constexpr std::size_t kLeagueBytesPerEntrant = 64 << 20;
inline constexpr int kKeptChallenges = 1000;  // of each entrant
inline constexpr int kKeptRecordings = 5000;
inline constexpr std::int64_t kKeptRecordingBytes = std::int64_t{1} << 30;
inline constexpr std::int64_t kStoredPilotBytes = std::int64_t{8} << 30;  // of all entrants
inline constexpr std::int64_t kFreeDiskBytes = 64 << 20;  // that uploads and recordings leave

inline constexpr int kTargetsPerSpectator = 8;
inline constexpr int kTargetsPerArena = 256;
// Placing or moving a target looks at every ship, so a large arena takes fewer in each scene.
inline constexpr int kTargetRequestsTimesShips = 2'000'000;
inline constexpr int kCommandsPerSecond = 60;
inline constexpr int kCommandBurst = 120;
inline constexpr std::size_t kQueuedCommands = 4096;

inline constexpr int kConnections = 8192;
inline constexpr int kConnectionsPerAddress = 1024;
inline constexpr std::size_t kWrongTokensPerAddress = 256;  // different ones, in kLockOutTime
inline constexpr std::size_t kWatchedAddresses = 4096;      // with wrong tokens or kicks
inline constexpr std::size_t kClientMessageBytes = 64 << 10;
inline constexpr std::size_t kLoggedInMessageBytes = kPilotBytes + kClientMessageBytes;
inline constexpr std::size_t kServerMessageBytes = 32 << 20;
inline constexpr std::size_t kBacklogFrames = 20;
inline constexpr std::size_t kBacklogBytes = 1 << 20;
inline constexpr std::size_t kBacklogMessages = 512;
inline constexpr int kSendBufferBytes = 64 << 10;
inline constexpr int kShipsInDetail = 1280;  // in the tiles under a view; past it comes density

inline constexpr std::chrono::seconds kHandshakeTime{10};
inline constexpr std::chrono::seconds kSilenceTime{20};
inline constexpr std::chrono::seconds kStallTime{10};
inline constexpr std::chrono::minutes kLockOutTime{10};
inline constexpr std::chrono::minutes kLongestKick{7 * 24 * 60};

}  // namespace arena::limits
