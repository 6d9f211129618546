// ONNX models: imported, saved and flown. An input's parts are a game's name and a model.

#include <cmath>

#include "common/core/files.hpp"
#include "common/core/limits.hpp"
#include "common/exchange/onnx_export.hpp"
#include "common/games/catalogue.hpp"
#include "common/stock/stock.hpp"
#include "tests/exchange/models.hpp"
#include "tests/fuzz/parts.hpp"
#include "tests/support/process.hpp"

namespace arena::fuzz {
namespace {

using exchange::Integers;
using exchange::NumberType;
using test::ModelMaker;

// Writes the end of a model, which takes and gives one number for each action.
using Ending = std::function<void(ModelMaker& m, const std::string& y)>;

// Between them, they have every operator that is supported.
std::vector<Ending> endings() {
  using Name = const std::string&;
  std::vector<Ending> all{
      [](ModelMaker& m, Name y) { m.node("Clip", {y, m.scalar(-1), m.scalar(2)}); },
      [](ModelMaker& m, Name y) { m.node("Mul", {y, m.node("Sigmoid", {y})}); },
      [](ModelMaker& m, Name y) { m.node("Add", {y, m.node("Relu", {m.gemm(y, 4, 4)})}); },
      [](ModelMaker& m, Name y) { m.node("Elu", {y}, {{"alpha", 0.5f}}); },
      [](ModelMaker& m, Name y) { m.node("MatMul", {y, m.floats(test::Values(16, 1), {4, 4})}); },
      [](ModelMaker& m, Name y) { m.node("Cast", {y}, {{"to", 11}}); },
      [](ModelMaker& m, Name y) { m.node("Reshape", {y, m.integers({0, 2, -1})}); },
      [](ModelMaker& m, Name y) { m.node("Unsqueeze", {y, m.integers({-1})}); },
      [](ModelMaker& m, Name y) { m.node("Transpose", {y}, {{"perm", Integers{1, 0}}}); },
      [](ModelMaker& m, Name y) { m.node("Expand", {y, m.node("Shape", {m.node("Exp", {y})})}); },
      [](ModelMaker& m, Name y) {
        m.node("Gather", {y, m.integers({3, 0, -2, 1})}, {{"axis", 1}});
      },
      [](ModelMaker& m, Name y) {
        m.node("Slice", {y, m.integers({-1}), m.integers({-9}), m.integers({1}), m.integers({-1})});
      },
      [](ModelMaker& m, Name y) {
        m.node("Slice", {y},
               {{"starts", Integers{0}}, {"ends", Integers{4}}, {"axes", Integers{1}}});
      },
      [](ModelMaker& m, Name y) {
        m.model.nodes.push_back(
            {"Split", {y}, {"l", "r"}, {{"axis", 1}, {"split", Integers{1, 3}}}});
        m.node("Concat", {m.node("Tanh", {"r"}), m.node("Sigmoid", {"l"})}, {{"axis", -1}});
      },
      [](ModelMaker& m, Name y) {
        const std::string ones = m.floats({1, 1, 1, 1});
        m.node("BatchNormalization", {y, ones, ones, ones, ones}, {{"epsilon", 1.0f}});
      },
      [](ModelMaker& m, Name y) {
        const std::string zeros = m.node("ConstantOfShape", {m.integers({4})});
        m.node("Where", {m.node("Equal", {zeros, m.floats({0, 1, 0, 1})}), y, zeros});
      },
      [](ModelMaker& m, Name y) {
        m.node("Mul",
               {y, m.node("Pow", {m.scalar(2), m.node("Constant", {}, {{"value_int", 2}})})});
      },
      [](ModelMaker& m, Name y) {
        const exchange::StoredTensor halves{{2, 1}, NumberType::float16, {0x3e00, 0xc100}};
        m.node("Mul", {m.node("Reshape", {y, m.integers({2, 2})}),
                       m.node("Constant", {}, {{"value", halves}})});
      }};
  for (const char* op : {"LeakyRelu", "Neg", "Identity", "Dropout", "Flatten", "Squeeze"}) {
    all.emplace_back([op](ModelMaker& m, Name y) { m.node(op, {y}); });
  }
  for (const char* op : {"Sub", "Div", "Max", "Min", "CastLike"}) {
    all.emplace_back([op](ModelMaker& m, Name y) { m.node(op, {y, m.scalar(2)}); });
  }
  for (const char* op : {"Exp", "Log", "Sqrt", "Reciprocal", "Softplus", "Tanh"}) {
    all.emplace_back(
        [op](ModelMaker& m, Name y) { m.node("Mul", {y, m.node(op, {m.scalar(2)})}); });
  }
  return all;
}

Inputs onnx_seeds() {
  Inputs seeds;
  for (const Ending& ending : endings()) {
    ModelMaker maker;
    ending(maker, maker.gemm("x", test::kInputs, test::kActions));
    seeds.push_back(from_parts({test::roomy_game().name, maker.bytes()}));
  }
  for (const char* name : {"stock:hopper", "stock:rookie", "stock:chick"}) {
    const PilotFile file = load_pilot(name);
    seeds.push_back(
        from_parts({file.game, exchange::export_onnx({file.pilot, find_game(file.game)})}));
  }
  // Its weights are in a file beside it.
  seeds.push_back(from_parts(
      {"chase", read_file(test::data_file("onnx/torch_relu.onnx"), limits::kOnnxBytes)}));
  return seeds;
}

bool run_onnx(std::string_view input) {
  const Inputs parts = parts_of(input);
  if (parts.size() < 2) return false;
  const auto named = std::ranges::find(catalogue(), parts[0], &GameInfo::name);
  const GameInfo& game = named == catalogue().end() ? test::roomy_game() : *named;
  PilotFile file;
  if (!accepts([&] {
        file = exchange::import_onnx(parts[1], game, {.folder = test::data_file("onnx")});
      })) {
    return false;
  }
  require(decode_pilot(encode_pilot(file)) == file, "an imported pilot survives being saved");
  test::Seat seat(file.pilot, game);
  for (const double action : seat.tick(test::Values(game.channels.inputs.size(), 1))) {
    require(std::isfinite(action), "actions are finite");
  }
  return true;
}

}  // namespace

Target onnx_target() {
  return {"onnx", Target::Form::protobuf, onnx_seeds, run_onnx};
}

}  // namespace arena::fuzz
