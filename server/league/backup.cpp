#include "server/league/backup.hpp"

#include <array>
#include <fstream>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/limits.hpp"

namespace arena {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kPieceBytes = 4 << 20;

fs::path draft_file(const DataFolder& folder) {
  return fs::path(folder.database_file()).replace_extension(".draft");
}

std::array<fs::path, 2> companions(const DataFolder& folder) {
  return {folder.identity_file(), folder.host_invite_file()};
}

}  // namespace

std::string backup_piece(Database& database, const DataFolder& folder, std::uint64_t offset) {
  const fs::path draft = draft_file(folder);
  if (offset == 0) {
    discard_backup_draft(folder);
    const auto needed = static_cast<std::uintmax_t>(database.bytes() + limits::kFreeDiskBytes);
    if (fs::space(draft.parent_path()).available < needed)
      throw Error("a backup needs {} MB free on the server's disk", (needed >> 20) + 1);
    write_file(draft, "", {.replace = true, .secret = true});
    database.run("VACUUM INTO ?", draft.string());
    Database copy(draft);
    copy.run("REPLACE INTO settings VALUES ('backup', 1)");
    for (const fs::path& file : companions(folder)) {
      if (!fs::exists(file)) continue;
      copy.run("REPLACE INTO settings VALUES (?, ?)", file.filename().string(),
               read_file(file, limits::kSettingsBytes));
    }
  }
  std::ifstream in(draft, std::ios::binary);
  if (!in.seekg(static_cast<std::streamoff>(offset)))
    throw Error("another backup got in the way; try again");
  std::string piece(kPieceBytes, '\0');
  piece.resize(in.read(piece.data(), kPieceBytes).gcount());
  if (piece.empty()) fs::remove(draft);
  return piece;
}

void discard_backup_draft(const DataFolder& folder) {
  fs::remove(draft_file(folder));
}

void restore_backup(const fs::path& backup, const DataFolder& folder) {
  if (fs::exists(folder.database_file())) {
    throw Error("{} exists; restore into an empty folder", folder.database_file().string());
  }
  const fs::path draft = draft_file(folder);
  fs::copy_file(backup, draft, fs::copy_options::overwrite_existing);
  try {
    Database copy(draft);
    if (copy.run("DELETE FROM settings WHERE key = 'backup'") == 0)
      throw Error("it is not a backup");
    for (const fs::path& file : companions(folder)) {
      const std::string name = file.filename();
      if (const auto bytes = copy.text("SELECT value FROM settings WHERE key = ?", name)) {
        write_file(file, *bytes, {.replace = true, .secret = true});
      }
      copy.run("DELETE FROM settings WHERE key = ?", name);
    }
  } catch (const Error& error) {
    discard_backup_draft(folder);
    throw Error("can't restore {}: {}", backup.string(), error.what());
  }
  fs::rename(draft, folder.database_file());
}

}  // namespace arena
