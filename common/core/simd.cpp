#include "common/core/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/core/simd.cpp"
#include "common/core/simd_targets.hpp"

#include "common/core/simd-inl.hpp"

namespace arena::HWY_NAMESPACE {
namespace {

std::int64_t this_target() {
  return HWY_TARGET;
}

}  // namespace
}  // namespace arena::HWY_NAMESPACE

#if HWY_ONCE

#if HWY_ARCH_X86
#include <xmmintrin.h>
#endif

namespace arena {
namespace {

#if HWY_ARCH_X86
constexpr std::uint64_t kFlushBits = 0x8040;  // flush to zero, denormals are zero

std::uint64_t float_mode() {
  return _mm_getcsr();
}
void set_float_mode(std::uint64_t mode) {
  _mm_setcsr(static_cast<unsigned>(mode));
}
#elif HWY_ARCH_ARM_A64
constexpr std::uint64_t kFlushBits = 1 << 24;

std::uint64_t float_mode() {
  std::uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void set_float_mode(std::uint64_t mode) {
  asm volatile("msr fpcr, %0" : : "r"(mode));
}
#else
#error "Thrust Arena runs on x86-64 and 64-bit Arm"
#endif

}  // namespace

HWY_EXPORT(this_target);

std::int64_t simd_target() {
  return HWY_DYNAMIC_DISPATCH(this_target)();
}

const char* simd_target_name() {
  return hwy::TargetName(simd_target());
}

FlushDenormals::FlushDenormals() : previous_(float_mode()) {
  set_float_mode(previous_ | kFlushBits);
}

FlushDenormals::~FlushDenormals() {
  set_float_mode(previous_);
}

}  // namespace arena
#endif
