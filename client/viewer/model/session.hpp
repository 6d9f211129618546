// The viewer's stay on a server. It outlasts connections: after a loss it connects again and
// returns to the same arena and ship.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/connection/destination.hpp"
#include "client/viewer/model/feed.hpp"
#include "client/viewer/model/notices.hpp"
#include "common/net/loop.hpp"

namespace arena {
class Client;
namespace proto {
class ArenaList;
class ClientMessage;
}  // namespace proto
}  // namespace arena

namespace arena::viewer {

class Session {
 public:
  enum class State { connecting, live, stalled, lost };

  struct Listing {
    std::string name;
    std::string game;
    std::uint32_t ships = 0;
    std::uint32_t spectators = 0;
  };

  // An empty `arena` is the server's first.
  Session(Destination destination, std::string arena, std::optional<int> ship, Notices& notices);
  ~Session();

  // Takes in what has arrived. Throws if the arena or ship first asked for doesn't exist.
  void poll(float seconds);

  void watch(const std::string& arena);
  void follow(std::optional<int> ship);
  // Posts the refusal as a notice, or else the `confirmation` if there is one.
  void command(proto::ClientMessage message, std::string confirmation = {});

  // Null until the first scene. After a loss it keeps the last picture.
  Feed* feed() { return feed_ ? &*feed_ : nullptr; }
  const Feed* feed() const { return feed_ ? &*feed_ : nullptr; }
  State state() const;
  const std::string& loss_reason() const { return loss_reason_; }
  std::string server() const { return destination_.address.text(); }
  const std::vector<Listing>& arenas() const { return arenas_; }
  bool is_host() const { return is_host_; }
  bool owns(const Scene::Target& target) const { return target.owner == id_; }

 private:
  void connect();
  void list(const proto::ArenaList& arenas);
  void take(const Scene& scene);
  void take(const proto::Inspection& inspection);
  void lose(const std::string& reason);

  Destination destination_;
  std::string wanted_arena_;
  std::optional<int> first_ship_;
  Notices& notices_;
  net::Loop loop_;
  std::unique_ptr<Client> client_;
  State state_ = State::connecting;
  std::string first_loss_reason_;
  std::string loss_reason_;
  std::string fatal_error_;
  int failed_attempts_ = 0;
  std::optional<float> retry_in_seconds_;
  std::uint32_t id_ = 0;
  bool is_host_ = false;
  std::vector<Listing> arenas_;
  std::optional<Stage> next_stage_;  // awaits its first scene
  std::optional<Feed> feed_;
};

}  // namespace arena::viewer
