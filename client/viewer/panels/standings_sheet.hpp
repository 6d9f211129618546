// The server's ladders: a tab for each game, and each pilot's rating with its interval.
#pragma once

#include "client/viewer/model/standings.hpp"
#include "client/viewer/panels/sheet.hpp"

namespace arena::viewer {

class StandingsSheet {
 public:
  // A click beside it closes it.
  void show(Rect place, Session& session, Sheet& sheet, float seconds);

 private:
  void show_tabs(Rect row, const Session& session);
  void show_table(Rect room, const std::vector<Standing>& rows, const std::string& own_name);

  Standings standings_;
  std::string game_;
  int rows_ = 0;
  float scrolled_rows_ = 0;
};

}  // namespace arena::viewer
