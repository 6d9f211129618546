#include "common/net/invite.hpp"

#include <vector>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/net/secrets.hpp"

namespace arena::net {
namespace {

constexpr std::string_view kScheme = "arena1://";  // the digit is the format's version

bool is_hex(std::string_view text, std::size_t digits) {
  return text.size() == digits && text.find_first_not_of("0123456789abcdef") == std::string::npos;
}

}  // namespace

Invite Invite::parse(std::string_view line) {
  const std::string text = lower_case(trimmed(line));
  if (!text.starts_with(kScheme)) {
    const bool newer = text.starts_with("arena") && text.find("://") != std::string::npos;
    throw newer ? Error("this invite is in a newer format; upgrade Thrust Arena")
                : Error("this is not an invite, which starts with {}", kScheme);
  }
  const std::vector<std::string> parts = split(text.substr(kScheme.size()), '/');
  if (parts.size() != 3 || !is_hex(parts[1], kTokenDigits) || !is_hex(parts[2], kDigestDigits)) {
    throw Error("the invite is cut short or damaged; copy its whole line");
  }
  return {Address::parse(parts[0]), parts[1], parts[2]};
}

std::string Invite::text() const {
  return fmt::format("{}{}/{}/{}", kScheme, address.text(), token, fingerprint);
}

}  // namespace arena::net
