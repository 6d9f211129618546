#include "tests/load/pests.hpp"

#include <bit>

#include "client/connection/client.hpp"
#include "common/core/limits.hpp"
#include "tests/load/audience.hpp"
#include "tests/load/soak_arenas.hpp"
#include "tests/support/raw_socket.hpp"

namespace arena::load {
namespace {

enum Habit {
  kNeverReads,
  kReadsInFits,
  kFloodsWithNonsense,
  kSendsBrokenMessages,
  kSendsBrokenFrames,
  kSendsNoise,
  kNeverFinishesItsRequest,
  kHabits
};

std::string noise(Random& random, int bytes) {
  std::string text(bytes, 0);
  for (char& byte : text) byte = static_cast<char>(random.bits());
  return text;
}

// A client's binary message, with a mask that changes nothing.
std::string framed(const std::string& message) {
  const std::size_t size = message.size();
  std::string frame{'\x82', static_cast<char>(0x80 | std::min<std::size_t>(size, 126))};
  if (size >= 126) frame += {static_cast<char>(size >> 8), static_cast<char>(size)};
  return frame + std::string(4, 0) + message;
}

// It parses, but its numbers are any bits at all.
proto::ClientMessage nonsense(Random& random) {
  const auto any = [&] { return std::bit_cast<float>(static_cast<std::uint32_t>(random.bits())); };
  proto::ClientMessage message;
  switch (random.below(5)) {
    case 0:
      return view_request({{any(), any()}, {any(), any()}});
    case 1:
      return watch_request(random.below(2) == 0 ? kLargeArena : "nowhere",
                           Region{{any(), any()}, {any(), any()}});
    case 2:
      message.mutable_follow()->set_ship(random.below(1 << random.below(31)));
      return message;
    case 3:
      message.mutable_place_target()->set_x(any());
      message.mutable_place_target()->set_y(any());
      return message;
    default:
      message.mutable_reset()->set_nets(true);
      return message;
  }
}

}  // namespace

struct Pests::Pest {
  Pest(const test::Server& server, Habit its_habit, Random& its_random)
      : habit(its_habit),
        random(its_random),
        socket(server.address().port),
        hello(framed(venue_of(server).greetings.front())) {
    if (habit == kSendsNoise) {
      // The first is how TLS opens.
      socket.send((random.below(2) == 0 ? "\x16\x03\x01" : "") + noise(random, 2000));
    } else {
      const std::string request = test::upgrade_request();
      socket.send(habit == kNeverFinishesItsRequest ? request.substr(0, 20) : request);
    }
  }

  void act() {
    if (Clock::now() < asleep_until) return;
    const bool upgraded = socket.received().starts_with("HTTP/1.1 101");
    socket.forget_received();
    if (upgraded) return greet();
    if (!greeted) return;
    if (habit == kReadsInFits && random.below(20) == 0) sleep(random.below(8000));
    if (habit == kFloodsWithNonsense) {
      for (int i = 0; i < 10; ++i) socket.send(framed(nonsense(random).SerializeAsString()));
    }
    if (habit == kSendsBrokenMessages) socket.send(framed(noise(random, 1 << random.below(16))));
    if (habit == kSendsBrokenFrames) socket.send(noise(random, 1 + random.below(200)));
  }

  // It asks for every ship of the large arena, which fills a socket within seconds.
  void greet() {
    greeted = true;
    const bool stalls = habit == kNeverReads || habit == kReadsInFits;
    socket.send(hello +
                framed(watch_request(stalls ? kLargeArena : kSmallArena).SerializeAsString()));
    if (habit == kNeverReads) sleep(kLongestStay / std::chrono::milliseconds(1));
  }

  void sleep(std::int64_t time_ms) {
    asleep_until = Clock::now() + std::chrono::milliseconds(time_ms);
  }

  // A second apart at least, so that those who are thrown out at once don't outnumber the rest.
  bool finished() const {
    return Clock::now() - arrived > (socket.closed() ? std::chrono::seconds(1) : kLongestStay);
  }

  // Long enough for the server to give up on it.
  static constexpr std::chrono::seconds kLongestStay = 2 * limits::kSilenceTime;

  Habit habit;
  Random& random;
  test::RawSocket socket;
  std::string hello;
  Clock::time_point arrived = Clock::now();
  Clock::time_point asleep_until;
  bool greeted = false;
};

Pests::Pests(const test::Server& server, int count) : server_(server), pests_(count) {}

Pests::~Pests() = default;

void Pests::tend() {
  for (std::size_t place = 0; place < pests_.size(); ++place) {
    std::unique_ptr<Pest>& pest = pests_[place];
    if (!pest || pest->finished()) {
      thrown_out_ += pest && pest->greeted && pest->socket.closed() ? 1 : 0;
      pest = std::make_unique<Pest>(server_, static_cast<Habit>(place % kHabits), random_);
      ++visits_;
    }
    pest->act();
  }
}

}  // namespace arena::load
