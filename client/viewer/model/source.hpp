// Where the picture comes from: a server or a recording.
#pragma once

#include "client/viewer/model/feed.hpp"

namespace arena::viewer {

class Replay;
class Session;

class Source {
 public:
  virtual ~Source() = default;

  // Both need a feed. `on_step` is called for each scene that comes on screen.
  virtual void advance(float seconds, const Timeline::OnStep& on_step) = 0;
  virtual void follow(std::optional<int> ship) = 0;

  // Null until the first scene.
  const Feed* feed() const { return feed_ ? &*feed_ : nullptr; }
  // Exactly one of these isn't null.
  virtual Session* session() { return nullptr; }
  virtual Replay* replay() { return nullptr; }

 protected:
  std::optional<Feed> feed_;
};

}  // namespace arena::viewer
