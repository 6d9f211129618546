// Commands on pilot files: inspect, stock and assemble.

#include "client/cli/commands.hpp"
#include "client/cli/output.hpp"
#include "client/cli/report.hpp"
#include "common/pilot/learners.hpp"
#include "common/stock/stock.hpp"

namespace arena::cli {
namespace {

constexpr std::array kActivationNames{"linear",     "sigmoid", "tanh", "relu",
                                      "leaky_relu", "elu",     "silu"};

void inspect(const PilotFile& file, const Report& report) {
  const Design& design = file.pilot.design;
  const Origin& origin = file.origin;
  std::vector<std::string> activations;
  activations.reserve(design.layers.size());
  for (const Layer& layer : design.layers) {
    activations.emplace_back(kActivationNames[static_cast<int>(layer.activation)]);
  }
  const Json object{{"hash", content_hash(file.pilot)},
                    {"game", file.game},
                    {"shape", shape_text(design)},
                    {"activations", activations},
                    {"weights", design.parameters()},
                    {"inputs", channels_of(design.inputs)},
                    {"outputs", channels_of(design.outputs)},
                    {"decision_ticks", design.decision_ticks},
                    {"learner", rule_of(design.learner).name},
                    {"has_momentum", !file.pilot.momentum.empty()},
                    {"method", origin.method},
                    {"course", origin.course},
                    {"seed", origin.seed},
                    {"generations", origin.generations},
                    {"parents", origin.parents},
                    {"recipe", origin.recipe}};
  std::string text;
  for (const auto& item : object.items()) {
    const Json& value = item.value();
    const std::string shown = value.is_array()    ? joined(value.get<std::vector<std::string>>())
                              : value.is_string() ? value.get<std::string>()
                                                  : value.dump();
    if (!shown.empty()) text += fmt::format("{:<15} {}\n", item.key(), shown);
  }
  report.print(object, text);
}

void list_stock(const Report& report) {
  Json list = Json::array();
  std::vector<std::vector<std::string>> rows{{"pilot", "game", "net", "method"}};
  for (const StockPilot& stock : stock_pilots()) {
    const PilotFile& file = stock.file;
    list.push_back({{"name", stock.name},
                    {"game", file.game},
                    {"hash", content_hash(file.pilot)},
                    {"recipe", file.origin.recipe}});
    rows.push_back(
        {stock.reference(), file.game, shape_text(file.pilot.design), file.origin.method});
  }
  report.print({{"pilots", list}}, table(rows));
}

PilotFile assemble(const std::vector<std::string>& references) {
  PilotFile whole{.origin = {.method = "assembled"}};
  std::vector<Pilot> parts;
  for (const std::string& reference : references) {
    const PilotFile part = load_pilot(reference);
    if (part.pilot.design.learner != Learner::modular) {
      throw Error("{} is not modular; train one with --method modular", reference);
    }
    if (!parts.empty() && part.pilot.design != parts.front().design) {
      throw Error("{} and {} have different nets or sensors", references.front(), reference);
    }
    parts.push_back(part.pilot);
    whole.game = part.game;
    whole.origin.course = part.origin.course;
    whole.origin.parents.push_back(content_hash(part.pilot));
  }
  const std::vector<std::string> outputs = channels_of(parts.front().design.outputs);
  if (parts.size() != outputs.size()) {
    throw Error("give one pilot for each of {}; a pilot may be given twice", joined(outputs));
  }
  whole.pilot = assemble_modules(parts);
  return whole;
}

}  // namespace

void add_pilots(Command program) {
  struct Options {
    std::vector<std::string> pilots{""};
    Output output;
    Report report;
  };
  const auto options = std::make_shared<Options>();

  Command command = program.subcommand("inspect", "Describe a pilot");
  command.text("PILOT", "", options->pilots[0], "A file, or stock:NAME").required();
  options->report.add_flag(command);
  command.action([options] { inspect(load_pilot(options->pilots[0]), options->report); });

  command = program.subcommand("stock", "List the pilots that come with Thrust Arena");
  options->report.add_flag(command);
  command.action([options] { list_stock(options->report); });

  command = program.subcommand("assemble", "Build one ship from the nozzles of modular pilots");
  command.texts("PILOT", "", options->pilots, "One for each nozzle: left, right, upper, lower")
      .required();
  options->output.add_flags(command, "F.pilot", "The new pilot");
  options->report.add_flag(command);
  command.action([options] {
    const PilotFile file = assemble(options->pilots);
    const std::string& out = options->output.path();
    options->output.write(out, encode_pilot(file));
    options->report.print({{"out", out}, {"hash", content_hash(file.pilot)}},
                          "wrote " + printable(out));
  });
}

}  // namespace arena::cli
