#include "common/exchange/layering.hpp"

#include <cmath>
#include <map>
#include <set>

namespace arena::exchange {
namespace {

// No sum of such neurons gives back their input, so nothing can be carried through their layer.
bool squashes(Activation activation) {
  return activation == Activation::sigmoid || activation == Activation::tanh;
}

// The least value that a cell can have, if it has one.
std::optional<double> floor_of(const Cell& cell) {
  switch (cell.activation) {
    case Activation::sigmoid:
    case Activation::relu:
      return 0;
    case Activation::tanh:
    case Activation::silu:
      return -1;
    case Activation::elu:
      return -cell.alpha;
    default:
      return {};
  }
}

// The neurons that `outputs` need, by cell: each a sum of other neurons and inputs, activated.
std::map<int, Cell> neurons_behind(const Circuit& circuit, const std::vector<Term>& outputs) {
  std::vector<bool> needed(circuit.cells().size());
  for (const Term& output : outputs) {
    if (!output.constant()) needed[output.cell] = true;
  }
  std::map<int, Cell> neurons;
  for (int index = static_cast<int>(needed.size()) - 1; index >= 0; --index) {
    const Cell& cell = circuit.cells()[index];
    if (!needed[index] || cell.kind == Cell::Kind::input) continue;
    if (cell.kind == Cell::Kind::refused) {
      throw Error("a pilot can't compute {} on the way to its actions", cell.refusal);
    }
    Cell& neuron = neurons[index] = cell;
    if (!cell.is_sum()) circuit.merge(cell.argument, neuron);
    for (const Term& term : neuron.terms) needed[term.cell] = true;
  }
  return neurons;
}

// A value as a weighted sum of the neurons in one layer, and a constant.
struct Reading {
  std::vector<std::pair<int, double>> parts;
  double offset = 0;
};

// Builds layers from the inputs on. Each makes the neurons that are ready and have its activation,
// and carries along the earlier values that are still needed.
class Stacker {
 public:
  Stacker(const Circuit& circuit, const std::vector<Term>& outputs, Design design)
      : circuit_(circuit),
        outputs_(outputs),
        waiting_(neurons_behind(circuit, outputs)),
        pilot_{std::move(design)} {
    for (int input = 0; Port & port : pilot_.design.inputs) {
      const Term feed = circuit.feeds()[input].value_or(Term{0, 1});
      port.scale = static_cast<float>(feed.scale);
      port.offset = static_cast<float>(feed.offset);
      const double inverse = 1.0 / port.scale;
      readings_[input] = {{{input, inverse}}, -port.offset * inverse};
      ++input;
    }
  }

  Pilot finish() {
    while (!waiting_.empty()) add_layer();
    if (!connect_outputs()) {
      open({.activation = Activation::linear});
      for (const Term& output : outputs_) add_row({&output, 1}, 0);
    }
    for (const auto& rows : rows_) {
      for (const std::vector<double>& row : rows) {
        pilot_.weights.insert(pilot_.weights.end(), row.begin(), row.end());
      }
    }
    return std::move(pilot_);
  }

 private:
  using Rows = std::vector<std::vector<double>>;

  Layer& layer() { return pilot_.design.layers.back(); }

  void add_layer() {
    std::vector<int> ready;
    for (const auto& [index, neuron] : waiting_) {
      const auto known = [&](const Term& term) { return readings_.contains(term.cell); };
      if (std::ranges::all_of(neuron.terms, known)) ready.push_back(index);
    }
    // Squashing comes last, since it needs all branches abreast. Plain sums fit into other layers.
    const auto turn = [&](int index) {
      const Activation activation = waiting_[index].activation;
      if (squashes(activation)) return activation == Activation::sigmoid ? 3 : 4;
      return activation == Activation::linear ? 2 : activation == Activation::elu ? 1 : 0;
    };
    const Cell& leader = waiting_[*std::ranges::min_element(ready, {}, turn)];
    open({.activation = leader.activation, .alpha = leader.alpha});

    std::map<int, Reading> next;
    for (const int index : ready) {
      if (std::optional<Reading> reading = make(waiting_[index])) {
        next[index] = std::move(*reading);
        waiting_.erase(index);
      }
    }
    for (const int index : still_needed()) {
      const Term value{0, 1, index};
      std::optional<Reading> reading = carry({&value, 1}, 0, floor_of(circuit_.cells()[index]));
      if (!reading) {
        throw Error(
            "one branch of the model skips a layer of {} that another goes through; a "
            "pilot's layers can't express that",
            layer().activation == Activation::elu ? "Elu" : "Tanh or Sigmoid");
      }
      next[index] = std::move(*reading);
    }
    readings_ = std::move(next);
  }

  std::set<int> still_needed() const {
    std::set<int> needed;
    const auto note = [&](const std::vector<Term>& terms) {
      for (const Term& term : terms) {
        if (readings_.contains(term.cell)) needed.insert(term.cell);
      }
    };
    note(outputs_);
    for (const auto& [index, neuron] : waiting_) note(neuron.terms);
    return needed;
  }

  // Nothing, if the neuron has to wait for another layer.
  std::optional<Reading> make(const Cell& neuron) {
    if (neuron.activation == layer().activation && neuron.alpha == layer().alpha) {
      return Reading{{{add_row(neuron.terms, neuron.bias), 1}}};
    }
    if (neuron.activation == Activation::tanh && layer().activation == Activation::sigmoid) {
      return Reading{{{add_row(neuron.terms, neuron.bias, 2), 2}}, -1};
    }
    if (neuron.activation == Activation::linear) return carry(neuron.terms, neuron.bias, {});
    return {};
  }

  // Takes a sum through the layer unchanged, if its activation allows that.
  std::optional<Reading> carry(std::span<const Term> terms, double bias,
                               std::optional<double> floor) {
    const Activation activation = layer().activation;
    if (squashes(activation)) return {};
    if (activation == Activation::linear) return Reading{{{add_row(terms, bias), 1}}};
    if (floor && activation != Activation::silu) {
      return Reading{{{add_row(terms, bias - *floor), 1}}, *floor};
    }
    if (activation == Activation::elu) return {};
    // f(x) - f(-x) is x for relu and silu, and (1 + alpha) x for leaky_relu.
    const double share = 1 / (1.0 + layer().alpha);
    return Reading{{{add_row(terms, bias), share}, {add_row(terms, bias, -1), -share}}};
  }

  void open(Layer next) {
    if (std::ssize(rows_) == limits::kPilotLayers) {
      throw Error("the model needs more than the limit of {} layers", limits::kPilotLayers);
    }
    next.inputs =
        static_cast<int>(rows_.empty() ? pilot_.design.inputs.size() : rows_.back().size());
    pilot_.design.layers.push_back(next);
    rows_.emplace_back();
  }

  // Adds a neuron that activates `factor` * (`terms` + `bias`), and returns its place.
  int add_row(std::span<const Term> terms, double bias, double factor = 1) {
    weights_ += layer().fan_in();
    if (weights_ > limits::kPilotWeights) {
      throw Error("the model needs more than the limit of {} weights", limits::kPilotWeights);
    }
    std::vector<double>& row = rows_.back().emplace_back(layer().fan_in());
    for (const Term& term : terms) {
      bias += term.offset;
      if (term.constant()) continue;
      const Reading& reading = readings_.at(term.cell);
      bias += term.scale * reading.offset;
      for (const auto& [place, share] : reading.parts) row[place] += factor * term.scale * share;
    }
    row.back() = factor * bias;
    return layer().outputs++;
  }

  // Where each output is one neuron of the last layer, ports do what is left to do.
  bool connect_outputs() {
    if (rows_.empty()) return false;
    std::vector<Port> ports = pilot_.design.outputs;
    Rows ordered;
    for (Port& port : ports) {
      const Term& output = outputs_[ordered.size()];
      if (output.constant() || readings_.at(output.cell).parts.size() != 1) return false;
      const Reading& reading = readings_.at(output.cell);
      const auto [place, share] = reading.parts[0];
      port.scale = static_cast<float>(output.scale * share);
      port.offset = static_cast<float>(output.scale * reading.offset + output.offset);
      // Learners divide by the scale, and the gate is read without its port.
      if (port.scale == 0 || (port.channel == kGateChannel && port != Port{kGateChannel})) {
        return false;
      }
      ordered.push_back(rows_.back()[place]);
    }
    layer().outputs = static_cast<int>(ordered.size());
    rows_.back() = std::move(ordered);
    pilot_.design.outputs = std::move(ports);
    return true;
  }

  const Circuit& circuit_;
  const std::vector<Term>& outputs_;
  std::map<int, Cell> waiting_;
  std::map<int, Reading> readings_;  // from the last finished layer, by cell
  Pilot pilot_;
  std::vector<Rows> rows_;  // by layer
  int weights_ = 0;
};

}  // namespace

Pilot stack_layers(const Circuit& circuit, const std::vector<Term>& outputs, Design design) {
  return Stacker(circuit, outputs, std::move(design)).finish();
}

}  // namespace arena::exchange
