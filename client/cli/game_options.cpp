#include "client/cli/game_options.hpp"

#include "common/core/files.hpp"
#include "common/core/limits.hpp"
#include "common/match/squad.hpp"
#include "common/stock/stock.hpp"

namespace arena::cli {

void GameOptions::add_flags(Command command) {
  command.value("--game", "G", "By default the pilot's, else chase; `arena games` lists them",
                [this](const std::string& name) { named_game = &find_game(name); });
  command.value("--course", "C", "By default the game's first; or a drawing, F.txt",
                [this](const std::string& word) {
                  const bool file = word.find_first_of("./") != std::string::npos;
                  course = file ? kDrawnCourse : word;
                  drawing_file = file ? word : "";
                  drawing = file ? read_file(word, limits::kSettingsBytes) : "";
                  if (file && drawing.empty()) throw Error("{} is empty", word);
                });
  command.number("--seed", named_seed, 0, UINT64_MAX, "The same seed gives the same result")
      .default_text("1");
  command.number("--threads", threads, 1, limits::kThreads, "They don't change the result");
}

PilotFile GameOptions::load(const std::string& reference) {
  PilotFile file = load_pilot(reference);
  try {
    if (!named_game) {
      named_game = &find_game(file.game);
      if (course.empty()) course = file.origin.course;
    }
    check_fit(file, *named_game);
  } catch (const Error& error) {
    throw Error("{}: {}", reference, error.what());
  }
  return file;
}

std::vector<Pilot> GameOptions::opponents(std::vector<std::string>& references, bool or_stock) {
  if (game().most_seats == 1) {
    if (!references.empty()) throw Error("--against: {} is flown alone", game().name);
    return {};
  }
  if (references.empty() && or_stock) {
    for (const StockPilot* pilot : stock_for(game().name)) references.push_back(pilot->reference());
    if (references.empty())
      throw Error("{} has no stock pilots; name opponents with --against", game().name);
  }
  named_game = &game();
  std::vector<Pilot> pilots;
  pilots.reserve(references.size());
  for (const std::string& reference : references) pilots.push_back(load(reference).pilot);
  return pilots;
}

}  // namespace arena::cli
