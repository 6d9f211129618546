#include "client/viewer/model/saving.hpp"

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"

namespace arena::viewer {
namespace {

// Letters and digits with single dashes between: harmless to a path and to a shell.
std::string plain_stem(std::string_view name) {
  std::string stem;
  for (const char letter : lower_case(name.substr(0, limits::kNameBytes))) {
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
      stem += letter;
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() ? "ship" : stem;
}

bool taken(const std::filesystem::path& path) {
  std::error_code unreadable;  // writing will say what is wrong
  return std::filesystem::exists(std::filesystem::symlink_status(path, unreadable));
}

}  // namespace

std::filesystem::path write_new_pilot(const std::filesystem::path& folder,
                                      std::string_view ship_name, std::string_view bytes) {
  if (bytes.empty()) throw Error("the server sent no pilot");
  const std::string stem = plain_stem(ship_name);
  std::filesystem::path path = folder / (stem + ".pilot");
  for (int number = 2; taken(path); ++number)
    path = folder / fmt::format("{}-{}.pilot", stem, number);
  write_file(path, bytes, {});
  return path;
}

}  // namespace arena::viewer
