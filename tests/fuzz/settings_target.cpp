// A host's settings file: read and checked.

#include "common/core/files.hpp"
#include "common/core/limits.hpp"
#include "common/stock/stock.hpp"
#include "server/settings.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/process.hpp"

namespace arena::fuzz {
namespace {

Inputs settings_seeds() {
  return {read_file(test::data_file("arenas.toml"), limits::kSettingsBytes),
          "\xef\xbb\xbfThreads = 2 \r\ndata = 'data'\r\ncertificate = 'c.pem'\r\nkey = 'k.pem'\r\n",
          "[[arena]]\ngame = 'maze'\ndrawing = 'maze.txt'\nseed = 7\ngravity = false\n"
          "targets = false\nlearner = 'modular'\n",
          "[[arena]]\nsquad = [{pilot = 'my.pilot', name = 'mine'},\n"
          "  {sensors = 'full', practice_ticks = 100}]\n"};
}

bool run_settings(std::string_view input) {
  static const test::TempFolder folder;
  static const std::string file = [] {
    folder.write("maze.txt", "S.E");
    folder.write("my.pilot", encode_pilot(load_pilot("stock:hopper")));
    return folder / "arenas.toml";
  }();
  // Settings name files to read. Without a slash, or an escape for one, those are in the folder.
  if (input.find('/') != std::string_view::npos || input.find("2f") != std::string_view::npos ||
      input.find("2F") != std::string_view::npos) {
    return false;
  }
  return accepts([&] { parse_settings(input, file); });
}

}  // namespace

Target settings_target() {
  return {"settings", Target::Form::text, settings_seeds, run_settings};
}

}  // namespace arena::fuzz
