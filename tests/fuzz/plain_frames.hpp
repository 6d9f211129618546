// Frames without their compression and checksum, which would hide the decoders from a fuzzer.
#pragma once

#include "common/wire/sight_decoder.hpp"

namespace arena::fuzz {

void make_plain(proto::Frame& frame);

// Undoes `make_plain` for a run of frames, whatever has been done to them since. A frame that has a
// checksum is left as it is.
class FrameSealer {
 public:
  void seal(proto::Frame& frame);

 private:
  SightDecoder decoder_;
};

}  // namespace arena::fuzz
