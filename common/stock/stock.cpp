#include "common/stock/stock.hpp"

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"

namespace arena {

const std::vector<StockPilot>& stock_pilots() {
  static const std::vector<StockPilot> pilots = [] {
    using std::string_view_literals::operator""sv;
    const std::vector<std::pair<const char*, std::string_view>> files{
#include "stock_files.inc"
    };
    std::vector<StockPilot> decoded;
    decoded.reserve(files.size());
    for (const auto& [name, bytes] : files) decoded.push_back({name, decode_pilot(bytes)});
    return decoded;
  }();
  return pilots;
}

std::vector<const StockPilot*> stock_for(std::string_view game) {
  std::vector<const StockPilot*> found;
  for (const StockPilot& pilot : stock_pilots()) {
    if (pilot.file.game == game) found.push_back(&pilot);
  }
  return found;
}

bool is_stock(std::string_view reference) {
  return lower_case(reference).starts_with(kStockPrefix);
}

PilotFile load_pilot(const std::string& reference) {
  if (is_stock(reference)) {
    return choose_named("stock pilot", reference.substr(kStockPrefix.size()), stock_pilots()).file;
  }
  const std::string bytes = read_file(reference, limits::kPilotBytes);
  try {
    return decode_pilot(bytes);
  } catch (const Error& error) {
    throw Error("{}: {}", reference, error.what());
  }
}

std::string pilot_name(const std::string& reference) {
  if (is_stock(reference)) return lower_case(reference.substr(kStockPrefix.size()));
  return printable(std::filesystem::path(reference).stem().string().substr(0, limits::kNameBytes));
}

}  // namespace arena
