// Writes stock:ram, the duel pilot that is an aim-and-chase script in the form of a net.

#include <array>

#include "common/stock/wiring_program.hpp"

namespace arena {
namespace {

// Flies straight at the enemy, turns the gun to it at full speed, and fires when within 20 degrees.
Pilot aim_and_chase() {
  Pilot script{{.layers = {{4, 6, true, Activation::linear}},
                .inputs = {{"enemy_dx"}, {"enemy_dy"}, {"aim_side"}, {"aim_ahead"}},
                .outputs = {{"left"}, {"right"}, {"upper"}, {"lower"}, {"turn"}, {"fire"}}}};
  const std::array<std::array<float, 5>, 6> neurons{{{10, 0, 0, 0, 0},
                                                     {-10, 0, 0, 0, 0},
                                                     {0, 10, 0, 0, 0},
                                                     {0, -10, 0, 0, 0},
                                                     {0, 0, 10, 0, 0},
                                                     {0, 0, 0, 1, -0.44f}}};
  for (const auto& neuron : neurons)
    script.weights.insert(script.weights.end(), neuron.begin(), neuron.end());
  return script;
}

}  // namespace
}  // namespace arena

int main(int argc, char** argv) {
  return arena::write_wired(argc, argv, "duel", "ring", arena::aim_and_chase());
}
