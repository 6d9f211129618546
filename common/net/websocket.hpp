// HTTP and WebSocket over a Stream. Its source file is the only one that includes Beast.
#pragma once

#include "common/net/dial.hpp"
#include "common/net/routes.hpp"

namespace arena::net {

class Stream;

// Reads one request, and answers with a page or turns the stream into a link.
void serve_request(std::shared_ptr<Stream> stream, std::shared_ptr<const Routes> routes);

void open_websocket(std::shared_ptr<Stream> stream, const Address& address, Dialled done);

}  // namespace arena::net
