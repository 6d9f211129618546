// Opens a link to a server.
#pragma once

#include <functional>

#include "common/net/address.hpp"
#include "common/net/link.hpp"
#include "common/net/loop.hpp"

namespace arena::net {

// Gets a link, or none and the reason.
using Dialled = std::function<void(std::shared_ptr<Link>, const std::string& failure)>;

// With a `fingerprint` the link uses TLS, and opens only if the server's certificate has it.
void dial(Loop& loop, const Address& address, const std::string& fingerprint, Dialled done);

}  // namespace arena::net
