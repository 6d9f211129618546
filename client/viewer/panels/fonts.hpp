// The typefaces, which are built into the program.
#pragma once

struct ImFont;

namespace arena::viewer {

enum class Font { small, heading, body, bold, title };

void load_fonts(float pixels_per_point);
ImFont& face(Font font);
float line_height(Font font);

}  // namespace arena::viewer
