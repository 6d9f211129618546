// What plain and compact frames have in common: all of a scene but its ships and props.
#pragma once

#include "common/core/error.hpp"
#include "common/sim/scene.hpp"
#include "proto/frame.pb.h"

namespace arena {

struct WrongChecksum : Error {
  WrongChecksum(const proto::Frame& frame, std::uint32_t computed)
      : Error("frame {} fails its checksum", frame.sequence()), of_contents(computed) {}

  std::uint32_t of_contents;
};

// Leaves the flashes to the caller, who may pick among them.
void write_header(const Scene& scene, proto::Frame& frame);
void write_flash(const Scene::Flash& flash, proto::Frame& frame);

// These throw on damage.
void read_header(const proto::Frame& frame, Scene& scene);
void check_sizes(const proto::Frame& frame);
void check_checksum(const proto::Frame& frame, std::uint32_t checksum);
[[noreturn]] void refuse_gap(const proto::Frame& frame);

}  // namespace arena
