// Invites and addresses: read, written and read again. Nothing is dialled.

#include "common/core/hash.hpp"
#include "common/core/text.hpp"
#include "common/net/invite.hpp"
#include "common/net/secrets.hpp"
#include "tests/fuzz/target.hpp"

namespace arena::fuzz {
namespace {

Inputs invite_seeds() {
  const std::string token = sha256("token").substr(0, net::kTokenDigits);
  Inputs seeds;
  for (const char* host : {"localhost", "127.0.0.1", "::1", "arena.example.org"}) {
    seeds.push_back(net::Invite{{host}, token, sha256("certificate")}.text());
    seeds.push_back(net::Address{host}.text());
  }
  seeds.push_back("\xef\xbb\xbf " + seeds[0] + "\r\n");
  return seeds;
}

bool run_invite(std::string_view input) {
  net::Invite invite;
  if (accepts([&] { invite = net::Invite::parse(input); })) {
    require(net::Invite::parse(invite.text()).text() == invite.text(),
            "an invite can be passed on");
  } else if (!accepts([&] { invite.address = net::Address::parse(input); })) {
    return false;
  }
  const std::string text = invite.address.text();
  require(printable(text) == text, "an address is printable");
  require(net::Address::parse(text).same_server(invite.address), "an address can be passed on");
  return true;
}

}  // namespace

Target invite_target() {
  return {"invite", Target::Form::text, invite_seeds, run_invite};
}

}  // namespace arena::fuzz
