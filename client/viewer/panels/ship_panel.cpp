#include "client/viewer/panels/ship_panel.hpp"

#include <fmt/core.h>

#include "client/viewer/panels/learning_curve.hpp"
#include "client/viewer/panels/net_diagram.hpp"
#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {
namespace {

void show_status(Rect& row, const Sight& scene, int ship) {
  if (has_status(scene, ship, Scene::kOut)) return badge(row, "OUT", colour::kMuted);
  if (has_status(scene, ship, Scene::kDriven)) return badge(row, "BY HAND", colour::kGold);
  if (has_status(scene, ship, Scene::kLearning)) return badge(row, "LEARNING", colour::kGreen);
  badge(row, "FROZEN", colour::kIce);
}

void show_identity(Rect room, const Feed& feed, Sprites& portraits) {
  const int ship = *feed.followed;
  const Sight& scene = feed.timeline.newest();
  portrait(portraits, ship, room.cut_left(80));
  room.cut_left(14);
  Rect name = room.cut_top(28);
  name.cut_right(30);
  write(name, feed.stage.ship_name(ship), Font::title, livery(ship).main);
  write(room.cut_top(20), fmt::format("{} · ship {}", feed.stage.squad(ship).pilot, ship),
        Font::small, colour::kMuted);
  if (scene.row(ship)) show_status(room, scene, ship);
  if (const auto standing = feed.timeline.moment().scene.standing(ship))
    write(room, fmt::format("Rank {}", standing->rank), Font::bold, colour::kText);
}

// The ship's dials, then what else its inspection tells.
std::vector<Inspection::Gauge> read_gauges(const Feed& feed) {
  constexpr std::size_t kMostGauges = 9;
  std::vector<Inspection::Gauge> gauges;
  const auto add = [&gauges](const Inspection::Gauge& gauge) {
    const bool known = std::ranges::count(gauges, gauge.label, &Inspection::Gauge::label) > 0;
    if (!known && !gauge.label.empty() && gauges.size() < kMostGauges) gauges.push_back(gauge);
  };
  const Stage& stage = feed.stage;
  const Moment moment = feed.timeline.moment();
  for (int dial = 0; dial < std::ssize(stage.dials) && moment.has(*feed.followed); ++dial) {
    add({stage.dials[dial].label, moment.dial(stage, *feed.followed, dial),
         stage.dials[dial].unit});
  }
  if (!feed.inspections.empty()) std::ranges::for_each(feed.inspections.front().gauges, add);
  return gauges;
}

void show_gauges(Rect& room, const std::vector<Inspection::Gauge>& gauges) {
  constexpr float kGap = 6;
  const std::size_t columns = gauges.size() == 3 || gauges.size() > 4 ? 3 : 2;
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
  const float name_width = widest(inspection.output_names) + 12;
  heading(room, "OUTPUTS");
  for (std::size_t output = 0; output < std::min(values.size(), kMostRows); ++output) {
    const std::string& name = inspection.output_names[output];
    Rect row = room.cut_top(row_height);
    write(row.cut_left(name_width), name, Font::small, colour::kText);
    write(row.cut_right(40), fmt::format("{:.2f}", values[output]), Font::small, colour::kMuted,
          Align::right);
    Rect bar = Rect::around(row.centre(), {row.width() / 2, 4});
    fill(bar, colour::kCard, 4);
    const float length = 8 + (bar.width() - 8) * ramp(std::abs(values[output]), 0, 1);
    fill(bar.cut_left(length), values[output] < 0 ? signed_colour(-1) : output_colour(stage, name),
         4);
  }
  room.cut_top(6);
}

void show_instead_of_net(Rect room, std::string_view title, std::string_view reason) {
  heading(room, "NEURAL NET");
  Rect note = room.cut_top(std::min(room.height(), 84.F));
  fill(note, colour::kCard, 7);
  note = note.grown(-12);
  write(note.cut_top(20), title, Font::bold, colour::kText);
  note.cut_top(6);
  write_paragraph(note, reason, Font::small, colour::kMuted);
}

void show_inspection(Rect room, const Feed& feed) {
  const Inspection& inspection = feed.inspections.front();
  if (inspection.layers.empty() &&
      has_status(feed.timeline.newest(), *feed.followed, Scene::kDriven))
    return show_instead_of_net(room, "Flown by hand", "A person has the controls, and no net.");
  show_learning_curve(room.cut_bottom(std::clamp(room.height() / 4, 100.F, 160.F)), inspection,
                      livery(*feed.followed).main);
  room.cut_bottom(6);
  if (inspection.hidden) {
    show_instead_of_net(room, "This pilot is private",
                        "Only its owner and the host can look inside its net.");
  }
  if (inspection.layers.empty()) return;
  show_outputs(room, inspection, feed.stage);
  if (room.height() > 60) show_net(room, inspection, feed.stage);
}

}  // namespace

void show_ship_panel(Rect place, Source& source, Sprites& portraits) {
  const Panel panel("ship", place);
  const Feed& feed = *source.feed();
  Rect room = place.grown(-kPadding);
  const Rect close = Rect::at({room.high.x - 26, room.low.y}, {26, 26});
  show_identity(room.cut_top(76), feed, portraits);
  show_gauges(room, read_gauges(feed));
  if (!feed.inspections.empty()) show_inspection(room, feed);
  if (source.replay() != nullptr)
    show_instead_of_net(room, "This is a recording",
                        "It holds the flight, but not the pilot's net.");
  if (button(close, "×", {}, colour::kMuted)) source.follow(std::nullopt);
}

}  // namespace arena::viewer
