#include "server/sessions/hub.hpp"

#include "common/core/error.hpp"
#include "common/core/prefetch.hpp"
#include "common/core/text.hpp"
#include "server/message.hpp"

namespace arena {
namespace {

constexpr std::chrono::seconds kUpkeepPeriod{1};

}  // namespace

Hub::Hub(Arenas& arenas, League& league, const Accounts& accounts, Metrics& metrics, Post post,
         net::Clock::time_point now)
    : arenas_(arenas),
      league_(league),
      accounts_(accounts),
      metrics_(metrics),
      post_(std::move(post)),
      now_(now),
      last_upkeep_(now) {
  for (Bulletin& bulletin : arenas.describe(0).bulletins) {
    feeds_.emplace_back(metrics, std::move(bulletin));
  }
  take_census();
}

void Hub::admit(std::shared_ptr<net::Link> link) {
  const SessionId id = ++last_id_;
  sessions_.emplace(id, std::make_unique<Session>(*this, id, std::move(link)));
  metrics_.sessions_opened.Increment();
  metrics_.sessions.Increment();
  announced_list_.clear();  // its welcome may hold counts that are about to change back
}

void Hub::remove(SessionId id) {
  sessions_.erase(id);
  metrics_.sessions.Decrement();
}

void Hub::reply(SessionId id, proto::Reply reply) {
  if (const auto found = sessions_.find(id); found != sessions_.end())
    found->second->reply(std::move(reply));
}

Respond Hub::responder(Asker asker) {
  return [this, asker](proto::Reply answer) {
    answer.set_id(asker.request);
    post_([this, asker, answer = std::move(answer)]() mutable {
      reply(asker.session, std::move(answer));
    });
  };
}

void Hub::deliver(Dispatch dispatch) {
  if (const int revision = accounts_.revision();
      std::exchange(accounts_revision_, revision) != revision) {
    for (const auto& [id, session] : sessions_) session->check_account();
  }
  for (auto& [id, answer] : dispatch.replies) reply(id, std::move(answer));
  for (std::size_t arena = 0; arena < feeds_.size(); ++arena) {
    feeds_[arena].update(std::move(dispatch.bulletins[arena]));
  }
  show_scenes();
}

// Sessions have left the cache since the last scene, so the next are fetched during each send.
void Hub::show_scenes() {
  std::vector<Session*> line;
  line.reserve(sessions_.size());
  for (const auto& [id, session] : sessions_) line.push_back(session.get());
  for (std::size_t next = 0; next < line.size(); ++next) {
    if (next + 3 < line.size()) prefetch(*line[next + 3]);
    if (next + 2 < line.size()) prefetch(line[next + 2]->link());
    if (next + 1 < line.size()) line[next + 1]->link().warm_up();
    line[next]->show_scene();
  }
}

void Hub::keep_time(net::Clock::time_point now) {
  now_ = now;
  for (const auto& [id, session] : sessions_) session->patrol();
  take_census();
  if (now - last_upkeep_ < kUpkeepPeriod) return;
  last_upkeep_ = now;
  gate_.forget_the_past(now);
  league_.upkeep(audiences_.back() > 0);
  announce_arenas();
}

void Hub::announce_arenas() {
  proto::ServerMessage message;
  *message.mutable_arenas() = arena_list();
  const net::Bytes list = encoded(message);
  if (std::exchange(announced_list_, *list) == *list) return;
  for (const auto& [id, session] : sessions_) {
    if (session->welcomed()) session->send(list);
  }
}

void Hub::take_census() {
  audiences_.assign(feeds_.size(), 0);
  Arenas::Followed followed;
  for (const auto& [id, session] : sessions_) {
    if (!session->watched()) continue;
    ++audiences_[*session->watched()];
    if (session->followed()) followed.emplace(*session->watched(), *session->followed());
  }
  arenas_.set_followed(std::move(followed));
  for (std::size_t arena = 0; arena < feeds_.size(); ++arena) {
    const prometheus::Labels labels{{"arena", feeds_[arena].stage().arena}};
    const Scene& scene = feeds_[arena].scene();
    metrics_.spectators.Add(labels).Set(audiences_[arena]);
    metrics_.ships.Add(labels).Set(scene.ships());
    metrics_.tick.Add(labels).Set(static_cast<double>(scene.tick));
    metrics_.pace.Add(labels).Set(scene.pace_percent / 100.0);
  }
}

void Hub::close_all(const std::string& reason) {
  for (const auto& [id, session] : sessions_) session->close(reason);
}

int Hub::find_arena(const std::string& name) const {
  std::vector<std::string> names;
  names.reserve(feeds_.size());
  for (const Feed& feed : feeds_) names.push_back(feed.stage().arena);
  return name.empty() ? 0 : static_cast<int>(choose("arena", name, names));
}

proto::ArenaList Hub::arena_list() const {
  proto::ArenaList list;
  for (std::size_t arena = 0; arena < feeds_.size(); ++arena) {
    const Stage& stage = feeds_[arena].stage();
    proto::ArenaList::Arena& entry = *list.add_arenas();
    entry.set_name(stage.arena);
    entry.set_game(stage.game);
    entry.set_course(stage.course);
    entry.set_ships(stage.ships());
    entry.set_spectators(audiences_[arena]);
  }
  return list;
}

}  // namespace arena
