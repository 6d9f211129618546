// What each request does, and who may make it.
#pragma once

#include "server/sessions/hub.hpp"

namespace arena {

// Sees to it that the session gets one reply, now or later, unless it throws to refuse.
void handle_request(Hub& hub, Session& session, const proto::ClientMessage& message);

}  // namespace arena
