#include "tests/fuzz/plain_frames.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>

#include "proto/frame.pb.h"
#include "tests/fuzz/target.hpp"

namespace arena::fuzz {
namespace {

std::string compressed(const std::string& plain) {
  static const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                            ZSTD_freeCCtx);
  std::string packed(ZSTD_compressBound(plain.size()), '\0');
  packed.resize(ZSTD_compressCCtx(context.get(), packed.data(), packed.size(), plain.data(),
                                  plain.size(), 1));
  return packed;
}

std::string decompressed(const std::string& packed) {
  std::string plain(ZSTD_getFrameContentSize(packed.data(), packed.size()), '\0');
  ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size());
  return plain;
}

std::uint32_t checksum_of(const Scene& scene) {
  if (std::ranges::any_of(
          scene.columns, [&](const auto& column) { return std::ssize(column) != scene.ships(); })) {
    return 0;
  }
  FrameEncoder encoder;
  encoder.push(scene);
  proto::Frame frame;
  encoder.write_keyframe(frame);
  return frame.checksum();
}

}  // namespace

void make_plain(proto::Frame& frame) {
  frame.set_columns(decompressed(frame.columns()));
  frame.clear_checksum();
}

void FrameSealer::seal(proto::Frame& frame) {
  frame.set_columns(compressed(frame.columns()));
  // A decoder that refuses a frame for its checksum is left with the scene that it stands for.
  FrameDecoder trial = decoder_;
  accepts([&] { trial.decode(frame); });
  frame.set_checksum(frame.checksum() ^ checksum_of(trial.scene()));
  accepts([&] { decoder_.decode(frame); });
}

}  // namespace arena::fuzz
