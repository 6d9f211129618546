#include "client/viewer/draw/density_map.hpp"

namespace arena::viewer {

Texture& DensityMap::plot(const Moment& moment, Rect region) {
  std::ranges::fill(image_.pixels, 0);
  const Point scale{static_cast<float>(image_.width) / region.width(),
                    static_cast<float>(image_.height) / region.height()};
  float plotted = 0;
  for (int ship = 0; ship < moment.scene.ships(); ++ship) {
    const Point position = moment.position(ship);
    if (!region.contains(position)) continue;
    const Point offset = position - region.low;
    ++image_.at(std::min(static_cast<int>(offset.x * scale.x), image_.width - 1),
                std::min(static_cast<int>(offset.y * scale.y), image_.height - 1));
    ++plotted;
  }
  // The pixels hold counts so far. Three times the mean count is white.
  std::array<Rgba, 64> shades{fade(colour::kBlue, 0)};
  const float brightest =
      std::clamp(3 * plotted / static_cast<float>(image_.pixels.size()), 3.F, 63.F);
  for (std::size_t count = 1; count < shades.size(); ++count) {
    shades[count] =
        mix(fade(colour::kBlue, 0.4F), colour::kWhite, static_cast<float>(count) / brightest);
  }
  for (Rgba& pixel : image_.pixels) pixel = shades[std::min<std::size_t>(pixel, shades.size() - 1)];
  texture_.write(image_);
  return texture_;
}

}  // namespace arena::viewer
