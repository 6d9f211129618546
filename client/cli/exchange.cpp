// arena import and arena export: pilots from and for other tools.

#include "client/cli/commands.hpp"
#include "client/cli/game_options.hpp"
#include "client/cli/output.hpp"
#include "client/cli/report.hpp"
#include "common/core/limits.hpp"
#include "common/exchange/c_header.hpp"
#include "common/exchange/onnx_export.hpp"
#include "common/exchange/onnx_import.hpp"

namespace arena::cli {
namespace {

struct Import {
  std::string model;
  const GameInfo* game = nullptr;
  exchange::ImportOptions options;
  Output out;
  Report report;
};

struct Export {
  std::string pilot;
  GameOptions where;
  Output out;
  Report report;
};

PilotFile read_model(Import& job) {
  const std::string bytes = read_file(job.model, limits::kOnnxBytes);
  job.options.folder = std::filesystem::absolute(job.model).parent_path();
  try {
    return exchange::import_onnx(bytes, *job.game, job.options);
  } catch (const Error& error) {
    throw Error("{}: {}", job.model, error.what());
  }
}

void import_pilot(Import& job) {
  job.out.check(job.out.path());
  const PilotFile file = read_model(job);
  job.out.write(job.out.path(), encode_pilot(file));

  const Design& design = file.pilot.design;
  const std::vector<std::string> inputs = channels_of(design.inputs);
  const std::vector<std::string> outputs = channels_of(design.outputs);
  job.report.print({{"file", printable(job.out.path())},
                    {"game", file.game},
                    {"shape", shape_text(design)},
                    {"weights", design.parameters()},
                    {"inputs", inputs},
                    {"outputs", outputs},
                    {"decision_ticks", design.decision_ticks},
                    {"hash", content_hash(file.pilot)}},
                   fmt::format("Wrote {}: a {} net for {}\nreads   {}\ndrives  {}", job.out.path(),
                               shape_text(design), file.game, joined(inputs), joined(outputs)));
}

void export_pilot(Export& job) {
  const std::filesystem::path path = job.out.path();
  const std::string extension = lower_case(path.extension().string());
  if (extension != ".onnx" && extension != ".h") {
    throw Error("--out must end in .onnx for a model, or in .h for a C header");
  }
  const bool onnx = extension == ".onnx";
  const PilotFile file = job.where.load(job.pilot);
  const exchange::ExportedPilot pilot(file.pilot, job.where.game());
  const std::string name = path.stem();
  job.out.write(path, onnx ? exchange::export_onnx(pilot) : exchange::export_c_header(pilot, name));

  const std::vector<std::string> inputs = pilot.inputs.each(&Channel::name);
  const std::vector<std::string> outputs = pilot.actions.each(&Channel::name);
  std::string text =
      fmt::format("Wrote {}\ntakes  {}\ngives  {}", path.string(), joined(inputs), joined(outputs));
  if (!onnx) text += fmt::format("\nCall {}_tick on every tick.", exchange::c_prefix(name));
  if (onnx && pilot.decision_ticks > 1) {
    text += fmt::format("\nRun it every {} ticks, and hold its actions.", pilot.decision_ticks);
  }
  if (onnx && pilot.gated)
    text += "\nKeep the last actions unless its output \"gate\" is above 0.5.";
  job.report.print({{"file", printable(path.string())},
                    {"format", onnx ? "onnx" : "c"},
                    {"inputs", inputs},
                    {"outputs", outputs},
                    {"gated", pilot.gated},
                    {"decision_ticks", pilot.decision_ticks}},
                   text);
}

void add_import(Command program) {
  const auto job = std::make_shared<Import>();
  Command command = program.subcommand("import", "Make a pilot from an ONNX model");
  command.text("MODEL", "", job->model, "An ONNX file").required();
  command
      .value("--game", "G", "`arena games` lists them, with their channels",
             [job](const std::string& name) { job->game = &find_game(name); })
      .required();
  job->out.add_flags(command, "F.pilot", "The pilot to write");
  const Flag sensors = command.text("--sensors", "SET", job->options.sensors,
                                    "What the model reads; by default the set of its size");
  command.text("--inputs", "A,B,...", job->options.inputs, "The channel for each of its inputs")
      .excludes(sensors);
  command.text("--outputs", "A,B,...", job->options.outputs,
               "The channel for each of its outputs; by default the game's actions");
  command
      .number("--decision-ticks", job->options.decision_ticks, 1, limits::kDecisionTicks,
              "How long each decision holds")
      .default_text("1");
  job->report.add_flag(command);
  command.action([job] { import_pilot(*job); });
}

void add_export(Command program) {
  const auto job = std::make_shared<Export>();
  Command command = program.subcommand("export", "Write a pilot as an ONNX model or a C header");
  command.text("PILOT", "", job->pilot, "A file, or stock:NAME").required();
  job->out.add_flags(command, "F.onnx|F.h", "The file to write; its ending chooses the format");
  job->report.add_flag(command);
  command.action([job] { export_pilot(*job); });
}

}  // namespace

void add_exchange(Command program) {
  add_import(program);
  add_export(program);
}

}  // namespace arena::cli
