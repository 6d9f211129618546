#include "client/viewer/panels/fonts.hpp"

#include <imgui.h>

#include <array>
#include <cmath>

#define EMBED(name, path)                                                                    \
  asm(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n" #name "_end:\n.popsection"); \
  extern "C" char name[], name##_end[]  // NOLINT(bugprone-macro-parentheses)

EMBED(arena_regular_font, ARENA_REGULAR_FONT);
EMBED(arena_bold_font, ARENA_BOLD_FONT);

namespace arena::viewer {
namespace {

struct Style {
  bool bold;
  float points;
};
// In the order of Font.
constexpr std::array<Style, 5> kStyles{
    {{false, 14}, {true, 13}, {false, 16}, {true, 16}, {true, 24}}};

// Latin, Greek, Cyrillic and punctuation.
constexpr std::array<ImWchar, 7> kLetters{0x20, 0x17f, 0x391, 0x45f, 0x2013, 0x2026, 0};

}  // namespace

void load_fonts(float pixels_per_point) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15F;  // light text on a dark ground looks thin
  for (const auto& [bold, points] : kStyles) {
    char* begin = bold ? arena_bold_font : arena_regular_font;
    const char* end = bold ? arena_bold_font_end : arena_regular_font_end;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(begin, static_cast<int>(end - begin),
                                               std::round(points * pixels_per_point), &config,
                                               kLetters.data());
  }
}

ImFont& face(Font font) {
  return *ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)];
}

float line_height(Font font) {
  return face(font).FontSize / ImGui::GetIO().DisplayFramebufferScale.y;
}

}  // namespace arena::viewer
