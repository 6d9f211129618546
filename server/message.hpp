// A server message, ready to be sent to any number of sessions.
#pragma once

#include "common/net/link.hpp"
#include "proto/session.pb.h"

namespace arena {

inline net::Bytes encoded(const proto::ServerMessage& message) {
  return std::make_shared<const std::string>(message.SerializeAsString());
}

}  // namespace arena
