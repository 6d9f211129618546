// arena train: one pilot, or several of different styles.

#include <csignal>

#include "client/cli/commands.hpp"
#include "client/cli/pictures.hpp"
#include "client/cli/progress.hpp"
#include "client/cli/style_report.hpp"
#include "client/cli/train_options.hpp"
#include "common/stock/stock.hpp"

namespace arena::cli {
namespace {

namespace fs = std::filesystem;

constexpr double kCheckpointSeconds = 10;
constexpr double kSecondsPerPersonality = 1.5;  // times the game's usual
constexpr int kFreshFlights = 32;

volatile std::sig_atomic_t interrupted = 0;

// The first signal ends training after this generation, and a second ends the program.
void catch_interrupt() {
  for (const int number : {SIGINT, SIGTERM}) {
    std::signal(number, [](int caught) {
      interrupted = 1;
      std::signal(caught, SIG_DFL);
    });
  }
}

// Runs a Training or a PersonalitySearch for as long as asked. Returns the seconds that it took.
template <class Run>
double drive(Run& run, const TrainOptions& options, double usual_seconds,
             const std::function<double()>& score, const std::function<void()>& save) {
  catch_interrupt();
  Progress progress;
  const int first = run.generation();
  const auto done = [&] {
    const double goal =
        options.generations ? *options.generations : options.seconds.value_or(usual_seconds);
    return goal > 0
               ? (options.generations ? run.generation() - first : progress.elapsed_seconds()) /
                     goal
               : 1;
  };
  // A learner has no weights before its first generation.
  const int fewest = options.from.empty() ? 1 : 0;
  for (double saved_at = 0;
       run.generation() - first < fewest || (interrupted == 0 && done() < 1);) {
    // Saving only after a check keeps a checkpoint reproducible from its own recipe.
    if (run.run_generation() && progress.elapsed_seconds() - saved_at > kCheckpointSeconds) {
      save();
      saved_at = progress.elapsed_seconds();
    }
    progress.show(done(), fmt::format("generation {}, score {:.1f},", run.generation(), score()));
  }
  run.finish();
  save();
  return progress.elapsed_seconds();
}

// A picture that nobody asked for by name gives way to a file that is already there.
std::string save_picture(TrainOptions& options, const std::string& svg) {
  const fs::path file = options.picture.empty()
                            ? fs::path(options.output.path()).replace_extension(".svg")
                            : fs::path(options.picture);
  if (options.picture.empty() &&
      (!options.output.may_write(file) || file == options.output.path())) {
    fmt::print(stderr, "{} exists, so no picture was saved\n", printable(file.string()));
    return {};
  }
  options.output.write(file, svg);
  return file;
}

Json describe_run(const TrainingPlan& plan, int generations, double seconds,
                  const std::string& picture) {
  return {{"game", plan.game->name},         {"course", plan.course},
          {"method", plan.settings.method},  {"seed", plan.seed},
          {"generations", generations},      {"seconds", seconds},
          {"interrupted", interrupted != 0}, {"svg", picture}};
}

void train_one(TrainOptions& options, const TrainingPlan& plan) {
  const std::string& out = options.output.path();
  options.output.check(out);
  Training training(plan);
  const double seconds = drive(
      training, options, plan.settings.seconds, [&] { return training.champion_summary().mean; },
      [&] {
        options.output.write(
            out, encode_pilot(options.file(plan, training.champion(), training.generation())));
      });
  const std::string title = fmt::format("{}: {} score by {}, with its 95% interval",
                                        pilot_name(out), plan.game->name, plan.settings.method);
  const std::string picture = save_picture(options, learning_curve_svg(title, training.checks()));

  const Summary& summary = training.champion_summary();
  Json object = describe_run(plan, training.generation(), seconds, picture);
  object.update(
      {{"out", out}, {"hash", content_hash(training.champion())}, {"score", summary.mean}});
  if (summary.success_rate) object["success_rate"] = *summary.success_rate;
  options.report.print(
      object, fmt::format("{}: a {} net that scores {:.1f}, after {} generations in {:.1f} s{}",
                          printable(out), shape_text(training.champion().design), summary.mean,
                          training.generation(), seconds,
                          picture.empty() ? "" : "; its curve is in " + printable(picture)));
}

void train_many(TrainOptions& options, TrainingPlan plan) {
  std::vector<std::string> files;
  std::vector<std::string> names;
  for (int i = 1; i <= options.count; ++i) {
    const fs::path out = options.output.path();
    files.push_back(out.parent_path() / fmt::format("{}-{}.pilot", out.stem().string(), i));
    names.push_back(pilot_name(files.back()));
    options.output.check(files.back());
  }
  plan.first_generation = 0;
  plan.self_play = false;
  PersonalitySearch search(plan, options.count);
  const std::vector<Personality>& found = search.personalities();
  const double seconds = drive(
      search, options, plan.settings.seconds * kSecondsPerPersonality * options.count,
      [&] {
        return std::ranges::min(found, {}, [](auto& each) { return each.summary.mean; })
            .summary.mean;
      },
      [&] {
        for (int i = 0; i < options.count; ++i) {
          PilotFile file = options.file(plan, found[i].pilot, search.generation());
          file.origin.recipe += fmt::format("  # number {}", i + 1);
          options.output.write(files[i], encode_pilot(file));
        }
      });
  Trial fresh = plan.validation_trial(0);
  fresh.episodes = episode_seeds(plan.seed, Purpose::evaluation, kFreshFlights);
  if (fresh.opponents.empty()) fresh.opponents.push_back(found.front().pilot);
  const double identified = identification_rate(fresh, found);
  const std::string picture = save_picture(options, paths_svg(fresh, found, names));

  Json object = describe_run(plan, search.generation(), seconds, picture);
  object["identified"] = identified;
  std::vector<Summary> summaries;
  std::vector<Style> styles;
  for (int i = 0; i < options.count; ++i) {
    object["pilots"].push_back({{"out", files[i]},
                                {"hash", content_hash(found[i].pilot)},
                                {"score", summaries.emplace_back(found[i].summary).mean},
                                {"style", style_json(styles.emplace_back(found[i].style))}});
  }
  options.report.print(
      object, fmt::format("{}{:.0f}% of fresh flights are told apart by style{}",
                          style_table(files, summaries, styles), 100 * identified,
                          picture.empty() ? "" : "; the paths are in " + printable(picture)));
}

}  // namespace

void add_train(Command program) {
  const auto options = std::make_shared<TrainOptions>();
  Command command = program.subcommand("train", "Make a pilot, or several of different styles");
  options->add_flags(command);
  command.action([options] {
    const ThreadLimit threads(options->where.threads);
    if (!options->picture.empty()) options->output.check(options->picture);
    const TrainingPlan plan = options->plan();
    options->count == 1 ? train_one(*options, plan) : train_many(*options, plan);
  });
}

}  // namespace arena::cli
