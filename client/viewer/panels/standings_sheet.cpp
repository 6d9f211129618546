#include "client/viewer/panels/standings_sheet.hpp"

#include <fmt/core.h>

#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {
namespace {

constexpr float kRowHeight = 28;
constexpr float kFrameHeight = 180;  // all but the rows

struct Cells {
  explicit Cells(Rect row)
      : rank(row.cut_left(34)),
        name(row.cut_left(row.width() * 0.26F)),
        owner(row.cut_left(row.width() * 0.2F)),
        rating(row.cut_left(52)),
        matches(row.cut_right(76)),
        interval(row) {
    rank.cut_right(10);
    name.cut_right(8);
    matches.cut_right(8);
    interval.cut_left(14);
    margin = interval.cut_left(48);
  }

  Rect rank;
  Rect name;
  Rect owner;
  Rect rating;
  Rect matches;
  Rect interval;
  Rect margin;
};

// The ratings at the ends of the interval column.
struct Scale {
  // A newcomer's interval is so wide that it would squeeze all the others; it is cut off instead.
  explicit Scale(const std::vector<Standing>& rows) {
    constexpr float kWidestMargin = 150;
    low = high = rows.front().rating;
    for (const Standing& row : rows) {
      low = std::min(low, std::max(row.low, row.rating - kWidestMargin));
      high = std::max(high, std::min(row.high, row.rating + kWidestMargin));
    }
    high = std::max(high, low + 1 + std::abs(low) / 1000);
  }

  float low;
  float high;
};

void show_heads(const Cells& cells, Scale scale) {
  const auto head = [](Rect place, std::string_view text, Align align) {
    write(place, text, Font::heading, colour::kMuted, align);
  };
  head(cells.name, "PILOT", Align::left);
  head(cells.owner, "OWNER", Align::left);
  head(cells.rating, "RATING", Align::right);
  head(cells.matches, "MATCHES", Align::right);
  write(cells.interval, fmt::format("{:.0f}", scale.low), Font::small, colour::kMuted);
  write(cells.interval, fmt::format("{:.0f}", scale.high), Font::small, colour::kMuted,
        Align::right);
}

void show_row(const Cells& cells, const Standing& row, int rank, Scale scale) {
  const Rgba ink = rank <= 3 ? colour::kGold : colour::kBlue;
  write(cells.rank, std::to_string(rank), Font::heading, rank <= 3 ? ink : colour::kMuted,
        Align::right);
  write(cells.name, row.name, Font::bold, colour::kText);
  write(cells.owner, row.owner, Font::body, colour::kMuted);
  write(cells.rating, fmt::format("{:.0f}", row.rating), Font::bold, colour::kText, Align::right);
  write(cells.margin, fmt::format("±{:.0f}", (row.high - row.low) / 2), Font::small,
        colour::kMuted);
  write(cells.matches, fmt::format("{:.0f}", row.matches), Font::body, colour::kMuted,
        Align::right);
  const auto at = [&](float rating) {
    return cells.interval.inside({ramp(rating, scale.low, scale.high), 0.5F});
  };
  fill({at(scale.low), at(scale.high) + Point{0, 1}}, fade(colour::kEdge, 0.7F));
  fill(Rect{at(row.low), at(row.high)}.grown(4), fade(ink, 0.4F), 4);
  disc(at(row.rating), 4, ink);
}

void show_note(Rect room, std::string_view text, Rgba colour = colour::kMuted) {
  write(room, text, Font::body, colour, Align::centre);
}

}  // namespace

void StandingsSheet::show(Rect place, Session& session, Sheet& sheet, float seconds) {
  const Panel panel("standings", place, Panel::Kind::modal);
  fill(place, fade(colour::kSpace, 0.55F));
  const Point most{std::min(place.width() - 40, 860.F), std::min(place.height() - 40, 680.F)};
  // Its top stays put, so that the tabs do.
  const Rect whole = Rect::at(
      place.centre() - most / 2,
      {most.x,
       std::min(most.y, kFrameHeight + kRowHeight * static_cast<float>(std::max(rows_, 4)))});
  card(whole);
  Rect room = whole.grown(-20);
  Rect title = room.cut_top(30);
  if (right_button(title, "Close", "Esc", colour::kMuted) || (pressed(place) && !hovered(whole)))
    sheet = Sheet::none;
  write(title, "Standings", Font::title, colour::kText);
  room.cut_top(12);
  if (session.ladder_games().empty()) return show_note(room, "This server keeps no ladders");

  show_tabs(room.cut_top(32), session);
  room.cut_top(8);
  const Standings::Ladder* ladder = standings_.refresh(session, game_, seconds);
  if (ladder == nullptr) return show_note(room, "Asking the server…");
  rows_ = static_cast<int>(ladder->rows.size());
  if (!ladder->refusal.empty()) return show_note(room, ladder->refusal, colour::kRed);
  if (ladder->rows.empty()) return show_note(room, "No pilot has entered yet: see arena submit");
  show_table(room, ladder->rows, session.entrant_name());
}

void StandingsSheet::show_tabs(Rect row, const Session& session) {
  const std::vector<std::string>& games = session.ladder_games();
  const auto offered = [&games](const std::string& game) {
    return std::ranges::count(games, game) > 0;
  };
  if (!offered(game_) && session.feed() != nullptr) game_ = session.feed()->stage.game;
  if (!offered(game_)) game_ = games.front();
  const float width = std::min(row.width() / static_cast<float>(games.size()), 96.F);
  for (const std::string& game : games) {
    const Rect tab = row.cut_left(width);
    if (list_row(tab, game == game_)) {
      game_ = game;
      scrolled_rows_ = 0;
    }
    write(tab, game, Font::bold, game == game_ ? colour::kGold : colour::kMuted, Align::centre);
  }
}

void StandingsSheet::show_table(Rect room, const std::vector<Standing>& rows,
                                const std::string& own_name) {
  const Scale scale(rows);
  const int count = static_cast<int>(rows.size());
  show_heads(Cells(room.cut_top(30)), scale);
  const Rect foot = room.cut_bottom(16);
  const int shown = std::min(count, static_cast<int>(room.height() / kRowHeight));
  write(foot, "Where two bars overlap, the order is not yet certain", Font::small, colour::kMuted);
  if (shown < count)
    write(foot, fmt::format("scroll for all {}", count), Font::small, colour::kMuted, Align::right);

  if (hovered(room)) scrolled_rows_ -= 3 * ImGui::GetIO().MouseWheel;
  scrolled_rows_ = std::clamp(scrolled_rows_, 0.F, static_cast<float>(count - shown));
  const int first = static_cast<int>(scrolled_rows_);
  for (int index = first; index < first + shown; ++index) {
    const Rect row = room.cut_top(kRowHeight);
    list_row(row, !own_name.empty() && rows[index].owner == own_name);
    show_row(Cells(row), rows[index], index + 1, scale);
  }
}

}  // namespace arena::viewer
