// A fuzz target: one kind of outside input, taken as far as the programs take it.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace arena::fuzz {

using Inputs = std::vector<std::string>;

struct Target {
  enum class Form { text, protobuf };
  // An input of a slow target takes a window or a server.
  enum Pace { kQuick, kSlow };

  std::string name;
  Form form;
  // Good inputs, from the project's own writers.
  Inputs (*seeds)();
  // Whether the input was accepted and used to the end. Any exception is a finding.
  bool (*run)(std::string_view input);
  Pace pace = kQuick;
};

const std::vector<Target>& targets();

// Each in the file of its name.
Target frames_target();
Target invite_target();
Target maze_target();
Target messages_target();
Target onnx_target();
Target pilot_target();
Target recording_target();
Target settings_target();
Target viewer_target();

// Throws, with `promise` as the message, unless it `holds`.
void require(bool holds, const char* promise);

// Runs a step that may refuse its input. The refusal must be fit to show to a user.
bool accepts(const std::function<void()>& step);

}  // namespace arena::fuzz
