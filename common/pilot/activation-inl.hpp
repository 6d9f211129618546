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

// `sums` and `values` may be the same.
inline void activate(const Layer& layer, const float* sums, float* values, int count) {
  const auto apply = [=](auto function) HWY_ATTR {
    for (int i = 0; i < count; i += kLanes) store(function(load(sums + i)), values + i);
  };
  const float alpha = layer.alpha;
  switch (layer.activation) {
    case Activation::linear:
      return;
    case Activation::sigmoid:
      return apply([](Floats x) HWY_ATTR { return sigmoid(x); });
    case Activation::tanh:
      return apply([](Floats x) HWY_ATTR { return tanh(x); });
    case Activation::relu:
      return apply([](Floats x) HWY_ATTR { return hn::IfThenElseZero(x > all(0), x); });
    case Activation::leaky_relu:
      return apply([=](Floats x)
                       HWY_ATTR { return hn::IfThenElse(x > all(0), x, all(alpha) * x); });
    case Activation::elu:
      return apply([=](Floats x) HWY_ATTR {
        return hn::IfThenElse(x > all(0), x, all(alpha) * (exp(x) - all(1)));
      });
    case Activation::silu:
      return apply([](Floats x) HWY_ATTR { return x * sigmoid(x); });
  }
}

// `sum` is read only for silu.
HWY_INLINE Floats slope(const Layer& layer, Floats sum, Floats value) {
  switch (layer.activation) {
    case Activation::sigmoid:
      return value * (all(1) - value);
    case Activation::tanh:
      return all(1) - value * value;
    case Activation::relu:
      return indicator(value > all(0));
    case Activation::leaky_relu:
      return hn::IfThenElse(value > all(0), all(1), all(layer.alpha));
    case Activation::elu:
      return hn::IfThenElse(value > all(0), all(1), value + all(layer.alpha));
    case Activation::silu:
      return value + sigmoid(sum) * (all(1) - value);
    case Activation::linear:
      break;
  }
  return all(1);
}

}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
