#include "tests/bench/eigen_peer.hpp"

#include <Eigen/Core>
#include <vector>

namespace arena::bench {
namespace {

template <int kSize>
using Vector = Eigen::Matrix<float, kSize, 1>;

// Rows are padded to whole vectors, which is Eigen's fastest form.
template <int kRows, int kInputs>
struct Weights {
  Eigen::Matrix<float, kRows, kInputs> links = decltype(links)::Random();
  Vector<kRows> biases = Vector<kRows>::Random();

  // Column by column: Eigen's own product goes through a slower general routine at this size.
  template <class Input>
  EIGEN_ALWAYS_INLINE Vector<kRows> forward(const Input& input) const {
    Vector<kRows> sums = biases;
    for (int i = 0; i < kInputs; ++i) sums += links.col(i) * input[i];
    return sums.array().logistic();
  }

  template <class Input>
  EIGEN_ALWAYS_INLINE void descend(Weights& momentum, const Vector<kRows>& error,
                                   const Input& input) {
    for (int i = 0; i < kInputs; ++i) {
      momentum.links.col(i) = 0.9f * momentum.links.col(i) + error * (0.1f * input[i]);
      links.col(i) += momentum.links.col(i);
    }
    momentum.biases = 0.9f * momentum.biases + 0.1f * error;
    biases += momentum.biases;
  }

  EIGEN_ALWAYS_INLINE Vector<24> blame(const Vector<kRows>& error, const Vector<24>& input) const {
    Vector<24> sums = Vector<24>::Zero();
    sums.head<kInputs>() = links.transpose().lazyProduct(error);
    return sums.array() * input.array() * (1 - input.array());
  }
};

struct Net {
  Weights<24, 5> first;
  Weights<24, 18> second;
  Weights<8, 18> third;
};

}  // namespace

struct EigenPeer::State {
  std::vector<Net> nets;
  std::vector<Net> momenta;
  std::vector<Vector<8>> signals;
  double owed = 0;
};

EigenPeer::EigenPeer(int ships)
    : state_(new State{std::vector<Net>(ships), std::vector<Net>(ships),
                       std::vector<Vector<8>>(ships, Vector<8>::Random())}) {}

EigenPeer::~EigenPeer() = default;

void EigenPeer::tick(double learning_share) {
  for (std::size_t ship = 0; ship < state_->nets.size(); ++ship) {
    Net& net = state_->nets[ship];
    const Vector<8> input = state_->signals[ship];
    const Vector<24> one = net.first.forward(input);
    const Vector<24> two = net.second.forward(one);
    const Vector<8> output = state_->signals[ship] = net.third.forward(two);
    state_->owed += learning_share;
    if (state_->owed < 1) continue;
    state_->owed -= 1;
    const Vector<8> error = (input - output).array() * output.array() * (1 - output.array());
    const Vector<24> error_two = net.third.blame(error, two);
    const Vector<24> error_one = net.second.blame(error_two, one);
    Net& momentum = state_->momenta[ship];
    net.third.descend(momentum.third, error, two);
    net.second.descend(momentum.second, error_two, one);
    net.first.descend(momentum.first, error_one, input);
  }
}

}  // namespace arena::bench
