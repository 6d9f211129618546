// Compiles the file named by HWY_TARGET_INCLUDE once for each instruction set. Kernels work on
// groups of eight floats, so wider sets would only add build time.
#pragma once

#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128 | HWY_SCALAR))

#include <hwy/foreach_target.h>
