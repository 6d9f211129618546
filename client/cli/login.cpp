// arena login and arena logout.

#include <iostream>

#include "client/cli/commands.hpp"
#include "client/cli/remote.hpp"
#include "client/cli/report.hpp"
#include "common/core/limits.hpp"

namespace arena::cli {
namespace {

struct Options {
  std::string invite;
  ServerOptions where;
  Report report;
};

std::string first_line_of_input() {
  std::string line(limits::kInviteBytes, '\0');
  (std::cin >> std::ws).getline(line.data(), static_cast<std::streamsize>(line.size()));
  return line.substr(0, line.find('\0'));
}

void login(const Options& options) {
  const Destination destination = invited_destination(
      net::Invite::parse(options.invite == "-" ? first_line_of_input() : options.invite),
      options.where.server);
  const std::string role = lower_case(proto::Role_Name(Remote(destination).welcome().role()));
  save_login(*destination.invite);
  options.report.print({{"server", destination.address.text()}, {"role", role}},
                       fmt::format("logged in to {} as {}", destination.address.text(), role));
}

}  // namespace

void add_login(Command program) {
  const auto options = std::make_shared<Options>();
  Command command = program.subcommand("login", "Check an invite and keep it for later commands");
  command.text("INVITE", "", options->invite, "The invite, or - to read it from standard input")
      .required();
  command.value("--server", "HOST:PORT", "Use this address instead of the invite's",
                [options](const auto& text) { options->where.server = net::Address::parse(text); });
  options->report.add_flag(command);
  command.action([options] { login(*options); });

  command = program.subcommand("logout", "Forget the login");
  options->report.add_flag(command);
  command.action([options] {
    const bool removed = std::filesystem::remove(login_file());
    options->report.print({{"logged_out", removed}}, removed ? "logged out" : "there was no login");
  });
}

}  // namespace arena::cli
