#include "client/viewer/model/view.hpp"

namespace arena::viewer {

Rect wanted_view(const Stage& stage, const Camera& camera) {
  constexpr float kCheapShips = 300;
  // On a long trip, what flashes by is of no interest.
  const Rect destination = camera.destination();
  const Rect view =
      destination.overlaps(camera.visible()) ? destination.joined(camera.visible()) : destination;
  const float cheap_area =
      stage.width * stage.height * kCheapShips / static_cast<float>(std::max(stage.ships(), 1));
  const float half_sum = (view.width() + view.height()) / 2;
  const float half_difference = (view.width() - view.height()) / 2;
  const float margin = (std::sqrt(half_difference * half_difference + cheap_area) - half_sum) / 2;
  return view.grown(std::max(std::min(margin, half_sum), stage.ship_size));
}

bool differ(Rect view, Rect other) {
  const float slack = view.width() / 100;
  return !view.grown(slack).contains(other) || !other.grown(slack).contains(view);
}

}  // namespace arena::viewer
