// Short messages that show for a few seconds: refusals, results and confirmations.
#pragma once

#include <string>
#include <vector>

#include "common/sim/stage.hpp"

namespace arena::viewer {

class Notices {
 public:
  struct Notice {
    std::string text;
    Rgba colour = 0;
    float seconds_left = 0;
  };

  void post(const std::string& text, Rgba colour) {
    std::erase_if(shown_, [&](const Notice& notice) { return notice.text == text; });
    if (shown_.size() == kMaxShown) shown_.erase(shown_.begin());
    shown_.push_back({text, colour, kSeconds});
  }
  void advance(float seconds) {
    for (Notice& notice : shown_) notice.seconds_left -= seconds;
    std::erase_if(shown_, [](const Notice& notice) { return notice.seconds_left <= 0; });
  }
  const std::vector<Notice>& shown() const { return shown_; }

 private:
  static constexpr std::size_t kMaxShown = 4;
  static constexpr float kSeconds = 4;

  std::vector<Notice> shown_;
};

}  // namespace arena::viewer
