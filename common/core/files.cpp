#include "common/core/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <random>

#include "common/core/error.hpp"

namespace arena {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void fail(std::string_view verb, const std::filesystem::path& path, int code) {
  throw Error("can't {} {}: {}", verb, path.string(), std::generic_category().message(code));
}

bool write_new(const std::filesystem::path& path, std::string_view bytes, mode_t mode) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor < 0) return false;
  const File file(fdopen(descriptor, "wb"));
  return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
         std::fflush(file.get()) == 0 && fsync(descriptor) == 0;
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) fail("read", path, errno);
  std::string bytes;
  std::array<char, 1 << 16> chunk;
  while (const std::size_t size = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    bytes.append(chunk.data(), size);
    if (bytes.size() > max_bytes) {
      throw Error("{} is larger than the limit of {} bytes", path.string(), max_bytes);
    }
  }
  if (std::ferror(file.get())) fail("read", path, errno);
  return bytes;
}

void write_file(const std::filesystem::path& path, std::string_view bytes, WriteOptions options) {
  const std::string draft = fmt::format("{}.{:08x}.tmp", path.string(), std::random_device()());
  if (!write_new(draft, bytes, options.secret ? 0600 : 0666) ||
      renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, path.c_str(),
                options.replace ? 0 : RENAME_NOREPLACE) != 0) {
    const int code = errno;
    unlink(draft.c_str());
    fail("write", path, code);
  }
  // The new name is only durable once its folder is.
  if (const File folder{std::fopen(std::filesystem::absolute(path).parent_path().c_str(), "re")}) {
    fsync(fileno(folder.get()));
  }
}

std::filesystem::path user_folder(const char* variable, const char* default_under_home) {
  const char* base = std::getenv(variable);
  if (base && *base) return std::filesystem::path(base) / "thrust-arena";
  const char* home = std::getenv("HOME");
  if (!home) throw Error("neither {} nor HOME is set", variable);
  return std::filesystem::path(home) / default_under_home / "thrust-arena";
}

}  // namespace arena
