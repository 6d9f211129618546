#include "server/front_page.hpp"

#include <fmt/core.h>

#include "common/core/text.hpp"
#include "common/games/catalogue.hpp"

namespace arena {
namespace {

constexpr int kRowsShown = 250;

constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="refresh" content="10"><title>Thrust Arena</title><style>
body { background: #0d1020; color: #e8ecf8; font: 16px/1.5 system-ui, sans-serif;
       max-width: 52rem; margin: 2rem auto; padding: 0 1rem }
h1 b { color: #ffc857 } h2 { margin: 2rem 0 0 } p, th, small { color: #8d97b5; font-weight: normal }
p { margin: .3rem 0 .6rem }
pre { background: #151a30; border-radius: 8px; padding: .8rem 1rem; overflow-x: auto; margin: 0 }
table { border-collapse: collapse; width: 100% }
th, td { padding: .25rem .6rem; text-align: left; border-bottom: 1px solid #232946 }
.n { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }
</style></head><body><h1>Thrust <b>Arena</b></h1>
)";

std::string arena_table(const proto::ArenaList& arenas) {
  std::string html =
      "<h2>Arenas</h2><table><tr><th>arena<th>game<th class=n>ships<th class=n>watching\n";
  for (const auto& arena : arenas.arenas()) {
    html +=
        fmt::format("<tr><td>{}<td>{}<td class=n>{}<td class=n>{}\n", markup_escaped(arena.name()),
                    markup_escaped(arena.game()), arena.ships(), arena.spectators());
  }
  return html + "</table>\n";
}

std::string standings_table(const GameInfo& game, const proto::Table& table) {
  std::string html = fmt::format(
      "<h2>{0}</h2><p>{1}</p><table id={0}><tr><th class=n>#<th>pilot<th>owner<th class=n>rating"
      "<th class=n>95% interval<th class=n>matches\n",
      game.name, markup_escaped(game.summary));
  for (int index = 0; index < std::min(table.rows_size(), kRowsShown); ++index) {
    const auto cell = [&](const char* column) -> auto& {
      const auto at = std::ranges::find(table.columns(), column) - table.columns().begin();
      return table.rows(index).cells(static_cast<int>(at));
    };
    html += fmt::format(
        "<tr><td class=n>{}<td>{}<td>{}<td class=n>{:.0f}<td class=n><small>{:.0f} to "
        "{:.0f}</small><td class=n>{}\n",
        index + 1, markup_escaped(cell("name").text()), markup_escaped(cell("owner").text()),
        cell("rating").number(), cell("low").number(), cell("high").number(),
        cell("matches").number());
  }
  const int more = table.rows_size() - kRowsShown;
  return html + "</table>\n" +
         (more > 0 ? fmt::format("<p>and {} more in <code>arena standings</code></p>\n", more)
                   : "");
}

bool has_entrants(const proto::Table& standings) {
  const auto owner = std::ranges::find(standings.columns(), "owner") - standings.columns().begin();
  return std::ranges::any_of(standings.rows(), [&](const auto& row) {
    return row.cells(static_cast<int>(owner)).text() != "stock";
  });
}

}  // namespace

std::string front_page(const net::Address& address, bool open_to_all,
                       const proto::ArenaList& arenas, const League& league) {
  std::string html(kHead);
  html += open_to_all ? fmt::format("<p>To watch:</p><pre>arena-viewer {}</pre>\n",
                                    markup_escaped(address.text()))
                      : "<p>This server is for invited people only. Once logged in, run "
                        "<code>arena-viewer</code>.</p>\n";
  html +=
      "<p>To enter a pilot, ask the host for an invite, and then:</p><pre>arena login INVITE\n"
      "arena train --game race --out mine.pilot\narena submit mine.pilot --name NAME --game "
      "race</pre>\n";
  if (!open_to_all) return html;
  html += arena_table(arenas);
  std::string quiet;
  for (const GameInfo& game : catalogue()) {
    const auto standings = league.standings(game);
    (has_entrants(*standings) ? html : quiet) += standings_table(game, *standings);
  }
  return html + quiet;
}

}  // namespace arena
