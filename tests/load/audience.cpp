#include "tests/load/audience.hpp"

#include "client/connection/client.hpp"
#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/net/dial.hpp"
#include "common/wire/frame_codec.hpp"

namespace arena::load {

Venue venue_of(const test::Server& server, bool tls) {
  constexpr Region kWholeArena{{0, 0}, {8192, 4608}};
  proto::ClientMessage hello;
  hello.mutable_hello()->set_version(kProtocolVersion);
  return {server.address(),
          tls ? server.as_host().invite->fingerprint : "",
          {hello.SerializeAsString(), watch_request("", kWholeArena).SerializeAsString()}};
}

struct Audience::Member final : net::Link::Listener {
  // More than any of the servers sends before its first snapshot.
  static constexpr int kOpeningMessages = 5;

  explicit Member(Audience& its_audience) : audience(its_audience) {
    const Venue& venue = audience.venue_;
    net::dial(audience.loop_, venue.address, venue.fingerprint,
              [this](auto opened, const std::string& failure) {
                if (!opened) return on_closed(failure);
                link = std::move(opened);
                ++audience.connected_;
                link->start(*this, limits::kServerMessageBytes);
                on_sent();
              });
  }
  ~Member() {
    if (link) link->abandon();
  }

  void on_sent() override {
    const std::vector<std::string>& greetings = audience.venue_.greetings;
    if (said < greetings.size()) link->send(std::make_shared<const std::string>(greetings[said++]));
  }
  void on_message(std::string_view message) override {
    if (++heard == kOpeningMessages) ++audience.streaming_;
    ++audience.messages;
    audience.bytes += std::ssize(message);
    if (audience.on_message) audience.on_message(message);
  }
  void on_closed(const std::string& reason) override {
    throw Error("a spectator lost its connection: {}", reason);
  }

  Audience& audience;
  std::shared_ptr<net::Link> link;
  std::size_t said = 0;
  int heard = 0;
};

Audience::Audience(net::Loop& loop, Venue venue, int spectators)
    : loop_(loop), venue_(std::move(venue)) {
  constexpr int kJoiningAtOnce = 32;
  while (std::ssize(members_) < spectators) {
    members_.emplace_back(*this);
    await([this] { return std::ssize(members_) - connected_ < kJoiningAtOnce; });
  }
  await([&] { return streaming_ == spectators; });
}

Audience::~Audience() = default;

void Audience::await_lull() {
  constexpr std::chrono::milliseconds kLull{5};
  await([&] {
    const std::int64_t before = messages;
    return !loop_.run_until([&] { return messages > before; }, kLull);
  });
}

void Audience::await_messages_each(int count) {
  await([this, goal = messages + count * std::ssize(members_)] { return messages >= goal; });
}

void Audience::await(const std::function<bool()>& done) {
  if (!loop_.run_until(done, std::chrono::minutes(1))) {
    throw Error("the spectators of {} waited a minute in vain", venue_.address.text());
  }
}

}  // namespace arena::load
