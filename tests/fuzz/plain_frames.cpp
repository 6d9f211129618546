#include "tests/fuzz/plain_frames.hpp"

#include <zstd.h>

#include <memory>

#include "common/wire/frame_header.hpp"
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

void convert_packed_fields(proto::Frame& frame, std::string (*convert)(const std::string&)) {
  if (!frame.has_tiles()) frame.set_columns(convert(frame.columns()));
  if (!frame.codebook().empty()) frame.set_codebook(convert(frame.codebook()));
  for (proto::Density& block : *frame.mutable_density()) block.set_counts(convert(block.counts()));
  if (!frame.has_survey()) return;
  for (proto::Density& block : *frame.mutable_survey()->mutable_density()) {
    block.set_counts(convert(block.counts()));
  }
}

}  // namespace

void make_plain(proto::Frame& frame) {
  convert_packed_fields(frame, decompressed);
  frame.clear_checksum();
}

void FrameSealer::seal(proto::Frame& frame) {
  if (frame.checksum() == 0) {
    convert_packed_fields(frame, compressed);
    accepts([&] {
      try {
        SightDecoder(decoder_).decode(frame);
      } catch (const WrongChecksum& error) {
        frame.set_checksum(error.of_contents);
      }
    });
  }
  accepts([&] { decoder_.decode(frame); });
}

}  // namespace arena::fuzz
