// Keeps a pilot that a server has sent.
#pragma once

#include <filesystem>
#include <string_view>

namespace arena::viewer {

// Writes a new file in `folder`, named after the ship whatever its name holds, and returns its
// path.
std::filesystem::path write_new_pilot(const std::filesystem::path& folder,
                                      std::string_view ship_name, std::string_view bytes);

}  // namespace arena::viewer
