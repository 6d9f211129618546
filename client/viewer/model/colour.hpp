// The viewer's palette, each ship's two colours, and arithmetic on colours.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "common/sim/stage.hpp"

namespace arena::viewer {

namespace colour {
inline constexpr Rgba kWhite = 0xffffffff;
inline constexpr Rgba kSpace = 0x080b18ff;
inline constexpr Rgba kPanel = 0x10152aff;
inline constexpr Rgba kCard = 0x1a2140ff;
inline constexpr Rgba kEdge = 0x2a3460ff;
inline constexpr Rgba kText = 0xe9edffff;
inline constexpr Rgba kMuted = 0x8f9bc7ff;
inline constexpr Rgba kBlue = 0x62b6ffff;
inline constexpr Rgba kGreen = 0x55e6a5ff;
inline constexpr Rgba kGold = 0xffd166ff;
inline constexpr Rgba kRed = 0xff7a85ff;
inline constexpr Rgba kIce = 0xa9d6f5ff;
}  // namespace colour

// Red, green, blue and alpha are channels 0 to 3.
inline std::uint8_t channel(Rgba colour, int index) {
  return colour >> (24 - 8 * index);
}

inline Rgba fade(Rgba colour, float opacity) {
  return (colour & 0xffffff00) |
         static_cast<Rgba>(static_cast<float>(channel(colour, 3)) * std::clamp(opacity, 0.F, 1.F));
}

inline Rgba mix(Rgba a, Rgba b, float share) {
  share = std::clamp(share, 0.F, 1.F);
  Rgba mixed = 0;
  for (int index = 0; index < 4; ++index) {
    const float from = channel(a, index);
    const float to = channel(b, index);
    mixed = mixed << 8 | static_cast<Rgba>(from + (to - from) * share);
  }
  return mixed;
}

struct Livery {
  Rgba main;
  Rgba accent;
};

// A prime number of them, so that every body appears in every livery before a look repeats.
inline constexpr std::array<Livery, 13> kLiveries{{
    {0xff6b6bff, 0xffe9a8ff},
    {0x4dd8ffff, 0xffb347ff},
    {0xffd23fff, 0x6fd0ffff},
    {0xb48cffff, 0xa6ff8aff},
    {0x5df2a0ff, 0xffa3d1ff},
    {0xff9447ff, 0x8df5e4ff},
    {0x6c95ffff, 0xffe066ff},
    {0xff85d0ff, 0xb0f4ffff},
    {0xb9f04eff, 0xd3a6ffff},
    {0xeef2ffff, 0xff8570ff},
    {0x2fd9c9ff, 0xfff2b3ff},
    {0xe86bffff, 0xffd98aff},
    {0xffc3a0ff, 0x7ee8a2ff},
}};

// For what belongs to no ship.
inline constexpr Livery kPlainLivery{colour::kWhite, colour::kWhite};

inline int livery_index(int ship) {
  return ship % static_cast<int>(kLiveries.size());
}
inline const Livery& livery(int ship) {
  return kLiveries[livery_index(ship)];
}

}  // namespace arena::viewer
