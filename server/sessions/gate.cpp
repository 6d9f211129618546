#include "server/sessions/gate.hpp"

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"

namespace arena {

std::string minutes_left(Gate::Time until, Gate::Time now) {
  const auto minutes = std::chrono::ceil<std::chrono::minutes>(until - now).count();
  return minutes == 1 ? "1 minute" : fmt::format("{} minutes", minutes);
}

Gate::Person Gate::person(const Account& account, const std::string& address) {
  return {account.id, account.id == kNobody ? address : ""};
}

Account Gate::admit(const std::string& token_digest, const std::string& address, Time now) {
  Account account =
      token_digest.empty() ? accounts_.find("") : check_token(token_digest, address, now);
  const auto kicked = penalties_.find(person(account, address));
  if (kicked != penalties_.end() && kicked->second.ban && now < kicked->second.until) {
    throw Error("the host has banned {} for another {}",
                account.id == kNobody ? "spectators at this address" : "you",
                minutes_left(kicked->second.until, now));
  }
  return account;
}

Account Gate::check_token(const std::string& token_digest, const std::string& address, Time now) {
  const auto failed = failures_.find(address);
  const auto home = homes_.find(token_digest);
  if (failed != failures_.end() && failed->second.tokens.size() == limits::kWrongTokensPerAddress &&
      (home == homes_.end() || home->second != address)) {
    throw Error("too many failed logins from this address, where the limit is {}; try again in {}",
                limits::kWrongTokensPerAddress, minutes_left(failed->second.until, now));
  }
  try {
    Account account = accounts_.find(token_digest);
    homes_[token_digest] = address;
    return account;
  } catch (const Error&) {
    homes_.erase(token_digest);
    note_failure(token_digest, address, now);
    throw;
  }
}

void Gate::note_failure(const std::string& token_digest, const std::string& address, Time now) {
  if (failures_.size() == limits::kWatchedAddresses && !failures_.contains(address)) {
    failures_.erase(std::ranges::min_element(
        failures_, {}, [](const auto& entry) { return entry.second.tokens.size(); }));
  }
  std::vector<std::size_t>& tokens =
      failures_.try_emplace(address, Failures{now + limits::kLockOutTime}).first->second.tokens;
  const std::size_t token = std::hash<std::string>()(token_digest);
  if (tokens.size() < limits::kWrongTokensPerAddress && std::ranges::count(tokens, token) == 0) {
    tokens.push_back(token);
  }
}

void Gate::kick(const Account& account, const std::string& address, Time until, bool ban) {
  penalties_[person(account, address)] = {until, ban};
}

Gate::Time Gate::muted_until(const Account& account, const std::string& address) const {
  const auto kicked = penalties_.find(person(account, address));
  return kicked == penalties_.end() ? Time::min() : kicked->second.until;
}

void Gate::forget_the_past(Time now) {
  const auto over = [now](const auto& entry) { return entry.second.until <= now; };
  std::erase_if(failures_, over);
  std::erase_if(penalties_, over);
}

}  // namespace arena
