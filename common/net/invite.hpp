// The one line that lets someone log in: where the server is, who they are, and how to know it.
#pragma once

#include <string>
#include <string_view>

#include "common/net/address.hpp"

namespace arena::net {

struct Invite {
  Address address;
  std::string token;
  std::string fingerprint;  // of the server's certificate

  // Its errors never repeat the text, which holds a secret.
  static Invite parse(std::string_view line);
  std::string text() const;
};

}  // namespace arena::net
