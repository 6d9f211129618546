// Pilot files: decoded, flown, taught, saved and exported.

#include "common/exchange/c_header.hpp"
#include "common/exchange/onnx_export.hpp"
#include "common/stock/stock.hpp"
#include "tests/fuzz/flight.hpp"
#include "tests/fuzz/mended_pilot.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/pilots.hpp"

namespace arena::fuzz {
namespace {

Inputs pilot_seeds() {
  Inputs seeds;
  for (const StockPilot& stock : stock_pilots()) {
    if (stock.file.pilot.design.parameters() <= kMostFuzzedWeights)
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

bool run_pilot(std::string_view input) {
  PilotFile file;
  const GameInfo* game = nullptr;
  if (!accepts([&] { file = decode_pilot(input); }) &&
      !accepts([&] { file = decode_pilot(mended_pilot(input)); })) {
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
