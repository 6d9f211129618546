// The pilots that come with Thrust Arena, and opening a pilot by file name or as stock:NAME.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/pilot/pilot_file.hpp"

namespace arena {

inline constexpr std::string_view kStockPrefix = "stock:";

struct StockPilot {
  std::string reference() const { return std::string(kStockPrefix) + name; }
  std::string name;
  PilotFile file;
};

// In order of name.
const std::vector<StockPilot>& stock_pilots();
// Those that were made for a game.
std::vector<const StockPilot*> stock_for(std::string_view game);

bool is_stock(std::string_view reference);

// Errors name the reference.
PilotFile load_pilot(const std::string& reference);

// "fast" for "runs/fast.pilot" and for "stock:fast".
std::string pilot_name(const std::string& reference);

}  // namespace arena
