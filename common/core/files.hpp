// Whole-file reads with a size limit, and writes that are complete or absent after a crash.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace arena {

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

struct WriteOptions {
  bool replace = false;  // otherwise an existing file is an error
  bool secret = false;   // readable by its owner alone
};

void write_file(const std::filesystem::path& path, std::string_view bytes, WriteOptions options);

// This program's folder under an XDG base folder, such as ("XDG_CONFIG_HOME", ".config").
std::filesystem::path user_folder(const char* variable, const char* default_under_home);

}  // namespace arena
