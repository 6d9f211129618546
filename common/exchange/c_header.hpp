// Writes a pilot as a C99 header that needs no other header and no library.
#pragma once

#include <string_view>

#include "common/exchange/exported_pilot.hpp"

namespace arena::exchange {

// What the header's names start with: any `name`, made into a lower-case identifier.
std::string c_prefix(std::string_view name);

std::string export_c_header(const ExportedPilot& pilot, std::string_view name);

}  // namespace arena::exchange
