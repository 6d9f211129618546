#include "tests/fuzz/flight.hpp"

#include <cmath>

#include "common/wire/stage_codec.hpp"
#include "proto/frame.pb.h"
#include "tests/fuzz/target.hpp"

namespace arena::fuzz {

void fly(Match& match, int scenes) {
  Stage stage = match.stage();
  stage.squads = {{match.ships()}};
  stage.call_signs = {"ship"};
  proto::Stage message;
  write_stage(stage, message);
  stage = read_stage(message);
  for (int scene = 0; scene < scenes; ++scene) {
    match.advance_scene();
    check_scene(stage, match.scene());
  }
  for (const float score : match.scores()) require(std::isfinite(score), "scores are finite");
  for (const int ship : {0, match.ships() - 1}) {
    for (const float sense : match.senses(ship)) require(std::isfinite(sense), "senses are finite");
    match.activations(ship);
    match.game().gauges(ship);
    match.game().rays(ship);
  }
}

}  // namespace arena::fuzz
