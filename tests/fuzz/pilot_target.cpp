// Pilot files: decoded, flown, taught, saved and exported.

#include "common/core/error.hpp"
#include "common/exchange/c_header.hpp"
#include "common/exchange/onnx_export.hpp"
#include "common/pilot/learners.hpp"
#include "common/stock/stock.hpp"
#include "proto/pilot.pb.h"
#include "tests/fuzz/flight.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/pilots.hpp"

namespace arena::fuzz {
namespace {

// Larger nets take the same paths, slowly.
constexpr int kMostWeights = 2000;
constexpr std::uint32_t kMostNeurons = 70;

Inputs pilot_seeds() {
  Inputs seeds;
  for (const StockPilot& stock : stock_pilots()) {
    if (stock.file.pilot.design.parameters() <= kMostWeights)
      seeds.push_back(encode_pilot(stock.file));
  }
  for (const Learner learner : {Learner::classic, Learner::quick, Learner::modular}) {
    Match match(test::learners_on_classic(learner, 1, 1));
    match.advance(100);
    seeds.push_back(encode_pilot({"chase", match.pilot(0), {.method = "live", .parents = {"0"}}}));
  }
  for (int activation = 0; const GameInfo& game : catalogue()) {
    Pilot pilot =
        test::random_pilot(game, "", {3, 9}, 1, static_cast<Activation>(activation++ % 7));
    pilot.design.inputs[0].channel = kZeroChannel;
    pilot.design.outputs[0] = {kGateChannel};
    seeds.push_back(encode_pilot({game.name, pilot}));
  }
  return seeds;
}

// An edited file fails its hashes, and an edited layer no longer fits its neighbours or the
// weights. This gives the file of the nearest pilot that is whole.
std::string mended(std::string_view bytes) {
  proto::PilotFile in;
  proto::PilotDescription description;
  if (!in.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ||
      !description.ParseFromString(in.description()) || description.layers().empty()) {
    throw Error("beyond mending");
  }
  PilotFile file{description.game()};
  Design& design = file.pilot.design;
  const auto copy_ports = [](const auto& from, std::vector<Port>& to) {
    for (const auto& port : from) to.push_back({port.channel(), port.scale(), port.offset()});
  };
  copy_ports(description.inputs(), design.inputs);
  copy_ports(description.outputs(), design.outputs);
  for (int width = description.inputs_size(); const auto& layer : description.layers()) {
    const int neurons = static_cast<int>(layer.outputs() % kMostNeurons);
    const auto activation = static_cast<unsigned>(layer.activation()) %
                            proto::PilotDescription::Layer::Activation_ARRAYSIZE;
    design.layers.push_back({std::exchange(width, neurons), neurons, layer.biased(),
                             static_cast<Activation>(activation), layer.alpha()});
  }
  design.layers.back().outputs = description.outputs_size();
  design.decision_ticks = static_cast<int>(description.decision_ticks());
  design.learner = find_learner(description.learner());
  design.learning_rate = description.learning_rate();
  check_design(design);
  if (design.parameters() > kMostWeights) throw Error("too slow to fly");
  file.pilot.weights.assign(in.weights().begin(), in.weights().end());
  file.pilot.weights.resize(design.parameters(), 0.5f);
  file.pilot.momentum.assign(in.momentum().begin(), in.momentum().end());
  if (!in.momentum().empty()) file.pilot.momentum.resize(design.parameters());
  return encode_pilot(file);
}

bool run_pilot(std::string_view input) {
  PilotFile file;
  const GameInfo* game = nullptr;
  if (!accepts([&] { file = decode_pilot(input); }) &&
      !accepts([&] { file = decode_pilot(mended(input)); })) {
    return false;
  }
  require(decode_pilot(encode_pilot(file)).pilot == file.pilot, "a pilot survives being saved");
  if (!accepts([&] { check_fit(file, *(game = &find_game(file.game))); })) return false;

  // Learning, sharing one net, and with a net each: the three ways that nets are packed.
  Squad learners = fixed_squad(2, {file.pilot});
  learners.teachable = learners.learning = true;
  Match match({game,
               "",
               1,
               {learners, fixed_squad(1, {file.pilot}), fixed_squad(2, {file.pilot, file.pilot})}});
  fly(match, 2);
  // Learning may have run away.
  accepts([&] { encode_pilot({game->name, match.pilot(0)}); });

  accepts([&] {
    const exchange::ExportedPilot exported(file.pilot, *game);
    exchange::export_onnx(exported);
    exchange::export_c_header(exported, file.origin.method);
  });
  return true;
}

}  // namespace

Target pilot_target() {
  return {"pilot", Target::Form::protobuf, pilot_seeds, run_pilot};
}

}  // namespace arena::fuzz
