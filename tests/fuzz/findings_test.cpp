// One test for each kind of fault that the fuzzer or a sanitizer has shown.

#include "server/settings.hpp"
#include "tests/support/errors.hpp"

namespace arena::fuzz {
namespace {

TEST(Findings, ErrorsInSettingsRepeatNoControlCharacter) {
  EXPECT_REFUSED(parse_settings("threads = fals\x1b", "arenas.toml"), "'fals?'");
  EXPECT_REFUSED(parse_settings("[[arena]]\ndrawing = \"\\u001b[2J\"", "arenas.toml"),
                 "can't read ?[2J");
}

}  // namespace
}  // namespace arena::fuzz
