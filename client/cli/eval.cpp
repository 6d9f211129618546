// arena eval: a frozen pilot's score on episodes that no training ever sees.

#include "client/cli/commands.hpp"
#include "client/cli/game_options.hpp"
#include "client/cli/report.hpp"
#include "client/cli/style_report.hpp"

namespace arena::cli {
namespace {

struct EvalOptions {
  std::string pilot;
  GameOptions where;
  int episodes = 256;
  std::vector<std::string> against;
  Report report;
};

void evaluate(EvalOptions& options) {
  const ThreadLimit threads(options.where.threads);
  const PilotFile file = options.where.load(options.pilot);
  const GameInfo& game = options.where.game();
  const Trial trial{&game,
                    game.course(options.where.course).name,
                    game.episode_ticks,
                    episode_seeds(options.where.seed(), Purpose::evaluation, options.episodes),
                    options.where.opponents(options.against, true),
                    options.where.drawing};
  const StyledOutcomes flights = fly_for_style(trial, {&file.pilot, 1}).front();
  const std::vector<Outcome>& outcomes = flights.outcomes;
  const Summary summary = summarise(outcomes);

  Json object{{"game", game.name},
              {"course", trial.course},
              {"mean", summary.mean},
              {"low", summary.mean - summary.margin},
              {"high", summary.mean + summary.margin}};
  for (const Outcome& outcome : outcomes) object["scores"].push_back(number(outcome.score));
  std::string text =
      fmt::format("{:.1f} ± {:.1f} (95%) over {} episodes of {} on the {} course", summary.mean,
                  summary.margin, options.episodes, game.name, trial.course);
  if (summary.success_rate) {
    object["success_rate"] = *summary.success_rate;
    text += fmt::format("; {:.1f}% succeed", 100 * *summary.success_rate);
  }
  object["style"] = style_json(flights.style());
  options.report.print(object,
                       text + "\n" + style_table({options.pilot}, {summary}, {flights.style()}));
}

}  // namespace

void add_eval(Command program) {
  const auto options = std::make_shared<EvalOptions>();
  Command command =
      program.subcommand("eval", "Score a pilot on episodes that training never sees");
  command.text("PILOT", "", options->pilot, "A file, or stock:NAME").required();
  options->where.add_flags(command);
  command.number("--episodes", options->episodes, 1, 100'000, "More give a narrower interval");
  command.texts("--against", "PILOT", options->against,
                "In games with rivals; by default the stock pilots");
  options->report.add_flag(command);
  command.action([options] { evaluate(*options); });
}

}  // namespace arena::cli
