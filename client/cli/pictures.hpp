// The SVG pictures that training draws.
#pragma once

#include "common/train/personalities.hpp"
#include "common/train/training.hpp"

namespace arena::cli {

std::string learning_curve_svg(const std::string& title, std::span<const Training::Check> checks);

// A panel for each pilot, with its path over the first targets of the trial's first episode.
std::string paths_svg(const Trial& trial, std::span<const Personality> personalities,
                      const std::vector<std::string>& names);

}  // namespace arena::cli
