// The pieces that panels are made of, placed by rectangles. Text is drawn as it is: it is never a
// format or an ImGui label, so a server's words can't steer anything.
#pragma once

#include <imgui.h>

#include <string_view>

#include "client/viewer/draw/sprites.hpp"
#include "client/viewer/panels/fonts.hpp"

namespace arena::viewer {

inline constexpr float kPadding = 16;

inline ImVec2 vec(Point point) {
  return {point.x, point.y};
}
inline Point point(ImVec2 vector) {
  return {vector.x, vector.y};
}
inline ImU32 packed(Rgba colour) {
  return IM_COL32(channel(colour, 0), channel(colour, 1), channel(colour, 2), channel(colour, 3));
}

enum class Align { left, centre, right };

float text_width(std::string_view text, Font font);

// The window that the functions below draw into while it lives.
class Panel {
 public:
  enum class Kind {
    docked,   // on the window's own background; takes the mouse
    overlay,  // lets the mouse through to the arena
    modal     // in front of all; takes the mouse
  };

  Panel(const char* id, Rect place, Kind kind = Kind::docked);
  ~Panel();
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
};

// One line, centred in height, and cut short with an ellipsis if need be.
void write(Rect place, std::string_view text, Font font, Rgba colour, Align align = Align::left);
// Wrapped lines from the top.
void write_paragraph(Rect place, std::string_view text, Font font, Rgba colour);
float paragraph_height(std::string_view text, Font font, float width);
// Writes at the left of `row`, and removes that much and `gap` from it.
void write_next(Rect& row, std::string_view text, Font font, Rgba colour, float gap);
// Takes a line from the top of `room`.
void heading(Rect& room, std::string_view title, std::string_view remark = {});

void fill(Rect place, Rgba colour, float rounding = 0);
void outline(Rect place, Rgba colour, float rounding = 0);
void card(Rect place, Rgba edge = colour::kEdge);
void disc(Point centre, float radius, Rgba colour);
void stroke(Point from, Point to, Rgba colour, float width = 1);
void picture(const Texture& texture, Rect place, Rect source = Texture::kWhole);
void portrait(Sprites& sprites, int ship, Rect place);

// A word on a tinted ground, taken from the right of `row`.
void badge(Rect& row, std::string_view text, Rgba colour);

bool hovered(Rect place);
bool pressed(Rect place);
// Lights up under the mouse, and says whether it was pressed.
bool list_row(Rect place, bool selected);
float button_width(std::string_view label, std::string_view key);
bool button(Rect place, std::string_view label, std::string_view key, Rgba colour = colour::kText);
// Each takes the button and a gap from that side of `row`.
bool left_button(Rect& row, std::string_view label, std::string_view key,
                 Rgba colour = colour::kText);
bool right_button(Rect& row, std::string_view label, std::string_view key,
                  Rgba colour = colour::kText);
// Minus, the speed and plus, from the left of `row`. Returns -1, 0 or 1.
int speed_buttons(Rect& row, double speed, Rgba colour);

}  // namespace arena::viewer
