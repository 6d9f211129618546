#include "client/viewer/draw/density_map.hpp"

namespace arena::viewer {
namespace {

constexpr int kShades = 64;

// The two cells around a pixel, along one axis.
struct Tap {
  int first;
  int second;
  float share;
};

Tap tap_at(float cell, int cells) {
  const float place = std::clamp(cell - 0.5F, 0.F, static_cast<float>(cells - 1));
  const int first = static_cast<int>(place);
  return {first, std::min(first + 1, cells - 1), place - static_cast<float>(first)};
}

std::array<Rgba, kShades> make_shades() {
  std::array<Rgba, kShades> shades{};
  for (int shade = 0; shade < kShades; ++shade) {
    const float level = static_cast<float>(shade) / (kShades - 1);
    shades[shade] = fade(mix(colour::kBlue, colour::kWhite, ramp(level, 0.45F, 1)), level * 1.2F);
  }
  return shades;
}

}  // namespace

float brightest_count(const Density& density, const Stage& stage) {
  const float mean = static_cast<float>(stage.ships()) * (density.cell_size / stage.width) *
                     (density.cell_size / stage.height);
  return std::ceil(std::clamp(3 * mean, 2.F, 1e6F));
}

DensityMap::DensityMap(SDL_Renderer* renderer, int width, int height)
    : image_(width, height), texture_(renderer, width, height), levels_(image_.pixels.size()) {}

void DensityMap::frame(Rect region) {
  region_ = region;
  std::ranges::fill(levels_, 0);
}

DensityMap::Pixels DensityMap::pixels_in(Rect part) const {
  const auto edge = [](float at, float low, float high, int pixels) {
    return static_cast<int>(std::lround(tame(ramp(at, low, high)) * static_cast<float>(pixels)));
  };
  const auto [low, high] = region_;
  return {edge(part.low.x, low.x, high.x, image_.width),
          edge(part.low.y, low.y, high.y, image_.height),
          edge(part.high.x, low.x, high.x, image_.width),
          edge(part.high.y, low.y, high.y, image_.height)};
}

void DensityMap::blend(const Density& density, const Stage& stage, float share) {
  const auto [left, top, right, bottom] = pixels_in(Rect::of(density.region()));
  const auto cell_at = [&](int x, int y) {
    const Point place{(static_cast<float>(x) + 0.5F) / static_cast<float>(image_.width),
                      (static_cast<float>(y) + 0.5F) / static_cast<float>(image_.height)};
    return (region_.inside(place) - density.corner) / density.cell_size;
  };
  // The last cells in the arena reach to its walls; those beyond are empty.
  const auto inside = [&](float room, int cells) {
    return static_cast<int>(
        std::clamp(std::ceil(room / density.cell_size), 1.F, static_cast<float>(cells)));
  };
  const int columns = inside(stage.width - density.corner.x, density.columns);
  const int rows = inside(stage.height - density.corner.y, density.rows);
  std::vector<Tap> across;
  for (int x = left; x < right; ++x) across.push_back(tap_at(cell_at(x, 0).x, columns));

  const float scale = 1 / brightest_count(density, stage);
  std::vector<float> line(columns);
  for (int y = top; y < bottom; ++y) {
    const Tap down = tap_at(cell_at(0, y).y, rows);
    for (int column = 0; column < columns; ++column) {
      const auto above = static_cast<float>(density.counts[down.first * density.columns + column]);
      const auto below = static_cast<float>(density.counts[down.second * density.columns + column]);
      line[column] = (above + (below - above) * down.share) * scale;
    }
    for (int at = y * image_.width + left; const Tap& tap : across) {
      const float level = line[tap.first] + (line[tap.second] - line[tap.first]) * tap.share;
      levels_[at] += (std::min(level, 1.F) - levels_[at]) * share;
      ++at;
    }
  }
}

void DensityMap::dim(Rect part, float share) {
  const auto [left, top, right, bottom] = pixels_in(part);
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) levels_[y * image_.width + x] *= 1 - share;
  }
}

Texture& DensityMap::finish() {
  static const std::array shades = make_shades();
  std::ranges::transform(levels_, image_.pixels.begin(), [](float level) {
    return shades[std::clamp(static_cast<int>(level * kShades), 0, kShades - 1)];
  });
  texture_.write(image_);
  return texture_;
}

}  // namespace arena::viewer
