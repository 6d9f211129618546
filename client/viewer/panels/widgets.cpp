#include "client/viewer/panels/widgets.hpp"

#include <fmt/core.h>

#include <cfloat>
#include <cstdint>

namespace arena::viewer {
namespace {

constexpr float kRounding = 7;
constexpr float kButtonGap = 6;

ImDrawList& marks() {
  return *ImGui::GetWindowDrawList();
}

ImVec2 measure(std::string_view text, Font font, float wrap_width, float max_width = FLT_MAX,
               const char** end = nullptr) {
  if (text.empty()) return {};
  return face(font).CalcTextSizeA(line_height(font), max_width, wrap_width, text.data(),
                                  text.data() + text.size(), end);
}

void put(Point corner, std::string_view text, Font font, Rgba colour, float wrap_width = 0) {
  if (text.empty()) return;
  marks().AddText(&face(font), line_height(font), vec(corner), packed(colour), text.data(),
                  text.data() + text.size(), wrap_width);
}

}  // namespace

float text_width(std::string_view text, Font font) {
  return std::ceil(measure(text, font, 0).x);
}

Panel::Panel(const char* id, Rect place, Kind kind) {
  ImGuiWindowFlags flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                           ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoNav |
                           ImGuiWindowFlags_NoBackground;

  if (kind != Kind::modal) flags |= ImGuiWindowFlags_NoBringToFrontOnFocus;
  if (kind == Kind::overlay) flags |= ImGuiWindowFlags_NoInputs;
  ImGui::SetNextWindowPos(vec(place.low));
  ImGui::SetNextWindowSize(vec(place.size()));
  ImGui::Begin(id, nullptr, flags);
  marks()._FringeScale = 1 / ImGui::GetIO().DisplayFramebufferScale.x;  // soft edges of one pixel
  if (kind == Kind::docked) outline(place, fade(colour::kEdge, 0.45F));
}

Panel::~Panel() {
  ImGui::End();
}

void write(Rect place, std::string_view text, Font font, Rgba colour, Align align) {
  constexpr std::string_view kEllipsis = "…";
  std::string shortened;
  if (!text.empty() && text_width(text, font) > place.width() + 0.5F) {
    const char* end = text.data();
    measure(text, font, 0, place.width() - text_width(kEllipsis, font), &end);
    if (end == text.data()) return;
    text = shortened.assign(text.substr(0, end - text.data())).append(kEllipsis);
  }
  const float indent = (place.width() - text_width(text, font)) * static_cast<float>(align) / 2;
  put({place.low.x + indent, std::round(place.centre().y - line_height(font) / 2)}, text, font,
      colour);
}

void write_paragraph(Rect place, std::string_view text, Font font, Rgba colour) {
  put(place.low, text, font, colour, place.width());
}

float paragraph_height(std::string_view text, Font font, float width) {
  return measure(text, font, width).y;
}

void write_next(Rect& row, std::string_view text, Font font, Rgba colour, float gap) {
  write(row, text, font, colour);
  row.cut_left(text_width(text, font) + gap);
}

void heading(Rect& room, std::string_view title, std::string_view remark) {
  Rect row = room.cut_top(30);
  write_next(row, title, Font::heading, colour::kMuted, 10);
  write(row, remark, Font::small, fade(colour::kMuted, 0.8F), Align::right);
}

void fill(Rect place, Rgba colour, float rounding) {
  marks().AddRectFilled(vec(place.low), vec(place.high), packed(colour), rounding);
}

void outline(Rect place, Rgba colour, float rounding) {
  marks().AddRect(vec(place.low), vec(place.high), packed(colour), rounding);
}

void card(Rect place, Rgba edge) {
  fill(place, colour::kPanel, 10);
  outline(place, edge, 10);
}

void disc(Point centre, float radius, Rgba colour) {
  marks().AddCircleFilled(vec(centre), radius, packed(colour), radius < 3 ? 6 : 12);
}

void stroke(Point from, Point to, Rgba colour, float width) {
  marks().AddLine(vec(from), vec(to), packed(colour), width);
}

void picture(const Texture& texture, Rect place, Rect source) {
  // An ImTextureID is a pointer in some versions and an integer in others.
  marks().AddImage(reinterpret_cast<ImTextureID>(texture.handle()), vec(place.low), vec(place.high),
                   vec(source.low), vec(source.high));
}

void portrait(Sprites& sprites, int ship, Rect place) {
  const Sprites::Sprite sprite = sprites.portrait(ship, place);
  picture(sprites.sheet(), sprite.place, sprite.source);
}

void badge(Rect& row, std::string_view text, Rgba colour) {
  const Rect room = row.cut_right(text_width(text, Font::heading) + 20);
  const Rect place = Rect::around(room.centre(), {room.width() / 2, 11});
  row.cut_right(8);
  fill(place, fade(colour, 0.16F), 11);
  write(place, text, Font::heading, colour, Align::centre);
}

bool hovered(Rect place) {
  return ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
         place.contains(point(ImGui::GetMousePos()));
}

bool pressed(Rect place) {
  return hovered(place) && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

bool list_row(Rect place, bool selected) {
  if (selected || hovered(place)) fill(place, selected ? colour::kEdge : colour::kCard, kRounding);
  return pressed(place);
}

float button_width(std::string_view label, std::string_view key) {
  return text_width(label, Font::body) + 22 + (key.empty() ? 0 : text_width(key, Font::small) + 7);
}

bool button(Rect place, std::string_view label, std::string_view key, Rgba colour) {
  fill(place, hovered(place) ? colour::kEdge : colour::kCard, kRounding);
  Rect row = place;
  row.cut_left((place.width() - button_width(label, key)) / 2 + 11);
  write_next(row, label, Font::body, colour, 7);
  write(row, key, Font::small, fade(colour::kMuted, 0.75F));
  return pressed(place);
}

bool left_button(Rect& row, std::string_view label, std::string_view key, Rgba colour) {
  const Rect place = row.cut_left(button_width(label, key));
  row.cut_left(kButtonGap);
  return button(place, label, key, colour);
}

bool right_button(Rect& row, std::string_view label, std::string_view key, Rgba colour) {
  const Rect place = row.cut_right(button_width(label, key));
  row.cut_right(kButtonGap);
  return button(place, label, key, colour);
}

int speed_buttons(Rect& row, double speed, Rgba colour) {
  const bool slower = left_button(row, "–", {}, colour);
  write(row.cut_left(36),
        speed < 1 ? fmt::format("1/{:.0f}×", 1 / speed) : fmt::format("{:.0f}×", speed), Font::bold,
        colour::kText, Align::centre);
  row.cut_left(kButtonGap);
  const bool faster = left_button(row, "+", {}, colour);
  return faster ? 1 : slower ? -1 : 0;
}

}  // namespace arena::viewer
