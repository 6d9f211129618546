// Progress on standard error: a bar on a terminal, and otherwise a line now and then.
#pragma once

#include <chrono>
#include <string>

namespace arena::cli {

class Progress {
 public:
  Progress() = default;
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  // Cheap enough to call often. `done` is from 0 to 1.
  void show(double done, const std::string& status);
  double elapsed_seconds() const;

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double shown_at_ = 0;
  bool bar_drawn_ = false;
};

}  // namespace arena::cli
