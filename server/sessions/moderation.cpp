#include "server/sessions/moderation.hpp"

#include <spdlog/spdlog.h>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "server/league/table.hpp"

namespace arena {
namespace {

void expel(Hub& hub, Session& session) {
  spdlog::info("the host kicks session {} from {}", session.id(), session.address());
  session.close("the host has kicked you");
  for (const int arena : session.targeted_arenas()) {
    // If this can't be queued, the targets run out within a minute.
    attempt([&] {
      hub.arenas().submit({arena, {}, [id = session.id()](LiveArena& live, proto::Reply&) {
                             live.match().drop_targets(id);
                           }});
    });
  }
}

}  // namespace

// The noisiest come first.
proto::Table list_sessions(Hub& hub) {
  std::vector<const Session*> sessions;
  for (const auto& [id, session] : hub.sessions()) {
    if (session->welcomed()) sessions.push_back(session.get());
  }
  std::ranges::sort(sessions, {}, [](const Session* session) {
    return std::pair(-session->target_requests(), session->id());
  });
  proto::Table table = new_table({"session", "address", "name", "arena", "seconds", "targets"});
  for (const Session* session : sessions) {
    const std::optional<int> arena = session->watched();
    add_row(table, session->id(), session->address(), session->account().name,
            arena ? hub.feed(*arena).stage().arena : "",
            std::chrono::floor<std::chrono::seconds>(hub.now() - session->opened()).count(),
            session->target_requests());
  }
  return table;
}

void kick(Hub& hub, const proto::Kick& request) {
  const std::chrono::minutes time(request.minutes());
  if (time > limits::kLongestKick) {
    throw Error("a kick can last {} minutes at most", limits::kLongestKick.count());
  }
  const auto found = hub.sessions().find(request.session());
  if (found == hub.sessions().end() || !found->second->welcomed()) {
    throw Error("there is no session {}; `arena sessions` lists them", request.session());
  }
  const Session& culprit = *found->second;
  const Account& account = culprit.account();
  if (account.is_host()) throw Error("session {} is the host's own", culprit.id());
  hub.gate().kick(account, culprit.address(), hub.now() + time, request.ban());
  // Others at an address may be classmates, so only a ban takes them too.
  const auto goes_too = [&](const Session& other) {
    if (!other.welcomed() || other.account().id != account.id) return false;
    return account.id != kNobody || (request.ban() && other.address() == culprit.address());
  };
  for (const auto& [id, session] : hub.sessions()) {
    if (id == culprit.id() || goes_too(*session)) expel(hub, *session);
  }
}

}  // namespace arena
