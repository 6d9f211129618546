#include "client/viewer/model/standings.hpp"

#include "common/core/text.hpp"
#include "proto/session.pb.h"

namespace arena::viewer {
namespace {

constexpr float kRefreshSeconds = 3;
constexpr std::size_t kMostRows = 10'000;
constexpr std::size_t kLongestText = 200;

class Column {
 public:
  Column(const proto::Table& table, std::string_view name) {
    const auto found = std::find(table.columns().begin(), table.columns().end(), name);
    if (found != table.columns().end()) index_ = static_cast<int>(found - table.columns().begin());
  }

  std::string text(const proto::Table::Row& row) const {
    return printable(std::string_view(cell(row).text()).substr(0, kLongestText));
  }
  float number(const proto::Table::Row& row, float otherwise = 0) const {
    const bool given = cell(row).value_case() == proto::Table::Cell::kNumber;
    return given ? tame(cell(row).number()) : otherwise;
  }

 private:
  const proto::Table::Cell& cell(const proto::Table::Row& row) const {
    return index_ && *index_ < row.cells_size() ? row.cells(*index_)
                                                : proto::Table::Cell::default_instance();
  }

  std::optional<int> index_;
};

}  // namespace

std::vector<Standing> read_standings(const proto::Table& table) {
  const Column name(table, "name");
  const Column owner(table, "owner");
  const Column rating(table, "rating");
  const Column low(table, "low");
  const Column high(table, "high");
  const Column matches(table, "matches");
  std::vector<Standing> rows;
  for (const proto::Table::Row& row : table.rows()) {
    if (rows.size() == kMostRows) break;
    const float middle = rating.number(row);
    rows.push_back({name.text(row), owner.text(row), middle,
                    std::min(low.number(row, middle), middle),
                    std::max(high.number(row, middle), middle), matches.number(row)});
  }
  return rows;
}

const Standings::Ladder* Standings::refresh(Session& session, const std::string& game,
                                            float seconds) {
  seconds_to_next_ -= seconds;
  if (session.connected() && (game != asked_game_ || seconds_to_next_ <= 0)) {
    asked_game_ = game;
    seconds_to_next_ = kRefreshSeconds;
    proto::ClientMessage message;
    message.mutable_league()->set_action(proto::LeagueRequest::STANDINGS);
    message.mutable_league()->set_game(game);
    session.request(std::move(message), [this, game](const proto::Reply& reply) {
      ladders_[game] = {read_standings(reply.table()), reply.refusal()};
    });
  }
  const auto found = ladders_.find(game);
  return found == ladders_.end() ? nullptr : &found->second;
}

}  // namespace arena::viewer
