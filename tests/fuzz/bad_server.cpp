#include "tests/fuzz/bad_server.hpp"

#include "common/core/text.hpp"
#include "common/games/catalogue.hpp"
#include "server/league/table.hpp"
#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/plain_frames.hpp"
#include "tests/server/rig.hpp"

namespace arena::fuzz {
namespace {

constexpr int kScenesPerStream = 5;
constexpr int kRequestsToAnswer = 6;

// More of the same would only slow the fuzzer down.
void thin_out(proto::Stage& stage) {
  const auto keep_few = [](auto& list) {
    if (list.size() > 3) list.DeleteSubrange(3, list.size() - 3);
  };
  keep_few(*stage.mutable_call_signs());
  keep_few(*stage.mutable_bodies());
  keep_few(*stage.mutable_scenery()->mutable_parts());
  for (auto& body : *stage.mutable_bodies()) keep_few(*body.mutable_parts());
  for (auto& shape : *stage.mutable_shapes()) keep_few(*shape.mutable_parts());
}

// What a spectator who follows ship 0 gets. It makes one of `requests` before each scene.
Inputs tap(test::VirtualServer& server, const std::vector<proto::ClientMessage>& requests,
           bool sealed = false) {
  Inputs messages;
  const std::shared_ptr<test::Peer> peer = server.spectator(requests[0]);
  peer->on_message = [&](proto::ServerMessage message) {
    if (message.has_stage()) thin_out(*message.mutable_stage());
    if (message.has_frame() && !sealed) make_plain(*message.mutable_frame());
    if (message.has_welcome()) message.mutable_welcome()->clear_arenas();
    if (!message.has_reply()) messages.push_back(message.SerializeAsString());
  };
  proto::ClientMessage follow;
  follow.mutable_follow()->set_ship(0);
  peer->say(follow);
  for (int scene = 1; scene <= kScenesPerStream; ++scene) {
    if (scene < std::ssize(requests)) peer->say(requests[scene]);
    server.step(1, peer.get());
  }
  peer->listener->on_closed("done");
  return messages;
}

// All that is not part of a stream.
void add_news(Inputs& messages, const proto::ArenaList& arenas) {
  proto::ServerMessage message;
  *message.mutable_arenas() = arenas;
  messages.push_back(message.SerializeAsString());
  proto::Table& table = *message.mutable_reply()->mutable_table();
  table = new_table({"name", "owner", "rating", "low", "high", "matches"});
  add_row(table, "ace", "ada", 1500, 1400, 1600, 64);
  // The first two are the Hello and the Watch.
  for (int id = 3; id < 3 + kRequestsToAnswer; ++id) {
    message.mutable_reply()->set_id(id);
    messages.push_back(message.SerializeAsString());
  }
}

}  // namespace

Inputs server_streams() {
  std::vector<ArenaSettings> settings{
      {.name = "crowd", .seed = 1, .ships = limits::kShipsInDetail + 20, .learner = "classic"}};
  for (const GameInfo& game : catalogue()) {
    settings.push_back({.name = game.name, .game = game.name, .seed = 1, .ships = 2});
  }
  test::VirtualServer server(settings);
  const Region corner{{0, 0}, {100, 100}};
  const Region everything{{0, 0}, {1e6, 1e6}};
  const Region elsewhere{{2000, 900}, {2100, 1000}};
  std::vector<Inputs> streams{
      tap(server, {watch_request("crowd", corner), view_request(elsewhere)}),
      tap(server, {watch_request("crowd", everything), {}, {}, view_request(corner)}),
      tap(server, {watch_request("crowd", elsewhere), {}, view_request(everything)}),
      tap(server, {watch_request("chase"), {}, {}, watch_request("race")}, true)};
  add_news(streams.back(), server.hub.arena_list());
  for (const GameInfo& game : catalogue()) {
    for (const bool compact : {false, true}) {
      proto::ClientMessage watch = watch_request(game.name);
      watch.mutable_watch()->set_compact(compact);
      streams.push_back(tap(server, {watch, test::target_at(200, 200)}));
    }
  }
  Inputs seeds;
  for (char deed = 0; Inputs & parts : streams) {
    std::string deeds;
    while (deeds.size() < parts.size()) deeds += ++deed;
    parts.insert(parts.begin(), deeds);
    seeds.push_back(from_parts(parts));
  }
  return seeds;
}

bool play_stream(std::string_view input, const Show& show) {
  constexpr float kSeconds = 1.0F / kScenesPerSecond;
  constexpr float kLongerThanAnyRetry = 10;
  const Inputs parts = parts_of(input);
  if (parts.size() < 2) return false;
  std::shared_ptr<test::Peer> link;
  const auto dial = [&](net::Loop&, const net::Address&, const std::string&,
                        const net::Dialled& done) {
    done(link = std::make_shared<test::Peer>(), "");
  };
  viewer::Notices notices;
  viewer::Session session({.dial = dial}, "", 0, notices);
  FrameSealer sealer;
  bool all_taken = true;
  for (std::size_t index = 1; index < parts.size(); ++index) {
    proto::ServerMessage message;
    const bool is_frame = message.ParseFromString(parts[index]) && message.has_frame();
    if (is_frame) sealer.seal(*message.mutable_frame());
    link->listener->on_message(is_frame ? message.SerializeAsString() : parts[index]);
    while (std::exchange(link->in_flight, nullptr)) link->listener->on_sent();
    const std::optional<std::string> closed = link->closed;
    if (closed) {
      require(printable(*closed) == *closed, "the reason for closing is printable");
      link->listener->on_closed(*closed);
      all_taken = false;
    }
    if (!accepts([&] { session.poll(closed ? kLongerThanAnyRetry : kSeconds); })) return false;
    show(session, index <= parts[0].size() ? parts[0][index - 1] : 0, kSeconds);
  }
  return all_taken;
}

}  // namespace arena::fuzz
