#include "common/wire/packing.hpp"

#include <zstd.h>

#include <cassert>
#include <memory>

#include "common/core/error.hpp"

namespace arena {

std::string pack(std::span<const Run> runs) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  std::size_t size = 0;
  std::size_t bound = 0;
  for (const Run& run : runs) {
    size += run.bytes().size();
    bound += ZSTD_compressBound(run.bytes().size());
  }
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setPledgedSrcSize(context.get(), size);
  std::string packed(bound, '\0');
  ZSTD_outBuffer out{packed.data(), packed.size(), 0};
  for (const Run& run : runs) {
    ZSTD_inBuffer in{run.bytes().data(), run.bytes().size(), 0};
    // A flush ends the block, and the next one gets a code table of its own.
    [[maybe_unused]] const std::size_t unwritten = ZSTD_compressStream2(
        context.get(), &out, &in, &run == &runs.back() ? ZSTD_e_end : ZSTD_e_flush);
    assert(unwritten == 0);
  }
  packed.resize(out.pos);
  return packed;
}

Unpacker::Unpacker(std::string_view packed, std::size_t max_numbers) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > max_numbers * kMaxVarintBytes) throw Error("a frame's columns have no valid size");
  bytes_.resize(size);
  if (ZSTD_decompressDCtx(context.get(), bytes_.data(), size, packed.data(), packed.size()) !=
      size) {
    throw Error("a frame's columns are damaged");
  }
}

std::uint32_t Unpacker::take_long() {
  std::uint32_t value = 0;
  for (int shift = 0; shift < 32 && next_ < bytes_.size(); shift += 7) {
    const std::uint32_t byte = bytes_[next_++];
    value |= (byte & 0x7f) << shift;
    if (byte < 0x80) return value;
  }
  throw Error("a frame's columns are cut short");
}

void Unpacker::expect_end() const {
  if (next_ != bytes_.size()) throw Error("a frame's columns are too long");
}

}  // namespace arena
