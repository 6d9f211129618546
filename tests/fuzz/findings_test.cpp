// One test for each kind of fault that has shown up in the code that is fuzzed.

#include "common/net/address.hpp"
#include "tests/fuzz/bad_server.hpp"
#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/plain_frames.hpp"
#include "tests/server/rig.hpp"

namespace arena::fuzz {
namespace {

TEST(Findings, ErrorsInSettingsRepeatNoControlCharacter) {
  EXPECT_REFUSED(parse_settings("threads = fals\x1b", "arenas.toml"), "'fals?'");
  EXPECT_REFUSED(parse_settings("[[arena]]\ndrawing = \"\\u001b[2J\"", "arenas.toml"),
                 "can't read ?[2J");
}

TEST(Findings, OnlyAnIpv6AddressHasAZone) {
  EXPECT_REFUSED(net::Address::parse("[host%eth0]"), "is not an address");
  EXPECT_EQ(net::Address::parse("[fe80::1%eth0]:1").text(), "[fe80::1%eth0]:1");
  EXPECT_EQ(net::Address::parse("[localhost]:1").text(), "localhost:1");
}

TEST(Findings, AFrameOfNoShipsCantComeBeforeItsStage) {
  proto::ServerMessage message;
  message.mutable_frame()->set_sequence(1);
  std::string reason;
  const auto note_loss = [&](viewer::Session& session, auto...) { reason = session.loss_reason(); };
  EXPECT_FALSE(play_stream(from_parts({"", message.SerializeAsString()}), note_loss));
  EXPECT_THAT(reason, testing::HasSubstr("a frame came before its stage"));
}

// A viewer keeps many scenes, and compares each target with every other.
TEST(Findings, TheListsOfAFrameAreBounded) {
  proto::Frame frame;
  FrameSealer().seal(frame);
  for (int count = 0; count <= limits::kShipsPerArena; ++count) frame.add_flashes();
  for (int count = 0; count < limits::kTargetsPerArena; ++count) frame.add_targets();
  EXPECT_EQ(SightDecoder().decode(frame).flashes.size(), limits::kShipsPerArena);
  frame.add_targets();
  EXPECT_REFUSED(SightDecoder().decode(frame), "limit of 256 targets");
}

// A viewer measures them for every picture.
TEST(Findings, TheTextsOfAnInspectionAreBounded) {
  const std::string essay(1000, 'x');
  proto::Inspection message;
  message.add_gauges()->set_unit(essay);
  message.add_input_names(essay);
  for (int layer = 0; layer < 2; ++layer) message.add_layers()->add_values(0);
  const viewer::Inspection inspection = viewer::read_inspection(message);
  EXPECT_EQ(inspection.gauges.at(0).unit.size(), limits::kLabelBytes);
  EXPECT_EQ(inspection.input_names.at(0).size(), limits::kLabelBytes);
}

TEST(Findings, EmptyNamesCountTowardsTheMemoryOfWaitingRequests) {
  test::VirtualServer server({ArenaSettings{.ships = 1}});
  proto::LeagueRequest request;
  while (request.names_size() * sizeof(std::string) <= limits::kLeagueBytesPerEntrant) {
    request.add_names();
  }
  ASSERT_LT(request.ByteSizeLong(), limits::kLoggedInMessageBytes);
  EXPECT_REFUSED(server.league.ask({proto::ENTRANT, 1}, std::move(request), [](const auto&) {}),
                 "64 MB waiting for one entrant");
}

}  // namespace
}  // namespace arena::fuzz
