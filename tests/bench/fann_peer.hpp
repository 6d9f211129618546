// A second peer: one private 5-18-18-5 net for each ship, on FANN. Like Eigen's, it does the nets'
// work alone.
#pragma once

#include <array>
#include <memory>
#include <vector>

struct fann;

namespace arena::bench {

class FannPeer {
 public:
  explicit FannPeer(int ships);

  // Every net runs forward, and `learning_share` of them also learn.
  void tick(double learning_share);

 private:
  static constexpr int kSignals = 5;
  struct Ship {
    std::unique_ptr<fann, void (*)(fann*)> net;
    std::array<float, kSignals> signals;
  };

  std::vector<Ship> ships_;
  double owed_ = 0;
};

}  // namespace arena::bench
