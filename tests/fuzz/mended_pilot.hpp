// An edited pilot file fails its hashes, and an edited layer no longer fits its neighbours or the
// weights. That would hide from a fuzzer all that is done with a pilot.
#pragma once

#include <string>
#include <string_view>

namespace arena::fuzz {

// Larger nets take the same paths, slowly.
inline constexpr int kMostFuzzedWeights = 2000;

// The file of the nearest pilot that is whole. Throws if there is none.
std::string mended_pilot(std::string_view bytes);

}  // namespace arena::fuzz
