// The state hash of each game's contract flight. A change that moves one changes how stored
// matches play out, so it must raise that game's rules version.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace arena::test {

inline const std::map<std::string, std::uint64_t> kGoldenHashes{
    {"chase", 0x2644b5a76d777307},   {"race", 0xb9565cdea41b38c1},
    {"duel", 0x31bde49854656a47},    {"maze", 0xe9aea0c74043797a},
    {"harvest", 0x5d5c239e8f44e009}, {"lander", 0xb64aa529f1520329},
    {"flapper", 0x7ab0fd95177fbfe2},
};

}  // namespace arena::test
