// Plays a server's messages to a viewer's session, over a link with no socket. An input's first
// part has a byte for what the user does after each message, and the other parts are the messages,
// with plain frames.
#pragma once

#include "client/viewer/model/session.hpp"
#include "tests/fuzz/target.hpp"

namespace arena::fuzz {

// What a real server sends, for every game and every kind of frame.
Inputs server_streams();

// One turn of a viewer's loop, after its session has been polled.
using Show = std::function<void(viewer::Session& session, std::uint8_t deed, float seconds)>;

// Whether the session took every message.
bool play_stream(std::string_view input, const Show& show);

}  // namespace arena::fuzz
