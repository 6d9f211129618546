// Starts bringing an object into the cache, without waiting for it.
#pragma once

#include <cstddef>

namespace arena {

template <class Object>
void prefetch(const Object& object) {
  constexpr std::size_t kLineBytes = 64;
  const char* const first = reinterpret_cast<const char*>(&object);
  for (std::size_t at = 0; at < sizeof object; at += kLineBytes) __builtin_prefetch(first + at);
  __builtin_prefetch(first + sizeof object - 1);
}

}  // namespace arena
