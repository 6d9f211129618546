#include "server/settings.hpp"

#include "tests/support/errors.hpp"

namespace arena {
namespace {

Settings parse(std::string_view text) {
  return parse_settings(text, "/etc/class/arenas.toml");
}

TEST(Settings, AreReadAsPeopleTypeThem) {
  const Settings settings = parse(
      "\xEF\xBB\xBFListen = \"0.0.0.0:81\"  \r\ndata = 'kept'\r\n\r\n[[ARENA]]\r\nname = "
      "'One'\r\nCourse = 'CLASSIC'\r\n"
      "ships = 3\r\n[[ARENA]]\r\nname = 'two'\r\n[[ARENA.Squad]]\r\npilot = 'Stock:ACE'\r\n");
  EXPECT_EQ(settings.listen.text(), "0.0.0.0:81");
  EXPECT_EQ(settings.data, "/etc/class/kept");
  ASSERT_EQ(settings.arenas.size(), 2);
  EXPECT_EQ(settings.arenas[0].ships, 3);
  EXPECT_EQ(settings.arenas[1].squads.at(0).name, "ace");
}

TEST(Settings, EachMistakeIsNamedWithItsLine) {
  for (const auto& mistake : std::initializer_list<std::pair<const char*, const char*>>{
           {"[[arena]]\n\nshps = 3", "arenas.toml:3: unknown key 'shps'; did you mean 'ships'?"},
           {"[[arena]]\nships = 0", ":2: ships: 0 is not from 1 to 250000"},
           {"[[arena]]\nships = '3'", ":2: ships: expected a whole number"},
           {"[[arena]]\ngame = 'chess'", ":2: game: unknown game 'chess'"},
           {"\n[[arena]]\ncourse = 'moon'", ":2: unknown course 'moon'"},
           {"[arena]\nships = 3", "start each one with a [[arena]] line"},
           {"[[arena]]\n[[arena]]", ":2: two arenas are named 'main'"},
           {"[[arena]]\nname = 'show'", "kept for rated matches"},
           {"[[arena]]\nname = \"a\\u001b[2J\"", "'a?[2J' has a control character"},
           {"[[arena]]\nships = 3\n[[arena.squad]]", "set ships and learner in those"},
           {"[[arena]]\n[[arena.squad]]\npilot = 'no.pilot'",
            ":3: pilot: can't read /etc/class/no.pilot"},
           {"[[arena]]\ngame = 'maze'\ndrawing = '/dev/null'", ":3: drawing: /dev/null is empty"},
           {"listen = 'here:99999'", ":1: listen: the port"},
           {"threads = 1\nTHREADS = 2", "given twice"},
           {"\nlisten = ", "arenas.toml:2: "}}) {
    EXPECT_REFUSED(parse(mistake.first), mistake.second) << mistake.first;
  }
}

}  // namespace
}  // namespace arena
