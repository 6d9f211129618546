#include "client/viewer/panels/overlays.hpp"

#include <fmt/core.h>

#include <ranges>

#include "client/viewer/draw/density_map.hpp"
#include "client/viewer/draw/markers.hpp"
#include "client/viewer/panels/widgets.hpp"
#include "common/core/text.hpp"

namespace arena::viewer {
namespace {

// Glyphs move by fractions of a point here, or names would judder beside their gliding ships.
void caption(Point centre, std::string_view text, Font font, Rgba colour) {
  ImVector<ImDrawVert>& vertices = ImGui::GetWindowDrawList()->VtxBuffer;
  const Point whole{std::floor(centre.x), std::floor(centre.y)};
  const int first = vertices.Size;
  write(Rect::around(whole, {160, 0}), text, font, colour, Align::centre);
  for (int index = first; index < vertices.Size; ++index)
    vertices[index].pos = vec(point(vertices[index].pos) + (centre - whole));
}

// Keeps words from piling up: the first to claim a place stays legible.
class Placards {
 public:
  // How opaque the text may be. It fades as it slides under another, so that it doesn't blink.
  float claim(Point centre, std::string_view text, Font font) {
    const Rect place = Rect::around(centre, {text_width(text, font) / 2, line_height(font) / 2});
    float opacity = 1;
    for (const Rect other : taken_) {
      const Point overlap = place.size() + other.size() - place.joined(other).size();
      opacity = std::min(opacity, ramp(std::min(overlap.x, overlap.y), 8, 2));
    }
    if (opacity > 0) taken_.push_back(place);
    return opacity;
  }

 private:
  std::vector<Rect> taken_;
};

// One line on a rounded ground.
void plaque(Point centre, float most_width, std::string_view text, Font font, Rgba colour) {
  if (text.empty()) return;
  const float height = line_height(font);
  const Rect words = Rect::around(centre, {std::min(text_width(text, font), most_width) / 2, 0});
  const Rect place = Rect::around(centre, {words.width() / 2 + height, height});
  fill(place, fade(colour::kPanel, 0.88F), height);
  outline(place, fade(colour, 0.4F), height);
  write(words, text, font, colour);
}

}  // namespace

void show_labels(const Sighting& sighting, const Session* session) {
  constexpr int kLargestMatch = 8;  // whose names matter however small the ships
  const float opacity = sighting.stage.ships() <= kLargestMatch
                            ? 1
                            : 0.85F * sighting.detail() * ramp(sighting.ship_size(), 16, 24);
  Placards placards;
  for (const auto& [ship, position] : sighting.ships | std::views::reverse) {
    const bool chosen =
        sighting.chosen(ship) || has_status(sighting.moment.scene, ship, Scene::kDriven);
    if (!chosen && opacity <= 0) continue;
    const float drop = sighting.ship_size() * 0.72F + (chosen ? 16.F : 6.F);
    const Point centre = sighting.camera.to_screen(position) + Point{0, drop};
    const std::string name = sighting.stage.ship_name(ship);
    const Font font = chosen ? Font::bold : Font::small;
    const float clear = placards.claim(centre, name, font);
    caption(centre, name, font,
            fade(mix(livery(ship).main, colour::kText, 0.5F),
                 chosen ? 1 : clear * opacity * (sighting.out(ship) ? 0.5F : 1)));
  }
  for (const Scene::Target& target : sighting.targets) {
    const std::string_view whose = session != nullptr && session->owns(target) ? "YOUR " : "";
    caption(sighting.camera.to_screen(to_pixels(target.x, target.y)) -
                Point{0, target_reach(sighting) + 14},
            target.ships > 1 ? fmt::format("{}RACE · {} SHIPS", whose, target.ships)
                             : fmt::format("{}TARGET", whose),
            Font::heading, colour::kGold);
  }
}

void show_flash_words(std::span<const Fireworks::Flash> flashes, const Sighting& sighting) {
  Placards placards;
  for (const auto& [position, colour, text, progress] : flashes | std::views::reverse) {
    if (text.empty()) continue;
    const Point centre = sighting.camera.to_screen(position) - Point{0, 30 + 30 * progress};
    const float opacity = ramp(progress, 1, 0.65F) * placards.claim(centre, text, Font::bold);
    caption(centre + Point{1, 1}, text, Font::bold, fade(colour::kSpace, opacity));
    caption(centre, text, Font::bold, fade(mix(colour, colour::kWhite, 0.3F), opacity));
  }
}

void show_caption_and_banner(Rect viewport, const Scene& scene) {
  const float width = viewport.width() - 80;
  plaque({viewport.centre().x, viewport.low.y + 26}, width, scene.caption, Font::bold,
         colour::kText);
  plaque(viewport.inside({0.5F, 0.36F}), width, scene.banner, Font::title, colour::kGold);
}

void show_density_legend(const Sighting& sighting) {
  if (!sighting.crowded()) return;
  const Density& density = *sighting.moment.scene.part->density;
  const Rect viewport = sighting.camera.viewport();
  plaque({viewport.centre().x, viewport.high.y - 26}, viewport.width() - 80,
         fmt::format("Too many ships to show one by one. White is {:g} or more in a square of {:g} "
                     "px; zoom in to see them.",
                     brightest_count(density, sighting.stage), density.cell_size),
         Font::body, colour::kIce);
}

void show_notices(Rect viewport, const Notices& notices) {
  Rect room = viewport.grown(-30);
  room.cut_top(16);  // for the caption
  for (const Notices::Notice& notice : notices.shown()) {
    const float opacity = ramp(notice.seconds_left, 0, 0.4F);
    const float width =
        std::min(text_width(notice.text, Font::bold) + 1, room.width() - 2 * kPadding);
    const float height = paragraph_height(notice.text, Font::bold, width);
    const Rect words = Rect::around(room.cut_top(height + 26).centre(), {width / 2, height / 2});
    const Rect place = Rect::around(words.centre(), words.size() / 2 + Point{kPadding, 9});
    fill(place, fade(mix(colour::kPanel, notice.colour, 0.12F), 0.95F * opacity), 17);
    outline(place, fade(notice.colour, 0.5F * opacity), 17);
    write_paragraph(words, notice.text, Font::bold, fade(notice.colour, opacity));
  }
}

void show_connection_trouble(Rect viewport, const Session& session) {
  const bool lost = session.state() == Session::State::lost;
  if (!lost && session.state() != Session::State::connecting) return;
  constexpr float kWidth = 330;
  const std::string title = !lost                       ? "Connecting…"
                            : session.feed() != nullptr ? "Connection lost"
                                                        : "No connection";
  const std::string reason = lost ? printable(session.loss_reason()) : "";
  const float reason_height = paragraph_height(reason, Font::body, kWidth);
  Rect room = Rect::around(viewport.centre(), {kWidth / 2, (reason_height + 66) / 2});
  fill(viewport, fade(colour::kSpace, 0.6F));
  card(room.grown(22), lost ? fade(colour::kRed, 0.6F) : colour::kEdge);
  write_paragraph(room.cut_top(36), title, Font::title, colour::kText);
  write_paragraph(room.cut_top(reason_height + 12), reason, Font::body, colour::kRed);
  write(room, fmt::format("Trying {}{}", session.server(), lost ? " again" : ""), Font::body,
        colour::kMuted);
}

}  // namespace arena::viewer
