#include "server/accounts.hpp"

#include "common/core/error.hpp"

namespace arena {

void Account::need_login(std::string_view action) const {
  if (role == proto::SPECTATOR) {
    throw Error("only entrants and the host can {}; log in with an invite", action);
  }
}

void Account::need_host(std::string_view action) const {
  if (!is_host()) throw Error("only the host can {}; log in with the host's invite", action);
}

void Accounts::replace(Holders holders) {
  const std::lock_guard lock(mutex_);
  holders_.swap(holders);
  for (auto& [digest, account] : holders_) account.token_digest = digest;
  ++revision_;
}

Account Accounts::find(const std::string& digest) const {
  const std::lock_guard lock(mutex_);
  if (const auto found = holders_.find(digest); found != holders_.end()) return found->second;
  if (digest.empty()) throw Error("this server needs an invite, even for watching; ask its host");
  throw Error("this invite is not valid here; ask the host for a new one, or run `arena logout`");
}

bool Accounts::open_to_all() const {
  const std::lock_guard lock(mutex_);
  return holders_.contains("");
}

int Accounts::revision() const {
  const std::lock_guard lock(mutex_);
  return revision_;
}

}  // namespace arena
