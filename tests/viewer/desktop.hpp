// A private X server with the real viewer on it, and a user's mouse and keyboard.
#pragma once

#include "client/viewer/model/geometry.hpp"
#include "tests/support/process.hpp"

namespace arena::test {

class Desktop {
 public:
  static constexpr Point kWindowSize{1000, 640};

  // Returns once the viewer shows an arena. `scale` is its pixels to a point.
  explicit Desktop(Arguments viewer_flags, int scale = 1);

  Process& viewer() { return *viewer_; }
  // The viewer's current folder.
  const TempFolder& folder() const { return folder_; }
  // The title starts with "Connecting", "ARENA: live", "ARENA: flying", or "FILE: M:SS " and then
  // "playing" or "paused".
  void await_title(const std::string& pattern);

  // Positions are in points.
  void click(Point position);
  void drag(Point from, Point to);
  void press(const std::string& key);
  void hold(const std::string& key);

 private:
  std::string xdotool(Arguments arguments);
  void move_mouse(Point position);

  int scale_;
  TempFolder folder_;
  Process x_server_;
  Arguments environment_;
  std::optional<Process> viewer_;
  std::string window_;
};

}  // namespace arena::test
