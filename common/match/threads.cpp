#include "common/match/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <sched.h>
#include <sys/resource.h>

#include "common/core/simd.hpp"

#ifdef ARENA_TSAN
#include <sanitizer/tsan_interface.h>
#endif

namespace arena {
namespace {

constexpr int kBackgroundNiceness = 10;
thread_local bool in_background = false;

// TSan can't see into oneTBB, and is told of its order instead: what a thread did before it
// arrived at a meeting comes before what another does after it has left.
struct Meeting {
#ifdef ARENA_TSAN
  void arrive() { __tsan_release(this); }
  void leave() { __tsan_acquire(this); }
#else
  void arrive() {}
  void leave() {}
#endif
};

}  // namespace

void work_in_background() {
  in_background = true;
  // On Linux these two apply to the one thread. A batch thread never pushes another aside.
  const sched_param no_priority{};
  sched_setscheduler(0, SCHED_BATCH, &no_priority);
  setpriority(PRIO_PROCESS, 0, std::max(getpriority(PRIO_PROCESS, 0), kBackgroundNiceness));
}

void for_each_parallel(int count, const std::function<void(int)>& job) {
  const auto run = [&job](const tbb::blocked_range<int>& range) {
    const FlushDenormals flush;
    for (int index = range.begin(); index != range.end(); ++index) job(index);
  };
  // Waking a worker for one job would only make it spin.
  if (count == 1 || in_background) return run({0, count});
  Meeting fork;
  Meeting join;
  fork.arrive();
  tbb::parallel_for(tbb::blocked_range<int>(0, count), [&](const tbb::blocked_range<int>& range) {
    fork.leave();
    run(range);
    join.arrive();
  });
  join.leave();
}

int available_threads() {
  return tbb::info::default_concurrency();
}

ThreadLimit::ThreadLimit(int threads)
    : control_(std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                     threads)) {}

}  // namespace arena
