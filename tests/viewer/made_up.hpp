// A stage, scenes and a recording of no real game.
#pragma once

#include "common/wire/recording.hpp"

namespace arena::test {

inline Stage::Part box(Point low, Point high, Rgba colour, int limb = 0) {
  return {{low, {high.x, low.y}, high, {low.x, high.y}}, Paint::fixed, colour, colour, limb};
}

inline Stage plain_stage(std::vector<Stage::Squad> squads) {
  return {.arena = "made-up",
          .width = 400,
          .height = 400,
          .ticks_per_second = 20,
          .ship_size = 40,
          .bodies = {{box({-20, -20}, {20, 20}, 0xffffffff)}},
          .squads = std::move(squads),
          .call_signs = {"Sign"},
          .shows_goals = false};
}

inline Sight scene_with_ships_at(const std::vector<Point>& positions) {
  Sight scene;
  for (auto& column : scene.columns) column.resize(positions.size());
  for (std::size_t ship = 0; ship < positions.size(); ++ship) {
    scene.columns[Scene::kX][ship] = to_units(positions[ship].x);
    scene.columns[Scene::kY][ship] = to_units(positions[ship].y);
  }
  return scene;
}

// Ada flies a pixel to the right in each scene, and Bo stays put.
inline std::string recording_of(int seconds, float ada_score = 1, float bo_score = 2) {
  Recorder recorder;
  for (int index = 0; index <= seconds * kScenesPerSecond; ++index) {
    Sight scene = scene_with_ships_at({{static_cast<float>(index), 100}, {200, 200}});
    scene.tick = index;
    recorder.add(scene);
  }
  return recorder.finish(plain_stage({{1, "Ada"}, {1, "Bo"}}),
                         {.seats = {{"Ada", "", ada_score}, {"Bo", "", bo_score}}});
}

}  // namespace arena::test
