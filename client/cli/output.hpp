// The --out and --force flags of commands that write a file.
#pragma once

#include <algorithm>

#include "common/core/files.hpp"
#include "common/program/command_line.hpp"

namespace arena::cli {

class Output {
 public:
  Output() = default;
  explicit Output(bool secret) : secret_(secret) {}

  Flag add_optional_flags(Command command, const std::string& name, const std::string& kind,
                          const std::string& help) {
    command.toggle("--force", replace_, "Replace files that exist");
    return command.text(name, kind, path_, help);
  }
  void add_flags(Command command, const std::string& kind, const std::string& help) {
    add_optional_flags(command, "--out", kind, help).required();
  }

  const std::string& path() const { return path_; }
  bool may_write(const std::filesystem::path& file) const {
    return replace_ || !std::filesystem::exists(file);
  }

  // Call before long work, so that none is wasted on a file that can't be written.
  void check(const std::filesystem::path& file) const {
    if (!may_write(file)) {
      throw Error("{} exists; add --force to replace it", file.string());
    }
    const auto folder = std::filesystem::absolute(file).parent_path();
    if (!std::filesystem::is_directory(folder))
      throw Error("there is no folder {}", folder.string());
  }

  // A file that this command wrote before may be written again.
  void write(const std::filesystem::path& file, std::string_view bytes) {
    const bool ours = std::ranges::count(written_, file) > 0;
    if (!ours) check(file);
    write_file(file, bytes, {.replace = replace_ || ours, .secret = secret_});
    if (!ours) written_.push_back(file);
  }

 private:
  bool secret_ = false;
  std::string path_;
  bool replace_ = false;
  std::vector<std::filesystem::path> written_;
};

}  // namespace arena::cli
