// arena login, arena register and arena logout.

#include <iostream>

#include "client/cli/commands.hpp"
#include "client/cli/league_command.hpp"
#include "common/core/limits.hpp"

namespace arena::cli {
namespace {

struct LoginOptions {
  std::string invite;
  std::string name;  // to register under
  ServerOptions where;
  Report report;
};

std::string first_line_of_input() {
  std::string line(limits::kInviteBytes, '\0');
  (std::cin >> std::ws).getline(line.data(), static_cast<std::streamsize>(line.size()));
  return line.substr(0, line.find('\0'));
}

void login(const LoginOptions& options) {
  Destination destination = invited_destination(
      net::Invite::parse(options.invite == "-" ? first_line_of_input() : options.invite),
      options.where.server);
  if (!options.name.empty()) {
    proto::ClientMessage message;
    message.mutable_league()->set_action(League::REGISTER);
    message.mutable_league()->add_names(printable(trimmed(options.name)));
    const Json own = table_json(Remote(destination).ask(message).table()).at(0);
    destination.invite->token = net::Invite::parse(own.value("invite", "")).token;
  }
  const std::string role = lower_case(proto::Role_Name(Remote(destination).welcome().role()));
  save_login(*destination.invite);
  options.report.print({{"server", destination.address.text()}, {"role", role}},
                       fmt::format("logged in to {} as {}", destination.address.text(), role));
}

}  // namespace

void add_login(Command program) {
  const auto options = std::make_shared<LoginOptions>();
  const auto add = [&](const char* name, const char* help) {
    Command command = program.subcommand(name, help);
    command.text("INVITE", "", options->invite, "The invite, or - to read it from standard input")
        .required();
    command.value(
        "--server", "HOST:PORT", "Use this address instead of the invite's",
        [options](const auto& text) { options->where.server = net::Address::parse(text); });
    options->report.add_flag(command);
    command.action([options] { login(*options); });
    return command;
  };
  add("login", "Check an invite and keep it for later commands");
  add("register", "Become an entrant with an open invite, and log in")
      .text("NAME", "", options->name, "Your name")
      .required();

  Command command = program.subcommand("logout", "Forget the login");
  options->report.add_flag(command);
  command.action([options] {
    const bool removed = std::filesystem::remove(login_file());
    options->report.print({{"logged_out", removed}}, removed ? "logged out" : "there was no login");
  });
}

}  // namespace arena::cli
