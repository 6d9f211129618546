// Live arenas' checkpoints in the database.
#pragma once

#include "server/league/database.hpp"
#include "server/live/checkpoint.hpp"

namespace arena {

// Replaces the arena's last one. Those from its last few other settings are kept, so that a host
// who changes a setting and changes it back has lost nothing.
void store_checkpoint(Database& database, const Checkpoint& checkpoint);

// Drops those from earlier settings that hold an owner's ships. The ones in use get rewritten.
void drop_old_checkpoints_with(Database& database, OwnerId owner);

// Throws if it is damaged.
std::optional<Checkpoint> load_checkpoint(Database& database, const std::string& arena,
                                          const std::string& signature);

}  // namespace arena
