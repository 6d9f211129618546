#include "tests/load/uploader.hpp"

#include "common/core/error.hpp"
#include "common/pilot/pilot_file.hpp"
#include "tests/support/pilots.hpp"

namespace arena::load {
namespace {

constexpr int kEntrants = 4;
constexpr int kNames = 3 * kEntrants;
constexpr std::chrono::seconds kUploadPeriod{2};

}  // namespace

Uploader::Uploader(net::Loop& loop, const test::Server& server) : loop_(loop) {
  proto::ClientMessage request;
  request.mutable_league()->set_action(proto::LeagueRequest::INVITE);
  for (int entrant = 0; entrant < kEntrants; ++entrant) {
    request.mutable_league()->add_names(fmt::format("entrant{}", entrant));
  }
  ask(server.as_host(), request, [this](const proto::Reply& reply) {
    const auto& columns = reply.table().columns();
    const auto column = static_cast<int>(std::ranges::find(columns, "invite") - columns.begin());
    for (const proto::Table::Row& row : reply.table().rows()) {
      entrants_.push_back(invited_destination(net::Invite::parse(row.cells(column).text()), {}));
    }
  });
  await_reply();
}

void Uploader::tend() {
  if (waiting_ || Clock::now() < next_upload_) return;
  next_upload_ = Clock::now() + kUploadPeriod;
  const GameInfo& race = find_game("race");
  proto::ClientMessage request;
  proto::LeagueRequest& submission = *request.mutable_league();
  submission.set_action(proto::LeagueRequest::SUBMIT);
  submission.set_game(race.name);
  submission.add_names(fmt::format("pilot{}", accepted_ % kNames));
  submission.set_pilot(
      encode_pilot({race.name, test::random_pilot(race, "", {8 + accepted_ % 25}, accepted_)}));
  ask(entrants_[accepted_ % kEntrants], request, [this](const proto::Reply&) { ++accepted_; });
}

void Uploader::await_reply() {
  if (!loop_.run_until([this] { return !waiting_; }, std::chrono::minutes(2))) {
    throw Error("the league didn't answer");
  }
}

void Uploader::ask(const Destination& as, const proto::ClientMessage& request,
                   const Client::OnReply& then) {
  waiting_ = true;
  const auto fail = [](const std::string& reason) { throw Error("an upload failed: {}", reason); };
  client_.emplace(loop_, as, Client::Events{.closed = fail})
      .request(request, [this, then, fail](const proto::Reply& reply) {
        if (!reply.refusal().empty()) fail(reply.refusal());
        waiting_ = false;
        then(reply);
      });
}

}  // namespace arena::load
