// The pilots that come with Thrust Arena, and opening a pilot by file name or as stock:NAME.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/pilot/pilot_file.hpp"

namespace arena {

inline constexpr std::string_view kStockPrefix = "stock:";

struct StockPilot {
  std::string name;
  PilotFile file;
};

// In order of name.
const std::vector<StockPilot>& stock_pilots();

bool is_stock(std::string_view reference);

// Errors name the reference.
PilotFile load_pilot(const std::string& reference);

// "fast" for "runs/fast.pilot" and for "stock:fast".
std::string pilot_name(const std::string& reference);

}  // namespace arena
