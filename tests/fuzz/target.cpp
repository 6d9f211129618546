#include "tests/fuzz/target.hpp"

#include <google/protobuf/stubs/logging.h>
#include <spdlog/spdlog.h>

#include <stdexcept>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace arena::fuzz {

const std::vector<Target>& targets() {
  // As in the programs: it would log every string that is not UTF-8.
  google::protobuf::SetLogHandler(nullptr);
  spdlog::set_level(spdlog::level::warn);
  static const std::vector<Target> all{
      frames_target(), invite_target(),    maze_target(),     messages_target(), onnx_target(),
      pilot_target(),  recording_target(), settings_target(), viewer_target(),
  };
  return all;
}

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

bool accepts(const std::function<void()>& step) {
  try {
    step();
    return true;
  } catch (const Error& error) {
    const std::string message = error.what();
    if (message.empty() || printable(message) != message) {
      throw std::logic_error("a refusal is not printable: " + printable(message));
    }
    return false;
  }
}

}  // namespace arena::fuzz
