// The peer to beat: one private 5-18-18-5 net for each ship, on Eigen at its best. It does the
// nets' work alone, with no sensors, exploration or physics.
#pragma once

#include <memory>

namespace arena::bench {

class EigenPeer {
 public:
  explicit EigenPeer(int ships);
  ~EigenPeer();

  // Every net runs forward, and `learning_share` of them also learn.
  void tick(double learning_share);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace arena::bench
