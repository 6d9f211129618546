// One test for each kind of fault that the fuzzer or a sanitizer has shown.

#include "common/net/address.hpp"
#include "server/settings.hpp"
#include "tests/support/errors.hpp"

namespace arena::fuzz {
namespace {

TEST(Findings, ErrorsInSettingsRepeatNoControlCharacter) {
  EXPECT_REFUSED(parse_settings("threads = fals\x1b", "arenas.toml"), "'fals?'");
  EXPECT_REFUSED(parse_settings("[[arena]]\ndrawing = \"\\u001b[2J\"", "arenas.toml"),
                 "can't read ?[2J");
}

TEST(Findings, OnlyAnIpv6AddressHasAZone) {
  EXPECT_REFUSED(net::Address::parse("[host%eth0]"), "is not an address");
  EXPECT_EQ(net::Address::parse("[fe80::1%eth0]:1").text(), "[fe80::1%eth0]:1");
  EXPECT_EQ(net::Address::parse("[localhost]:1").text(), "localhost:1");
}

}  // namespace
}  // namespace arena::fuzz
