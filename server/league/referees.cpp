#include "server/league/referees.hpp"

#include "common/core/error.hpp"
#include "common/match/threads.hpp"

namespace arena {

Referees::Referees(Worker& office) : office_(office) {
  for (Worker& desk : desks_) desk.post(work_in_background);
}

void Referees::run(Desk desk, Worker::Lane lane, std::function<Task()> play,
                   std::function<void(const std::string&)> failed) {
  desks_[desk].post(
      [this, play = std::move(play), failed = std::move(failed)] {
        Task conclude;
        const auto failure = attempt([&] {
          check_running();
          conclude = play();
        });
        office_.post([failure, failed, conclude = std::move(conclude)] {
          if (const auto reason = failure ? failure : attempt(conclude)) failed(*reason);
        });
      },
      lane);
}

void Referees::check_running() const {
  if (stopping_) throw Error("the server is shutting down");
}

void Referees::finish() {
  stopping_ = true;
  for (Worker& desk : desks_) desk.finish();
}

}  // namespace arena
