#include "common/match/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>

#include "common/core/simd.hpp"

namespace arena {

void for_each_parallel(int count, const std::function<void(int)>& job) {
  const auto run = [&job](const tbb::blocked_range<int>& range) {
    const FlushDenormals flush;
    for (int index = range.begin(); index != range.end(); ++index) job(index);
  };
  // Waking a worker for one job would only make it spin.
  if (count == 1) return run({0, 1});
  tbb::parallel_for(tbb::blocked_range<int>(0, count), run);
}

int available_threads() {
  return tbb::info::default_concurrency();
}

ThreadLimit::ThreadLimit(int threads)
    : control_(std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                     threads)) {}

}  // namespace arena
