// A backup is one file: a copy of the database, which also holds the certificate and the host's
// invite, so that every invite still works after a restore.
#pragma once

#include "server/data_folder.hpp"
#include "server/league/database.hpp"

namespace arena {

// A piece of the backup, empty at its end. Offset 0 makes a new one.
std::string backup_piece(Database& database, const DataFolder& folder, std::uint64_t offset);
void discard_backup_draft(const DataFolder& folder);

// Throws if the folder has a database already.
void restore_backup(const std::filesystem::path& backup, const DataFolder& folder);

}  // namespace arena
