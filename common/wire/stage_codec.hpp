// Turns a stage into its message, and back.
#pragma once

#include "common/sim/scene.hpp"
#include "common/sim/stage.hpp"

namespace arena {

namespace proto {
class Stage;
}

void write_stage(const Stage& stage, proto::Stage& message);

// Throws unless the stage is safe to draw. Its text comes back printable.
Stage read_stage(const proto::Stage& message);

// Throws unless the scene has the stage's ships, dials and shapes.
void check_scene(const Stage& stage, const Scene& scene, int ships_left_out = 0);

}  // namespace arena
