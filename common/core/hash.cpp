#include "common/core/hash.hpp"

#include <xxhash.h>

#include <bit>

namespace arena {

static_assert(std::endian::native == std::endian::little, "hashes are taken over memory");

void Hasher::add_bytes(std::span<const std::byte> bytes) {
  value_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), value_);
}

}  // namespace arena
