#include "server/data_folder.hpp"

#include <spdlog/spdlog.h>
#include <sys/file.h>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"

namespace arena {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFormat = "thrust-arena data 1";
constexpr std::string_view kAnyFormat = "thrust-arena data ";

}  // namespace

DataFolder::DataFolder(fs::path path) : path_(std::move(path)) {
  std::error_code failure;
  if (fs::create_directories(path_, failure)) fs::permissions(path_, fs::perms::owner_all, failure);
  std::FILE* folder = failure ? nullptr : std::fopen(path_.c_str(), "re");
  if (!folder) {
    throw Error("can't use the data folder {}: {}", path_.string(),
                failure ? failure.message() : std::generic_category().message(errno));
  }
  lock_.reset(folder, [](std::FILE* file) { std::fclose(file); });
  if (flock(fileno(folder), LOCK_EX | LOCK_NB) != 0) {
    throw Error("another server is using the data folder {}; choose one with --data",
                path_.string());
  }
  check_format();
}

void DataFolder::check_format() const {
  const fs::path file = path_ / "format";
  if (!fs::exists(file)) return write_file(file, fmt::format("{}\n", kFormat), {});
  const std::string found = read_file(file, limits::kInviteBytes);
  if (!trimmed(found).starts_with(kAnyFormat))
    throw Error("{} is damaged; it should say '{}'", file.string(), kFormat);
  if (trimmed(found) != kFormat) {
    throw Error("{} says {}, but this server reads '{}'; upgrade it", file.string(),
                in_quotes(trimmed(found)), kFormat);
  }
}

net::Identity DataFolder::identity() const {
  const fs::path file = identity_file();
  if (!fs::exists(file)) write_file(file, net::new_certificate_and_key(), {.secret = true});
  return {file, file};
}

std::string DataFolder::host_token() const {
  if (!fs::exists(host_invite_file())) return net::new_token();
  try {
    return net::Invite::parse(read_file(host_invite_file(), limits::kInviteBytes)).token;
  } catch (const Error& error) {
    throw Error("{}: {}; delete it to get a new one", host_invite_file().string(), error.what());
  }
}

// The invite is written after the database, so it shows that there was one.
void DataFolder::check_database() const {
  if (!fs::exists(host_invite_file())) return;
  const fs::path file = database_file();
  if (!fs::exists(file)) return spdlog::warn("{} has gone, so the league is empty", file.string());
  if (fs::is_empty(file)) {
    throw Error("{} is empty; restore a backup, or delete it to start an empty league",
                file.string());
  }
}

void DataFolder::save_host_invite(const net::Invite& invite) const {
  const std::string line = invite.text() + "\n";
  const fs::path file = host_invite_file();
  if (fs::exists(file)) {
    const std::string last = read_file(file, limits::kInviteBytes);
    if (last == line) return;
    if (net::Invite::parse(last).fingerprint != invite.fingerprint) {
      spdlog::warn(
          "the certificate is not the one in {}, which is replaced; older invites work again once "
          "their last part is changed to {}",
          file.string(), invite.fingerprint);
    }
  }
  write_file(file, line, {.replace = true, .secret = true});
}

}  // namespace arena
