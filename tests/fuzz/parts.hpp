// Several strings as one input: a Protobuf message, so that the mutator can add, drop and edit
// each.
#pragma once

#include "tests/fuzz/target.hpp"

namespace arena::fuzz {

std::string from_parts(const Inputs& parts);
// None, if the input is no such message.
Inputs parts_of(std::string_view input);

}  // namespace arena::fuzz
