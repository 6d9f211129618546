// Spreads independent jobs over the cores. It keeps oneTBB's headers in one source file.
#pragma once

#include <functional>
#include <memory>

namespace arena {

// Calls `job` for 0 to count - 1, in any order, with denormals flushed. Jobs may nest.
void for_each_parallel(int count, const std::function<void(int)>& job);

// From now on the calling thread gives way to others, and does its own jobs without help.
void work_in_background();

int available_threads();

// Caps the threads of the whole process while it lives.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads);

 private:
  std::shared_ptr<void> control_;
};

}  // namespace arena
