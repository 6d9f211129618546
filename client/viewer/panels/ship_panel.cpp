#include "client/viewer/panels/ship_panel.hpp"

#include <fmt/core.h>

#include "client/viewer/model/ranking.hpp"
#include "client/viewer/panels/learning_curve.hpp"
#include "client/viewer/panels/net_diagram.hpp"
#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {
namespace {

void show_identity(Rect room, const Feed& feed, ShipSprites& portraits) {
  const int ship = *feed.followed;
  const Scene& scene = feed.timeline.newest();
  portrait(portraits, ship, room.cut_left(80));
  room.cut_left(14);
  Rect name = room.cut_top(28);
  name.cut_right(30);
  write(name, feed.stage.ship_name(ship), Font::title, livery(ship).main);
  write(room.cut_top(20), fmt::format("{} · ship {}", feed.stage.squad(ship).pilot, ship),
        Font::small, colour::kMuted);
  const bool learning = has_status(scene, ship, Scene::kLearning);
  badge(room, learning ? "LEARNING" : "FROZEN", learning ? colour::kGreen : colour::kIce);
  write(room,
        fmt::format("Rank {}", rank_of(feed.timeline.moment().scene.columns[Scene::kScore], ship)),
        Font::bold, colour::kText);
}

void show_gauges(Rect& room, const std::vector<Inspection::Gauge>& gauges) {
  constexpr float kGap = 6;
  const std::size_t columns = gauges.size() % 3 == 0 ? 3 : 2;
  const float width = (room.width() + kGap) / static_cast<float>(columns) - kGap;
  Rect row;
  for (std::size_t index = 0; index < gauges.size(); ++index) {
    if (index % columns == 0) {
      room.cut_top(kGap);
      row = room.cut_top(46);
    }
    const auto& [label, value, unit] = gauges[index];
    Rect tile = row.cut_left(width);
    row.cut_left(kGap);
    fill(tile, colour::kCard, 7);
    tile = tile.grown(-5);
    tile.cut_left(4);
    write(tile.cut_top(17), label, Font::small, colour::kMuted);
    write_next(tile, fmt::format("{:.{}f}", value, std::abs(value) < 10 ? 1 : 0), Font::bold,
               colour::kText, 4);
    write(tile, unit, Font::small, colour::kMuted);
  }
  room.cut_top(6);
}

void show_outputs(Rect& room, const Inspection& inspection, const Stage& stage) {
  constexpr std::size_t kMostRows = 8;
  const float row_height = room.height() > 450 ? 20 : 15;
  const std::vector<float>& values = inspection.layers.back().values;
  heading(room, "OUTPUTS");
  for (std::size_t output = 0; output < std::min(values.size(), kMostRows); ++output) {
    const std::string& name = inspection.output_names[output];
    Rect row = room.cut_top(row_height);
    write(row.cut_left(52), name, Font::small, colour::kText);
    write(row.cut_right(40), fmt::format("{:.2f}", values[output]), Font::small, colour::kMuted,
          Align::right);
    Rect bar = Rect::around(row.centre(), {row.width() / 2, 4});
    fill(bar, colour::kCard, 4);
    fill(bar.cut_left(8 + (bar.width() - 8) * ramp(values[output], 0, 1)),
         output_colour(stage, name), 4);
  }
  room.cut_top(6);
}

void show_inspection(Rect room, const Feed& feed) {
  const Inspection& inspection = feed.inspections.front();
  show_gauges(room, inspection.gauges);
  show_learning_curve(room.cut_bottom(std::clamp(room.height() / 4, 100.F, 160.F)), inspection,
                      livery(*feed.followed).main);
  room.cut_bottom(6);
  if (inspection.layers.empty()) return;
  show_outputs(room, inspection, feed.stage);
  if (room.height() > 60) show_net(room, inspection, feed.stage);
}

}  // namespace

void show_ship_panel(Rect place, Session& session, ShipSprites& portraits) {
  const Panel panel("ship", place);
  const Feed& feed = *session.feed();
  Rect room = place.grown(-kPadding);
  const Rect close = Rect::at({room.high.x - 26, room.low.y}, {26, 26});
  show_identity(room.cut_top(76), feed, portraits);
  if (!feed.inspections.empty()) show_inspection(room, feed);
  if (button(close, "×", {}, colour::kMuted)) session.follow(std::nullopt);
}

}  // namespace arena::viewer
