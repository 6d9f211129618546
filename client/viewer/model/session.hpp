// The viewer's stay on a server. It outlasts connections: after a loss it connects again and
// returns to the same arena and ship. Meanwhile its feed keeps the last picture.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/connection/destination.hpp"
#include "client/viewer/model/helm.hpp"
#include "client/viewer/model/notices.hpp"
#include "client/viewer/model/source.hpp"
#include "common/net/loop.hpp"

namespace arena {
class Client;
namespace proto {
class ArenaList;
class ClientMessage;
class Reply;
class Welcome;
}  // namespace proto
}  // namespace arena

namespace arena::viewer {

class Session : public Source {
 public:
  enum class Role { spectator, entrant, host };
  enum class State { connecting, live, stalled, lost };

  using OnReply = std::function<void(const proto::Reply&)>;

  struct Listing {
    std::string name;
    std::string game;
    std::uint32_t ships = 0;
    std::uint32_t spectators = 0;
  };

  // An empty `arena` is the server's first.
  Session(Destination destination, std::string arena, std::optional<int> ship, Notices& notices);
  ~Session() override;

  // Takes in what has arrived. Throws if the arena or ship first asked for doesn't exist.
  void poll(float seconds);

  void advance(float seconds, const Timeline::OnStep& on_step) override;
  void follow(std::optional<int> ship) override;
  Session* session() override { return this; }

  void watch(const std::string& arena);
  // Call in every frame. In a large arena, it tells the server now and then.
  void look_at(Rect view, float seconds);
  // Without a connection it posts a notice, and there is no reply.
  void request(proto::ClientMessage message, OnReply on_reply);
  // Posts the refusal as a notice, or else the `confirmation` if there is one.
  void command(proto::ClientMessage message, std::string confirmation = {});
  // Asks for a ship to fly by hand, or gives it up.
  void board(bool on);

  bool connected() const { return state_ == State::live; }
  bool flying() const { return feed_ && feed_->flown; }
  Helm& helm() { return helm_; }
  Notices& notices() { return notices_; }
  State state() const;
  const std::string& loss_reason() const { return loss_reason_; }
  std::string server() const { return destination_.address.text(); }
  const std::vector<Listing>& arenas() const { return arenas_; }
  const std::vector<std::string>& ladder_games() const { return ladder_games_; }
  bool is_host() const { return role_ == Role::host; }
  Role role() const { return role_; }
  const std::string& entrant_name() const { return entrant_name_; }
  bool owns(const Scene::Target& target) const { return target.owner == id_; }

 private:
  void connect();
  void greet(const proto::Welcome& welcome);
  void list(const proto::ArenaList& arenas);
  void take(const Sight& scene);
  void take(const proto::Inspection& inspection);
  void change_stage(Stage stage, const Sight& first);
  void steer(float seconds);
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
  Role role_ = Role::spectator;
  std::string entrant_name_;
  std::vector<std::string> ladder_games_;
  std::vector<Listing> arenas_;
  std::optional<Stage> next_stage_;  // awaits its first scene
  Helm helm_;
  std::optional<Rect> view_;  // as the server has it; none: the whole arena
  float view_age_seconds_ = 0;
};

}  // namespace arena::viewer
