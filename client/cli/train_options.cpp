#include "client/cli/train_options.hpp"

#include <cmath>

#include "common/core/limits.hpp"
#include "common/pilot/learners.hpp"
#include "common/stock/stock.hpp"
#include "common/train/training.hpp"

namespace arena::cli {
namespace {

constexpr int kMostPersonalities = 64;
constexpr std::int64_t kMostGenes = 500'000'000;

bool evolves(const std::string& method) {
  return method == "es" || method == "ga";
}

// Recipes get pasted into shells.
std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) ||
           std::string_view("-_.,:/").find(static_cast<char>(letter)) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  return "'" + joined(split(word, '\''), R"('\'')") + "'";
}

// A pilot file gets passed around, so its recipe keeps no folder of its maker's.
std::string public_reference(const std::string& reference) {
  return shell_word(is_stock(reference) ? reference
                                        : std::filesystem::path(reference).filename().string());
}

std::vector<int> parse_hidden(const std::string& text) {
  std::vector<int> widths;
  if (text == "none") return widths;
  for (const std::string& width : split(text, ',')) {
    widths.push_back(parse_number(trimmed(width), 1, limits::kLayerNeurons));
  }
  return widths;
}

}  // namespace

void TrainOptions::add_flags(Command command) {
  where.add_flags(command);
  output.add_flags(command, "F.pilot", "Also written every ten seconds, and on Ctrl-C");
  command.value("--method", "M", joined(training_methods()) + "; by default the game's choice",
                [this](const std::string& word) {
                  method = training_methods()[choose("method", word, training_methods())];
                });
  const Flag by_time =
      command.number("--seconds", seconds, 0, 1e7, "How long; by default the game's choice");
  command.number("--generations", generations, 0, 100'000'000, "How long, reproducibly")
      .excludes(by_time);
  command.text("--from", "PILOT", from, "Go on from this pilot");
  command.number("--count", count, 1, kMostPersonalities,
                 "Make this many pilots of different styles");
  command.texts("--against", "PILOT", against, "Opponents; by default the stock pilots and itself");
  command.toggle("--self-play", self_play, "Play earlier selves, besides any given opponents");
  command.text("--svg", "F.svg", picture,
               "The learning curve, or the paths; by default beside the pilot");

  const auto tuning = [&](const std::string& name, const char* kind, const char* help, auto parse,
                          auto member, bool reshapes = false) {
    command.value(name, kind, help, [=, this](const std::string& word) {
      tunings_.push_back(
          [member, value = parse(word)](TrainingDefaults& to) { to.*member = value; });
      tuning_flags_ += fmt::format(" {} {}", name, shell_word(word));
      reshaped_ = reshaped_ || reshapes;
    });
  };
  const auto between = [](auto low, auto high) {
    return [=](const std::string& word) { return parse_number(word, low, high); };
  };
  using Defaults = TrainingDefaults;
  tuning(
      "--sensors", "S,S", "Sensor sets or single inputs", [](auto word) { return word; },
      &Defaults::sensors, true);
  tuning("--hidden", "N,N", "Neurons in each hidden layer, or none", parse_hidden,
         &Defaults::hidden, true);
  tuning("--decision-ticks", "N", "How long each decision holds",
         between(1, limits::kDecisionTicks), &Defaults::decision_ticks, true);
  tuning("--population", "N", "Candidates in a generation", between(4, 100'000),
         &Defaults::population);
  tuning("--episodes", "N", "That each candidate flies", between(1, 1000), &Defaults::episodes);
  tuning("--episode-ticks", "N", "Their length", between(Tick{1}, Tick{10'000'000}),
         &Defaults::episode_ticks);
  tuning("--noise", "X", "The size of mutations", between(1e-6f, 10.0f), &Defaults::noise);
  tuning("--step", "X", "The evolution strategy's step size", between(1e-6f, 10.0f),
         &Defaults::step);
  report.add_flag(command);
}

void TrainOptions::continue_from(TrainingPlan& plan) {
  const PilotFile start = where.load(from);
  if (reshaped_)
    throw Error("--from keeps the pilot's net, so it can't go with flags that shape one");
  const Origin& origin = start.origin;
  const std::string& learner = rule_of(start.pilot.design.learner).name;
  if (method.empty() && (evolves(origin.method) || origin.method == learner))
    method = origin.method;
  if (!method.empty() && !evolves(method) && method != learner) {
    throw Error("--method: {} learns by the {} rule, not {}", from, learner, method);
  }
  if (where.course.empty() && start.game == where.game().name) where.course = origin.course;
  where.named_seed = where.named_seed.value_or(origin.seed);
  plan.start = start.pilot;
  plan.first_generation = origin.generations;
  parents_ = {content_hash(start.pilot)};
}

TrainingPlan TrainOptions::plan() {
  TrainingPlan plan;
  if (!from.empty()) continue_from(plan);
  const GameInfo& game = where.game();
  plan.game = &game;
  plan.course = game.course(where.course).name;
  plan.drawing = where.drawing;
  plan.seed = where.seed();
  plan.self_play = game.most_seats > 1 && (self_play || against.empty());
  plan.opponents = where.opponents(against, !self_play);
  TrainingDefaults& settings = plan.settings = game.training;
  if (count > 1 && !method.empty() && method != "es")
    throw Error("--count works with --method es only");
  if (count > 1 || !method.empty()) settings.method = count > 1 ? "es" : method;
  if (!evolves(settings.method)) {
    settings.sensors.clear();
    if (tuning_flags_.find("--hidden") != std::string::npos ||
        tuning_flags_.find("--decision") != std::string::npos) {
      throw Error(
          "a learner has a net of its own; --hidden and --decision-ticks are for es and ga");
    }
  }
  const auto genes = [&](const std::optional<Pilot>& start) {
    return std::ssize(Genome(game, settings, start).first_genes(Random(0, Purpose::weights)));
  };
  if (plan.start) {
    // Mutations add up over a neuron's inputs, so a wider net than the usual needs smaller ones.
    const float shrink =
        std::min(1.0f, static_cast<float>(genes({})) / static_cast<float>(genes(plan.start)));
    settings.noise *= std::sqrt(shrink);
    settings.step *= shrink;
  }
  for (const auto& tune : tunings_) tune(settings);
  const int weights = Genome(game, settings, plan.start).design().parameters();
  if (std::int64_t{weights} * settings.population * count > kMostGenes) {
    throw Error("--population: the candidates would have over {} weights in all", kMostGenes);
  }
  return plan;
}

PilotFile TrainOptions::file(const TrainingPlan& plan, Pilot pilot, int done) const {
  std::string recipe = fmt::format(
      "arena train --out new.pilot --game {} --course {} --method {} --seed {} --generations {}{}",
      plan.game->name, plan.drawing.empty() ? plan.course : public_reference(where.drawing_file),
      plan.settings.method, plan.seed, done - plan.first_generation, tuning_flags_);
  if (count > 1) recipe += fmt::format(" --count {}", count);
  if (plan.start) recipe += " --from " + public_reference(from);
  if (plan.self_play) recipe += " --self-play";
  for (const std::string& opponent : against) recipe += " --against " + public_reference(opponent);
  return {plan.game->name,
          std::move(pilot),
          {plan.settings.method, plan.course, plan.seed, done, parents_, recipe}};
}

}  // namespace arena::cli
