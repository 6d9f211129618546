#include "tests/bench/fann_peer.hpp"

#include <floatfann.h>

#include <algorithm>

namespace arena::bench {

FannPeer::FannPeer(int ships) {
  const Ship model{{fann_create_standard(4, kSignals, 18, 18, kSignals), fann_destroy}};
  // Its fastest sigmoid, a few straight lines, is coarser than the ships' own.
  fann_set_activation_function_hidden(model.net.get(), FANN_SIGMOID_STEPWISE);
  fann_set_activation_function_output(model.net.get(), FANN_SIGMOID_STEPWISE);
  fann_set_train_error_function(model.net.get(), FANN_ERRORFUNC_LINEAR);
  fann_set_learning_rate(model.net.get(), 0.1f);
  fann_set_learning_momentum(model.net.get(), 0.9f);
  for (int ship = 0; ship < ships; ++ship) {
    ships_.push_back({{fann_copy(model.net.get()), fann_destroy}, {}});
  }
}

void FannPeer::tick(double learning_share) {
  for (auto& [net, signals] : ships_) {
    owed_ += learning_share;
    if (owed_ < 1) {
      std::copy_n(fann_run(net.get(), signals.data()), kSignals, signals.data());
    } else {
      owed_ -= 1;
      fann_train(net.get(), signals.data(), signals.data());  // which runs forward too
    }
  }
}

}  // namespace arena::bench
