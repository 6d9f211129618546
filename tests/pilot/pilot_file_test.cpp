#include "common/pilot/pilot_file.hpp"

#include "common/core/limits.hpp"
#include "common/stock/stock.hpp"
#include "proto/pilot.pb.h"
#include "tests/support/errors.hpp"
#include "tests/support/pilots.hpp"
#include "tests/support/process.hpp"

namespace arena::test {
namespace {

const GameInfo& chase() {
  return find_game("chase");
}

PilotFile sample() {
  Match match(learners_on_classic(Learner::classic, 1, 1));
  match.advance(500);
  return {"chase", match.pilot(0), {"classic", "classic", 5, 6, {"abc"}, "arena train"}};
}

std::string edited(const std::function<void(proto::PilotFile&)>& edit) {
  proto::PilotFile message;
  message.ParseFromString(encode_pilot(sample()));
  edit(message);
  return message.SerializeAsString();
}

TEST(PilotFile, ComesBackWhole) {
  EXPECT_EQ(decode_pilot(encode_pilot(sample())), sample());
  const PilotFile large{"chase", random_pilot(chase(), "full", {500, 500}, 1, Activation::elu)};
  EXPECT_GT(large.pilot.weights.size(), 250'000);
  EXPECT_TRUE(decode_pilot(encode_pilot(large)) == large);
}

TEST(PilotFile, OfFormatVersionOneStillOpens) {
  const PilotFile file = load_pilot(data_file("version1.pilot"));
  EXPECT_EQ(content_hash(file.pilot),
            "9146fb77f2c004108f1c8d90b131e414b686d3c2283e10617821210051cf630e");
  EXPECT_EQ(shape_text(file.pilot.design), "5-5-5");
  EXPECT_EQ(file.pilot.momentum.size(), 50);
  EXPECT_EQ(file.origin.generations, 3);
}

TEST(PilotFile, EveryTruncationAndEveryFlippedByteIsRefused) {
  const std::string bytes = encode_pilot(sample());
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_REFUSED(decode_pilot(bytes.substr(0, size)), size < 20 ? "not a pilot" : "truncated");
    std::string flipped = bytes;
    flipped[size] ^= 0x10;
    EXPECT_THROW(decode_pilot(flipped), Error) << "byte " << size;
  }
}

TEST(PilotFile, EachFaultIsNamed) {
  EXPECT_REFUSED(decode_pilot(edited([](auto& file) { file.set_version(2); })), "version 2, newer");
  EXPECT_REFUSED(decode_pilot(edited([](auto& file) { file.set_weights(3, NAN); })),
                 "not a finite");
  EXPECT_REFUSED(decode_pilot(edited([](auto& file) { file.add_weights(1); })), "need 50 weights");
  EXPECT_REFUSED(decode_pilot(std::string(limits::kPilotBytes + 1, 'x')), "larger than the limit");
  EXPECT_REFUSED(check_pilot(random_pilot(chase(), "full", {1024, 1024}, 1)), "limit is 1000000");
  EXPECT_REFUSED(load_pilot("stock:acee"), "did you mean 'ace'");

  PilotFile stranger = sample();
  stranger.game = "golf";
  stranger.pilot.design.inputs[0].channel = "wind";
  EXPECT_REFUSED(check_fit(stranger, chase()), "made for 'golf' and can't play chase");
}

TEST(PilotFile, TheHashFollowsHowItFliesAndNothingElse) {
  Pilot pilot = sample().pilot;
  const std::string hash = content_hash(pilot);
  pilot.momentum.clear();
  EXPECT_EQ(content_hash(pilot), hash);
  pilot.design.inputs[1].scale = 2;
  EXPECT_NE(content_hash(pilot), hash);
}

TEST(Learning, ALearnerThatDivergesHarmsNeitherItsArenaNorItsFile) {
  Pilot wild = random_pilot(chase(), "full", {32, 32}, 1, Activation::relu);
  wild.design.layers.back().activation = Activation::linear;
  wild.design.learning_rate = 10;
  for (float& weight : wild.weights) weight *= 1e14f;
  const auto with = [](const Pilot& company) {
    MatchSpec spec = learners_on_classic(Learner::quick, 5, 1);
    spec.squads.push_back({3, std::make_shared<const std::vector<Pilot>>(1, company), true});
    auto match = std::make_unique<Match>(spec);
    match->advance(20'000);
    return match;
  };
  const auto stormy = with(wild);
  const auto calm = with(idle_pilot(chase()));
  EXPECT_EQ(stormy->pilot(4), calm->pilot(4));
  const Point at = stormy->scene().position(6);
  EXPECT_TRUE(at.x >= 0 && at.x <= 800 && at.y >= 0 && at.y <= 550);
  EXPECT_NE(stormy->pilot(6).weights, wild.weights);
  EXPECT_NO_THROW(encode_pilot({"chase", stormy->pilot(6)}));
}

TEST(Learning, RememberedOutputsAreThoseThatTheNetWouldGive) {
  Match school(learners_on_classic(Learner::quick, 1, 1));
  school.advance(3000);
  // Eight ships that share a net remember nothing; teachable ones do.
  Squad squad = fixed_squad(8, {school.pilot(0)});
  Match shared({&chase(), "classic", 1, {squad}});
  squad.teachable = true;
  Match remembering({&chase(), "classic", 1, {squad}});
  shared.advance(5000);
  remembering.advance(5000);
  EXPECT_TRUE(shared.scene() == remembering.scene());
}

}  // namespace
}  // namespace arena::test
