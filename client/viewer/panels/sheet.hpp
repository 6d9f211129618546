// Which sheet lies over the arena.
#pragma once

namespace arena::viewer {

enum class Sheet { none, help, standings };

inline void toggle(Sheet& open, Sheet sheet) {
  open = open == sheet ? Sheet::none : sheet;
}

}  // namespace arena::viewer
