// Each activation function and its slope.
#if defined(ARENA_ACTIVATION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ARENA_ACTIVATION_INL
#undef ARENA_ACTIVATION_INL
#else
#define ARENA_ACTIVATION_INL
#endif

#include "common/core/simd-inl.hpp"
#include "common/pilot/pilot.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {

// `alpha` is the layer's.
template <Activation kKind>
struct Curve {
  HWY_INLINE Floats value(Floats x) const {
    switch (kKind) {
      case Activation::sigmoid:
        return sigmoid(x);
      case Activation::tanh:
        return tanh(x);
      case Activation::relu:
        return hn::IfThenElseZero(x > all(0), x);
      case Activation::leaky_relu:
        return hn::IfThenElse(x > all(0), x, all(alpha) * x);
      case Activation::elu:
        return hn::IfThenElse(x > all(0), x, all(alpha) * (exp(x) - all(1)));
      case Activation::silu:
        return x * sigmoid(x);
      case Activation::linear:
        break;
    }
    return x;
  }

  // `sum` is read only for silu.
  HWY_INLINE Floats slope(Floats sum, Floats value) const {
    switch (kKind) {
      case Activation::sigmoid:
        return value * (all(1) - value);
      case Activation::tanh:
        return all(1) - value * value;
      case Activation::relu:
        return indicator(value > all(0));
      case Activation::leaky_relu:
        return hn::IfThenElse(value > all(0), all(1), all(alpha));
      case Activation::elu:
        return hn::IfThenElse(value > all(0), all(1), value + all(alpha));
      case Activation::silu:
        return value + sigmoid(sum) * (all(1) - value);
      case Activation::linear:
        break;
    }
    return all(1);
  }

  float alpha;
};

// Calls `visit` with the layer's curve, so that a loop inside it has nothing left to choose.
template <class Visit>
HWY_INLINE void with_curve(const Layer& layer, const Visit& visit) {
  using enum Activation;
  switch (layer.activation) {
    case sigmoid:
      return visit(Curve<sigmoid>{layer.alpha});
    case tanh:
      return visit(Curve<tanh>{layer.alpha});
    case relu:
      return visit(Curve<relu>{layer.alpha});
    case leaky_relu:
      return visit(Curve<leaky_relu>{layer.alpha});
    case elu:
      return visit(Curve<elu>{layer.alpha});
    case silu:
      return visit(Curve<silu>{layer.alpha});
    case linear:
      return visit(Curve<linear>{layer.alpha});
  }
}

// `sums` and `values` may be the same.
inline void activate(const Layer& layer, const float* sums, float* values, int count) {
  with_curve(layer, [=](auto curve) HWY_ATTR ARENA_INLINE {
    // Each value is a long chain of operations, so several are worked out side by side.
    constexpr int kAbreast = 8;
    int i = 0;
    for (; i + kAbreast * kLanes <= count; i += kAbreast * kLanes) {
      Floats results[kAbreast];
#pragma GCC unroll 8
      for (int k = 0; k < kAbreast; ++k) results[k] = curve.value(load(sums + i + k * kLanes));
#pragma GCC unroll 8
      for (int k = 0; k < kAbreast; ++k) store(results[k], values + i + k * kLanes);
    }
    for (; i < count; i += kLanes) store(curve.value(load(sums + i)), values + i);
  });
}

}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
