#include "client/cli/remote.hpp"

namespace arena::cli {
void ServerOptions::add_flag(Command command) {
  command.value("--server", "HOST:PORT", "By default that of the last login, else localhost:7160",
                [this](const std::string& text) { server = net::Address::parse(text); });
}

Remote::Remote(const Destination& destination)
    : client_(loop_, destination,
              {.welcome = [this](const proto::Welcome& welcome) { welcome_ = welcome; },
               .closed = [this](const std::string& reason) { closed_ = reason; }}) {
  wait_for([this] { return welcome_.has_value(); });
}

proto::Reply Remote::ask(proto::ClientMessage request) {
  std::optional<proto::Reply> reply;
  client_.request(std::move(request), [&reply](const proto::Reply& answer) { reply = answer; });
  wait_for([&reply] { return reply.has_value(); });
  if (!reply->refusal().empty()) throw Error("{}", reply->refusal());
  return std::move(*reply);
}

// A tournament may take long. A server that is gone is noticed by its silence.
void Remote::wait_for(const std::function<bool()>& done) {
  loop_.run_until([&] { return done() || closed_; });
  if (!done()) throw Error("{}", *closed_);
}

}  // namespace arena::cli
