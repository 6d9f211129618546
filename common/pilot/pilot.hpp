// A pilot as plain data: a net, the channels that it is wired to, and how it learns.
#pragma once

#include <string>
#include <vector>

namespace arena {

enum class Activation { linear, sigmoid, tanh, relu, leaky_relu, elu, silu };

struct Layer {
  int inputs = 0;
  int outputs = 0;
  bool biased = true;
  Activation activation = Activation::sigmoid;
  float alpha = 0;  // of leaky_relu and elu

  // A neuron has one parameter for each input, and then its bias.
  int fan_in() const { return inputs + (biased ? 1 : 0); }
  int parameters() const { return fan_in() * outputs; }
  bool operator==(const Layer&) const = default;
};

// An input is fed scale * channel + offset; a channel is driven with scale * output + offset.
struct Port {
  std::string channel;
  float scale = 1;
  float offset = 0;
  bool operator==(const Port&) const = default;
};

// An input channel that every game has, and that is always 0.
inline constexpr const char* kZeroChannel = "zero";
// An output that drives nothing: unless it is above 0.5, the ship goes on as it did last tick.
inline constexpr const char* kGateChannel = "gate";

enum class Learner { classic, quick, modular };

// For nets that were made some other way, should they be thawed: they were not shaped to take the
// large steps of a born learner.
inline constexpr float kGentleLearningRate = 0.0002f;

// All of a pilot but its numbers. Pilots of one design fly in one batched call.
struct Design {
  std::vector<Layer> layers;
  std::vector<Port> inputs;
  std::vector<Port> outputs;
  int decision_ticks = 1;  // how long each decision holds
  Learner learner = Learner::quick;
  float learning_rate = kGentleLearningRate;

  int parameters() const {
    int total = 0;
    for (const Layer& layer : layers) total += layer.parameters();
    return total;
  }
  bool operator==(const Design&) const = default;
};

struct Pilot {
  Design design;
  std::vector<float> weights;   // layer by layer, neuron by neuron
  std::vector<float> momentum;  // each weight's last step; empty if it has taken none
  bool operator==(const Pilot&) const = default;
};

}  // namespace arena
