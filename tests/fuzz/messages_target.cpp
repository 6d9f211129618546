// Clients' messages: sent in turn to a new server, through its sessions to its arena and league. An
// input's first part names a game, and perhaps says "crowd" or "evolve". The others are messages,
// whose ids say who sends each and what follows it.

#include <future>

#include "common/core/hash.hpp"
#include "common/core/text.hpp"
#include "common/games/catalogue.hpp"
#include "common/wire/stage_codec.hpp"
#include "tests/fuzz/mended_pilot.hpp"
#include "tests/fuzz/parts.hpp"
#include "tests/server/rig.hpp"
#include "tests/support/pilots.hpp"
#include "tests/support/sights.hpp"

namespace arena::fuzz {
namespace {

using Request = proto::LeagueRequest;

// A stranger has to say its own Hello.
enum Sender { kSpectator, kEntrant, kHost, kStranger, kSenders };
enum Sequel { kNextScene, kSameScene, kLongSilence, kHangUp, kSequels };

constexpr std::uint32_t kMostLaunchedShips = 64;

struct Script {
  explicit Script(std::string arena) : arena(std::move(arena)) {}

  proto::ClientMessage& from(Sender sender, proto::ClientMessage message = {}) {
    message.set_id(sender);
    return messages.emplace_back(std::move(message));
  }
  Request& ask(Sender sender, Request::Action action, const Inputs& names = {}) {
    Request& request = *from(sender).mutable_league();
    request.set_action(action);
    request.set_game("chase");
    for (const std::string& name : names) request.add_names(name);
    return request;
  }
  std::string input() const {
    Inputs parts{arena};
    for (const auto& message : messages) parts.push_back(message.SerializeAsString());
    return from_parts(parts);
  }

  std::string arena;
  std::vector<proto::ClientMessage> messages;
};

std::string small_pilot(const GameInfo& game) {
  return encode_pilot({game.name, test::random_pilot(game, "", {}, 1)});
}

std::string flying_script(const GameInfo& game) {
  Script script(game.name);
  script.from(kSpectator, watch_request("main"));
  script.from(kEntrant, test::watch_plainly());
  script.from(kSpectator).mutable_follow()->set_ship(1);
  proto::Launch& launch = *script.from(kEntrant).mutable_launch();
  launch.set_pilot(small_pilot(game));
  launch.set_name("mine");
  launch.set_ships(2);
  script.from(kEntrant).mutable_board()->set_on(true);
  script.from(kEntrant).mutable_steer()->add_actions(1);
  script.from(kEntrant).mutable_save_ship()->set_ship(4);
  script.from(kHost).mutable_set_learning()->set_ship(0);
  script.from(kHost).mutable_reset()->set_nets(true);
  script.from(kEntrant).mutable_recall()->set_name("mine");
  return script.input();
}

std::string watching_script(const std::string& arena) {
  Script script(arena);
  script.from(kStranger, test::hello());
  script.from(kStranger, watch_request("", Region{{0, 0}, {300, 200}}));
  script.from(kStranger).mutable_follow()->set_ship(3);
  script.from(kStranger, test::target_at(200, 100));
  script.from(kStranger, view_request({{-10, -10}, {1e5, 1e5}}));
  proto::MoveTarget& move = *script.from(kHost).mutable_move_target();
  move.set_target(1);
  move.set_x(150);
  move.set_y(150);
  script.from(kHost).mutable_set_pace()->set_speed(2);
  script.from(kHost).mutable_list_sessions();
  proto::Kick& kick = *script.from(kHost).mutable_kick();
  kick.set_session(1);
  kick.set_minutes(1);
  return script.input();
}

Script script_with_an_entry() {
  Script script("chase");
  script.ask(kEntrant, Request::SUBMIT, {"mine"}).set_pilot(small_pilot(find_game("chase")));
  return script;
}

std::string entering_script() {
  Script script = script_with_an_entry();
  script.ask(kEntrant, Request::PUBLISH, {"mine"}).set_on(true);
  script.from(kEntrant).mutable_launch()->set_entered("mine");
  for (const auto action : {Request::DOWNLOAD, Request::STANDINGS, Request::MATCHES}) {
    script.ask(kSpectator, action, {"mine"});
  }
  script.ask(kHost, Request::RENAME, {"mine", "ours"});
  script.ask(kEntrant, Request::WITHDRAW, {"ours"});
  script.ask(kHost, Request::DELETE_ENTRANT, {"ada"});
  return script.input();
}

std::string hosting_script() {
  Script script = script_with_an_entry();
  Request& contest = script.ask(kHost, Request::OPEN_CONTEST);
  contest.set_event("cup");
  contest.set_deadline(std::int64_t{1} << 32);
  script.ask(kEntrant, Request::ENTER, {"mine"}).set_event("cup");
  script.ask(kSpectator, Request::RESULTS).set_event("cup");
  script.ask(kHost, Request::INVITE, {"bob"});
  script.ask(kHost, Request::REVOKE, {"ada"});
  script.ask(kHost, Request::SET_PRIVATE).set_on(true);
  return script.input();
}

// These matches end when they will, so nothing that could cancel them follows.
std::string competing_script() {
  Script script = script_with_an_entry();
  script.ask(kEntrant, Request::CHALLENGE, {"mine", "stock:hopper"}).set_seeds(1);
  script.ask(kHost, Request::KNOCKOUT, {"mine", "stock:hopper"}).set_event("final");
  return script.input();
}

Inputs message_seeds() {
  Inputs seeds{entering_script(), hosting_script(), competing_script()};
  for (const char* arena : {"chase", "chase crowd", "chase evolve", "race", "maze"}) {
    seeds.push_back(watching_script(arena));
  }
  for (const GameInfo& game : catalogue()) seeds.push_back(flying_script(game));
  return seeds;
}

ArenaSettings arena_for(const std::string& words) {
  const auto says = [&](const std::string& word) { return words.find(word) != std::string::npos; };
  ArenaSettings arena{.seed = 1, .evolve = says("evolve"), .ships = 4};
  for (const GameInfo& game : catalogue()) {
    if (says(game.name)) arena.game = game.name;
  }
  if (arena.evolve) return arena;
  arena.learner = "classic";
  if (says("crowd")) arena.ships = limits::kShipsInDetail + 1;
  return arena;
}

void mend(std::string& pilot) {
  if (!accepts([&] { decode_pilot(pilot); })) accepts([&] { pilot = mended_pilot(pilot); });
}

void make_fit_to_run(proto::ClientMessage& message) {
  if (!message.league().pilot().empty()) mend(*message.mutable_league()->mutable_pilot());
  if (!message.has_launch()) return;
  proto::Launch& launch = *message.mutable_launch();
  if (launch.has_pilot()) mend(*launch.mutable_pilot());
  // The host may ask for minutes of work.
  if (launch.ships() < limits::kShipsPerArena)
    launch.set_ships(launch.ships() % kMostLaunchedShips);
}

class Gathering {
 public:
  explicit Gathering(const ArenaSettings& arena) : server_({arena}) {
    callers_[kHost].token = server_.host_token;
    Request invite;
    invite.set_action(Request::INVITE);
    invite.add_names("ada");
    const proto::Reply reply = ask(server_.accounts.find(sha256(server_.host_token)), invite);
    callers_[kEntrant].token = split(reply.table().rows(0).cells(1).text(), '/').at(3);
    for (Caller& caller : callers_) {
      caller.account = server_.accounts.find(caller.token.empty() ? "" : sha256(caller.token));
    }
  }

  void send(const std::string& bytes) {
    proto::ClientMessage message;
    const bool parsed = message.ParseFromString(bytes);
    if (parsed) make_fit_to_run(message);
    Caller& caller = callers_[message.id() % kSenders];
    if (!caller.peer) connect(caller);
    caller.peer->listener->on_message(parsed ? message.SerializeAsString() : bytes);
    // The league takes one account's requests in order, so this waits for the message's turn.
    if (message.has_league() || message.has_launch()) ask(caller.account, {});

    const auto sequel = static_cast<Sequel>(message.id() / kSenders % kSequels);
    if (sequel == kSameScene) return;
    if (sequel == kHangUp) caller.peer->closed = "gone";
    if (sequel == kLongSilence) server_.time_ms += 1000 * (limits::kStallTime.count() + 1);
    server_.step();
    for (Caller& each : callers_) read(each);
  }

  bool refused() const { return refused_; }

 private:
  struct Caller {
    std::string token;
    Account account;
    std::shared_ptr<test::Peer> peer;
    Stage stage;
  };

  proto::Reply ask(const Account& account, const Request& request) {
    const auto reply = std::make_shared<std::promise<proto::Reply>>();
    server_.league.ask(account, request,
                       [reply](const proto::Reply& given) { reply->set_value(given); });
    return reply->get_future().get();
  }

  void connect(Caller& caller) {
    caller.peer = server_.connect();
    caller.peer->over_tls = true;
    caller.peer->on_message = [&](const proto::ServerMessage& message) {
      if (message.has_stage()) caller.stage = read_stage(message.stage());
      check_refusal(message.reply().refusal());
    };
    caller.peer->on_scene = [&](const Sight& sight) { check(caller.stage, sight); };
    if (&caller == &callers_[kStranger]) return;
    proto::ClientMessage hello = test::hello();
    hello.mutable_hello()->set_token(caller.token);
    caller.peer->say(hello);
  }

  void read(Caller& caller) {
    if (!caller.peer) return;
    caller.peer->read();
    if (const auto reason = caller.peer->closed) {
      require(printable(*reason) == *reason, "the reason for closing is printable");
      std::exchange(caller.peer, nullptr)->listener->on_closed(*reason);
    }
  }

  void check_refusal(const std::string& refusal) {
    refused_ |= !refusal.empty();
    require(printable(refusal) == refusal, "a refusal is printable");
    // That is how the league reports an exception other than an Error.
    require(refusal.find("store failed") == std::string::npos, refusal.c_str());
  }

  void check(const Stage& stage, const Sight& sight) {
    check_scene(stage, sight, sight.all_ships() - sight.ships());
    const Scene& truth = server_.hub.feed(server_.hub.find_arena(stage.arena)).scene();
    if (sight.time_ms != truth.time_ms) return;
    const testing::AssertionResult same = test::is_true_to(sight, truth);
    require(static_cast<bool>(same), same.message());
  }

  std::array<Caller, kSenders> callers_;
  bool refused_ = false;
  test::VirtualServer server_;
};

bool run_messages(std::string_view input) {
  const Inputs parts = parts_of(input);
  if (parts.size() < 2) return false;
  Gathering gathering(arena_for(parts[0]));
  for (const std::string& message : std::span(parts).subspan(1)) gathering.send(message);
  return !gathering.refused();
}

}  // namespace

Target messages_target() {
  return {"messages", Target::Form::protobuf, message_seeds, run_messages, Target::kSlow};
}

}  // namespace arena::fuzz
