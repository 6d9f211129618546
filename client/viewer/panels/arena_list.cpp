#include "client/viewer/panels/arena_list.hpp"

#include <fmt/core.h>

#include "client/viewer/panels/widgets.hpp"
#include "common/core/text.hpp"

namespace arena::viewer {

void ArenaList::show(Rect& room, Session& session) {
  constexpr float kRowHeight = 42;
  const std::vector<Session::Listing>& arenas = session.arenas();
  const int count = static_cast<int>(arenas.size());
  const int rows = std::min(count, static_cast<int>(room.height() / 3 / kRowHeight));
  heading(room, "ARENAS",
          rows < count ? fmt::format("scroll for all {}", count) : session.server());

  Rect list = room.cut_top(static_cast<float>(rows) * kRowHeight);
  if (hovered(list)) scrolled_rows_ -= ImGui::GetIO().MouseWheel;
  scrolled_rows_ = std::clamp(scrolled_rows_, 0.F, static_cast<float>(count - rows));
  for (int row = 0; row < rows; ++row) {
    const Session::Listing& arena = arenas[static_cast<int>(scrolled_rows_) + row];
    const bool watched = arena.name == session.feed()->stage.arena;
    Rect place = list.cut_top(kRowHeight);
    if (list_row(place, watched) && !watched) session.watch(arena.name);
    place = place.grown(-4);
    place.cut_left(6);
    write(place.cut_top(18), printable(arena.name), Font::bold, colour::kText);
    write(place,
          fmt::format("{} · {} ship{} · {} watching", printable(arena.game), arena.ships,
                      arena.ships == 1 ? "" : "s", arena.spectators),
          Font::small, colour::kMuted);
  }
  room.cut_top(8);
}

}  // namespace arena::viewer
