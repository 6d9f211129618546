// A server's ladders, one at a time, checked so that a panel can draw them without further care.
#pragma once

#include <map>
#include <optional>

#include "client/viewer/model/session.hpp"

namespace arena::proto {
class Table;
}

namespace arena::viewer {

struct Standing {
  std::string name;
  std::string owner;
  float rating = 0;
  float low = 0;  // never above the rating, as `high` is never below it
  float high = 0;
  float matches = 0;
};

// Finds the columns by name. What is missing is empty or zero.
std::vector<Standing> read_standings(const proto::Table& table);

class Standings {
 public:
  struct Ladder {
    std::vector<Standing> rows;  // best first
    std::string refusal;
  };

  // Asks for the game's ladder at once if it isn't the last one asked for, else every few seconds.
  // Null until the first answer. Answers come during the session's `poll`.
  const Ladder* refresh(Session& session, const std::string& game, float seconds);

 private:
  std::map<std::string, Ladder> ladders_;
  std::string asked_game_;
  float seconds_to_next_ = 0;
};

}  // namespace arena::viewer
