// The unhealthy spectators of a soak: stalled, or sending rubbish. Each comes back when it is
// thrown out.
#pragma once

#include "common/core/random.hpp"
#include "tests/load/gauges.hpp"

namespace arena::load {

class Pests {
 public:
  Pests(const test::Server& server, int count);
  ~Pests();

  // Call many times a second.
  void tend();
  std::int64_t visits() const { return visits_; }
  // Visits that got as far as a session, which the server then ended.
  std::int64_t thrown_out() const { return thrown_out_; }

 private:
  struct Pest;

  const test::Server& server_;
  Random random_{2, Purpose::start};
  std::vector<std::unique_ptr<Pest>> pests_;
  std::int64_t visits_ = 0;
  std::int64_t thrown_out_ = 0;
};

}  // namespace arena::load
