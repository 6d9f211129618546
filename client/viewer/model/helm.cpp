#include "client/viewer/model/helm.hpp"

#include <algorithm>

#include "common/core/text.hpp"

namespace arena::viewer {

bool Helm::press(const Stage& stage, std::string_view key) {
  const std::string name = lower_case(key);
  const auto named = [&name](const Stage::Key& each) { return lower_case(each.key) == name; };
  if (std::ranges::none_of(stage.keys, named)) return false;
  held_.insert(name);
  unsent_.insert(name);
  return true;
}

void Helm::release(std::string_view key) {
  held_.erase(lower_case(key));
}

bool Helm::held(std::string_view key) const {
  return held_.contains(lower_case(key));
}

std::optional<std::vector<float>> Helm::advance(const Stage& stage, float seconds) {
  seconds_since_sent_ += seconds;
  if (seconds_since_sent_ < kShortestGapSeconds) return std::nullopt;
  std::vector<float> levels;
  for (const Stage::Key& key : stage.keys) {
    if (key.action >= std::ssize(levels)) levels.resize(key.action + 1);
    if (held(key.key) || unsent_.contains(lower_case(key.key))) levels[key.action] += key.level;
  }
  unsent_.clear();
  if (levels == sent_ && seconds_since_sent_ < kLongestGapSeconds) return std::nullopt;
  seconds_since_sent_ = 0;
  return sent_ = levels;
}

}  // namespace arena::viewer
