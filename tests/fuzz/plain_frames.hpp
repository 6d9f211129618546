// Frames without their compression and checksum, which would hide the decoder from a fuzzer.
#pragma once

#include "common/wire/frame_codec.hpp"

namespace arena::fuzz {

void make_plain(proto::Frame& frame);

// Undoes `make_plain` for a run of frames, whatever has been done to them since.
class FrameSealer {
 public:
  void seal(proto::Frame& frame);

 private:
  FrameDecoder decoder_;
};

}  // namespace arena::fuzz
