// What the host can see of sessions, and do about one.
#pragma once

#include "server/sessions/hub.hpp"

namespace arena {

proto::Table list_sessions(Hub& hub);
// Throws if there is no such session, or it is the host's.
void kick(Hub& hub, const proto::Kick& request);

}  // namespace arena
