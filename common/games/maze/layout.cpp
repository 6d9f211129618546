#include "common/games/maze/layout.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "common/core/error.hpp"
#include "common/core/random.hpp"
#include "common/core/text.hpp"

namespace arena::maze {
namespace {

struct Row {
  int line;  // in the file, from 1
  std::string text;
};

// Blank lines and blanks at the end of a line are not part of a drawing.
std::vector<Row> rows_of(std::string_view drawing) {
  if (drawing.starts_with("\xef\xbb\xbf")) drawing.remove_prefix(3);
  if (drawing.starts_with("\xff\xfe") || drawing.starts_with("\xfe\xff")) {
    throw Error("the drawing is in UTF-16; save it as UTF-8");
  }
  std::vector<Row> rows;
  const char line_end = drawing.find('\n') == std::string_view::npos ? '\r' : '\n';
  for (int line = 0; std::string & text : split(drawing, line_end)) {
    ++line;
    text.erase(text.find_last_not_of(" \t\r") + 1);
    if (!text.empty()) rows.push_back({line, lower_case(text)});
  }
  return rows;
}

struct Spot {
  int row;
  int column;
};

[[noreturn]] void refuse(const std::vector<Row>& rows, Spot at, std::string_view why) {
  throw Error("the drawing, line {}, column {}: {}", rows[at.row].line, at.column + 1, why);
}

struct Survey {
  int columns = 0;
  std::optional<Spot> start;
  std::optional<Spot> exit;
};

Survey check_marks(const std::vector<Row>& rows) {
  Survey survey;
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (int column = 0; const char mark : rows[row].text) {
      const Spot here{row, column++};
      if (std::max(here.row, here.column) >= kMostDrawnBlocks) {
        refuse(rows, here, fmt::format("a maze has at most {} blocks each way", kMostDrawnBlocks));
      }
      if (std::string_view("#. se").find(mark) == std::string_view::npos) {
        refuse(rows, here,
               "use # for a wall, a space or . for a corridor, S for the start and E for the exit");
      }
      if (mark == 's' && survey.start) refuse(rows, here, "a second start");
      if (mark == 'e' && survey.exit) refuse(rows, here, "a second exit");
      if (mark == 's') survey.start = here;
      if (mark == 'e') survey.exit = here;
      survey.columns = std::max(survey.columns, column);
    }
  }
  if (!survey.start) throw Error("the drawing has no start; mark one with S");
  if (!survey.exit) throw Error("the drawing has no exit; mark one with E");
  return survey;
}

}  // namespace

void Layout::solve() {
  steps.assign(solid.size(), kCutOff);
  waypoints.assign(solid.size(), exit);
  std::vector<int> came_by(solid.size());
  std::vector<int> queue{exit};
  steps[exit] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const int from = queue[next];
    for (const int stride : {1, -1, columns, -columns}) {
      const int to = from + stride;
      if (solid[to] != 0 || steps[to] != kCutOff) continue;
      steps[to] = steps[from] + 1;
      came_by[to] = stride;
      waypoints[to] = came_by[from] == stride ? waypoints[from] : from;
      queue.push_back(to);
    }
  }
}

// A walk that digs on from its latest room while it can, which makes long winding corridors.
Layout generate_layout(std::uint64_t seed, int across, int down) {
  Layout layout{.columns = 2 * across + 1, .rows = 2 * down + 1};
  const int columns = layout.columns;
  layout.solid.assign(static_cast<std::size_t>(columns) * layout.rows, 1);
  Random random(seed, Purpose::world);
  const int left = (2 * random.below(down) + 1) * columns + 1;
  const int right = (2 * random.below(down) + 2) * columns - 2;
  const bool rightward = random.below(2) == 0;
  layout.start = rightward ? left : right;
  layout.exit = rightward ? right : left;

  layout.solid[layout.start] = 0;
  for (std::vector<int> trail{layout.start}; !trail.empty();) {
    const int room = trail.back();
    std::array<int, 4> strides{};
    int choices = 0;
    const auto consider = [&](bool inside, int stride) {
      if (inside && layout.solid[room + 2 * stride] != 0) strides[choices++] = stride;
    };
    consider(room % columns > 1, -1);
    consider(room % columns < columns - 2, 1);
    consider(room / columns > 1, -columns);
    consider(room / columns < layout.rows - 2, columns);
    if (choices == 0) {
      trail.pop_back();
      continue;
    }
    const int stride = strides[random.below(choices)];
    layout.solid[room + stride] = layout.solid[room + 2 * stride] = 0;
    trail.push_back(room + 2 * stride);
  }
  layout.solve();
  return layout;
}

Layout read_layout(std::string_view drawing) {
  const std::vector<Row> rows = rows_of(drawing);
  const Survey survey = check_marks(rows);
  const int height = static_cast<int>(rows.size());
  std::vector<Spot> open;
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < std::ssize(rows[row].text); ++column) {
      if (rows[row].text[column] != '#') open.push_back({row, column});
    }
  }
  // A drawing with a gap in its edge gets a wall all round.
  const int border = std::ranges::any_of(open,
                                         [&](Spot at) {
                                           return at.row == 0 || at.column == 0 ||
                                                  at.row == height - 1 ||
                                                  at.column == survey.columns - 1;
                                         })
                         ? 1
                         : 0;

  Layout layout{.columns = survey.columns + 2 * border, .rows = height + 2 * border};
  const auto block = [&](Spot at) {
    return (at.row + border) * layout.columns + at.column + border;
  };
  layout.solid.assign(static_cast<std::size_t>(layout.columns) * layout.rows, 1);
  for (const Spot at : open) layout.solid[block(at)] = 0;
  layout.start = block(*survey.start);
  layout.exit = block(*survey.exit);
  layout.solve();
  if (layout.steps[layout.start] == Layout::kCutOff) {
    refuse(rows, *survey.exit, "no corridor leads from the start to this exit");
  }
  return layout;
}

}  // namespace arena::maze
