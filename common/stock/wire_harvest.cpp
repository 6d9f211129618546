// Writes stock:wired, the harvest pilot whose weights are set rather than learned.

#include "common/games/harvest/scanners.hpp"
#include "common/stock/wiring_program.hpp"

namespace arena::harvest {
namespace {

constexpr int kBorders = 4;
constexpr int kHeadings = 8;  // left, up-left, up and so on
constexpr std::array kSectorWeights{0.8f, 0.9f, 0.95f, 1.0f, 1.0f, 0.95f, 0.9f, 0.8f};
// Each heading's share in vx. That in vy is the same, a quarter turn on.
constexpr std::array kRightward{-1.0f, -0.5f, 0.0f, 0.5f, 1.0f, 0.5f, 0.0f, -0.5f};
// The heading that leads away from the left, right, top and bottom border.
constexpr std::array kAwayFromBorder{4, 0, 6, 2};
constexpr float kBorderPush = 1;

// Adds a linear layer without biases, with `weight(neuron, input)` for each pair.
template <class Weight>
void add_layer(Pilot& pilot, int inputs, int neurons, const Weight& weight) {
  pilot.design.layers.push_back({inputs, neurons, false, Activation::linear});
  for (int neuron = 0; neuron < neurons; ++neuron) {
    for (int input = 0; input < inputs; ++input) pilot.weights.push_back(weight(neuron, input));
  }
}

Pilot wired() {
  const Channels offered = channels();
  Pilot pilot;
  for (const int input : offered.sensor_sets.front().inputs) {
    pilot.design.inputs.push_back({offered.inputs[input].name});
  }
  for (const Channel& action : offered.actions) pilot.design.outputs.push_back({action.name});

  // Green less red for each ray. The borders, which follow the greens, pass through.
  add_layer(pilot, kFirstBorderInput + kBorders, kRays + kBorders, [](int neuron, int input) {
    if (input == kRays + neuron) return 1.0f;
    return input == neuron && input < kRays ? -1.0f : 0.0f;
  });
  add_layer(pilot, kRays + kBorders, kHeadings, [](int heading, int input) {
    if (input >= kRays) return kAwayFromBorder[input - kRays] == heading ? kBorderPush : 0.0f;
    const int place = (input - 4 * heading + 4 + kRays) % kRays;
    return place < std::ssize(kSectorWeights) ? kSectorWeights[place] : 0.0f;
  });
  add_layer(pilot, kHeadings, 2, [](int axis, int heading) {
    return kRightward[(heading + kHeadings - 2 * axis) % kHeadings];
  });
  return pilot;
}

}  // namespace
}  // namespace arena::harvest

int main(int argc, char** argv) {
  return arena::write_wired(argc, argv, "harvest", "field", arena::harvest::wired());
}
