#include "common/pilot/pilot_file.hpp"

#include <cmath>
#include <set>

#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"
#include "common/pilot/learners.hpp"
#include "proto/pilot.pb.h"

namespace arena {
namespace {

using Description = proto::PilotDescription;
using Ports = google::protobuf::RepeatedPtrField<Description::Port>;

constexpr const char* kFormat = "thrust-arena pilot";
constexpr std::size_t kRecipeBytes = 32 << 10;

void check_count(std::string_view what, std::int64_t count, std::int64_t limit) {
  if (count < 1) throw Error("the pilot has no {}", what);
  if (count > limit) throw Error("the pilot has {} {}; the limit is {}", count, what, limit);
}

void check_finite(std::string_view what, std::span<const float> numbers) {
  if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); })) {
    throw Error("the pilot has {} that is not a finite number", what);
  }
  if (std::ranges::any_of(numbers,
                          [](float number) { return std::abs(number) > limits::kWeightSize; })) {
    throw Error("the pilot has {} beyond the limit of {:g}", what, limits::kWeightSize);
  }
}

void check_ports(const Design& design) {
  std::set<std::string> driven;
  for (const Port& port : design.outputs) {
    if (!driven.insert(lower_case(port.channel)).second) {
      throw Error("the pilot drives {} twice", in_quotes(port.channel));
    }
  }
  for (const auto* ports : {&design.inputs, &design.outputs}) {
    for (const Port& port : *ports) {
      check_name("the channel name", port.channel);
      check_finite("a scale or offset", std::array{port.scale, port.offset});
    }
  }
}

void check_modules(const Pilot& pilot) {
  const std::vector<Layer>& layers = pilot.design.layers;
  bool apart = layers.size() == 2 && layers[1].inputs % layers[1].outputs == 0;
  if (apart) {
    for_each_crossing(layers[1], [&](int output, int input) {
      apart &= pilot.weights[layers[0].parameters() + output * layers[1].fan_in() + input] == 0;
    });
  }
  if (!apart) throw Error("the pilot is called modular, but its outputs share neurons");
}

std::uint64_t checksum(const proto::PilotFile& file) {
  Hasher hasher;
  hasher.add_all(file.description());
  hasher.add_all(std::span(file.weights().data(), file.weights().size()));
  hasher.add_all(std::span(file.momentum().data(), file.momentum().size()));
  return hasher.value();
}

void write_ports(const std::vector<Port>& ports, Ports& out) {
  for (const Port& port : ports) {
    Description::Port& each = *out.Add();
    each.set_channel(port.channel);
    each.set_scale(port.scale);
    each.set_offset(port.offset);
  }
}

std::vector<Port> read_ports(const Ports& in) {
  std::vector<Port> ports;
  for (const auto& port : in) ports.push_back({port.channel(), port.scale(), port.offset()});
  return ports;
}

Description describe(const PilotFile& file) {
  Description out;
  const Design& design = file.pilot.design;
  out.set_game(file.game);
  for (const Layer& layer : design.layers) {
    Description::Layer& each = *out.add_layers();
    each.set_inputs(layer.inputs);
    each.set_outputs(layer.outputs);
    each.set_biased(layer.biased);
    each.set_activation(static_cast<Description::Layer::Activation>(layer.activation));
    each.set_alpha(layer.alpha);
  }
  write_ports(design.inputs, *out.mutable_inputs());
  write_ports(design.outputs, *out.mutable_outputs());
  out.set_decision_ticks(design.decision_ticks);
  out.set_learner(rule_of(design.learner).name);
  out.set_learning_rate(design.learning_rate);
  Description::Origin& origin = *out.mutable_origin();
  origin.set_method(file.origin.method);
  origin.set_course(file.origin.course);
  origin.set_seed(file.origin.seed);
  origin.set_generations(file.origin.generations);
  for (const std::string& parent : file.origin.parents) origin.add_parents(parent);
  origin.set_recipe(printable(file.origin.recipe));
  return out;
}

int as_int(std::uint32_t number) {
  return static_cast<int>(std::min<std::uint32_t>(number, INT_MAX / 2));
}

// Cut short, so that whatever has been read can be written and read again.
std::string origin_text(const std::string& text, std::size_t most = limits::kLabelBytes) {
  return printable(text.substr(0, most));
}

PilotFile read_description(const Description& in) {
  PilotFile file{origin_text(in.game())};
  Design& design = file.pilot.design;
  for (const auto& layer : in.layers()) {
    if (!Description::Layer::Activation_IsValid(layer.activation())) {
      throw Error("the pilot has an unknown activation, number {}", int{layer.activation()});
    }
    design.layers.push_back({as_int(layer.inputs()), as_int(layer.outputs()), layer.biased(),
                             static_cast<Activation>(layer.activation()), layer.alpha()});
  }
  design.inputs = read_ports(in.inputs());
  design.outputs = read_ports(in.outputs());
  design.decision_ticks = as_int(in.decision_ticks());
  design.learner = find_learner(in.learner());
  design.learning_rate = in.learning_rate();
  const Description::Origin& origin = in.origin();
  file.origin = {origin_text(origin.method()),
                 origin_text(origin.course()),
                 origin.seed(),
                 as_int(origin.generations()),
                 {},
                 origin_text(origin.recipe(), kRecipeBytes)};
  check_count("parents", std::max(origin.parents_size(), 1), limits::kPilotOutputs);
  for (const std::string& parent : origin.parents())
    file.origin.parents.push_back(origin_text(parent));
  return file;
}

}  // namespace

void check_design(const Design& design) {
  check_count("layers", std::ssize(design.layers), limits::kPilotLayers);
  check_count("inputs", std::ssize(design.inputs), limits::kPilotInputs);
  check_count("outputs", std::ssize(design.outputs), limits::kPilotOutputs);
  std::int64_t width = std::ssize(design.inputs);
  for (const Layer& layer : design.layers) {
    check_count("neurons in a layer", layer.outputs, limits::kLayerNeurons);
    if (layer.inputs != width) {
      throw Error("a layer of the pilot takes {} inputs but is given {}", layer.inputs, width);
    }
    if (!(layer.alpha >= 0 && layer.alpha <= 100)) throw Error("an alpha is not from 0 to 100");
    width = layer.outputs;
  }
  if (width != std::ssize(design.outputs)) {
    throw Error("the pilot has {} outputs but names {} channels", width, design.outputs.size());
  }
  check_count("weights", design.parameters(), limits::kPilotWeights);
  if (design.decision_ticks < 1 || design.decision_ticks > limits::kDecisionTicks) {
    throw Error("the pilot decides every {} ticks; it must be 1 to {}", design.decision_ticks,
                limits::kDecisionTicks);
  }
  if (!(design.learning_rate >= 0 && design.learning_rate <= 10)) {
    throw Error("the pilot's learning rate is not from 0 to 10");
  }
  check_ports(design);
}

void check_pilot(const Pilot& pilot) {
  check_design(pilot.design);
  if (std::ssize(pilot.weights) != pilot.design.parameters() ||
      (!pilot.momentum.empty() && pilot.momentum.size() != pilot.weights.size())) {
    throw Error("the pilot's layers need {} weights, but it has {} and {} of momentum",
                pilot.design.parameters(), pilot.weights.size(), pilot.momentum.size());
  }
  check_finite("a weight", pilot.weights);
  check_finite("a momentum", pilot.momentum);
  if (pilot.design.learner == Learner::modular) check_modules(pilot);
}

// Written out by hand, because Protobuf doesn't promise the same bytes for the same message.
std::string content_hash(const Pilot& pilot) {
  const Design& design = pilot.design;
  const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number); };
  std::string text = fmt::format("every {}\n", design.decision_ticks);
  for (const Layer& layer : design.layers) {
    text += fmt::format("layer {} {} {:d} {} {:08x}\n", layer.inputs, layer.outputs, layer.biased,
                        static_cast<int>(layer.activation), bits(layer.alpha));
  }
  for (const auto* ports : {&design.inputs, &design.outputs}) {
    for (const Port& port : *ports) {
      text +=
          fmt::format("port {:08x} {:08x} {}\n", bits(port.scale), bits(port.offset), port.channel);
    }
  }
  text.append(reinterpret_cast<const char*>(pilot.weights.data()),
              pilot.weights.size() * sizeof(float));
  return sha256(text);
}

std::string encode_pilot(const PilotFile& file) {
  check_pilot(file.pilot);
  proto::PilotFile out;
  out.set_format(kFormat);
  out.set_version(kPilotFormatVersion);
  out.set_description(describe(file).SerializeAsString());
  out.mutable_weights()->Add(file.pilot.weights.begin(), file.pilot.weights.end());
  out.mutable_momentum()->Add(file.pilot.momentum.begin(), file.pilot.momentum.end());
  out.set_content_hash(content_hash(file.pilot));
  out.set_checksum(checksum(out));
  return out.SerializeAsString();
}

PilotFile decode_pilot(std::string_view bytes) {
  if (bytes.size() > limits::kPilotBytes) {
    throw Error("the pilot is larger than the limit of {} bytes", limits::kPilotBytes);
  }
  proto::PilotFile in;
  in.set_format(kFormat);
  if (!bytes.starts_with(in.SerializeAsString())) {
    throw Error("this is not a pilot file; `arena import` converts an ONNX model");
  }
  const bool parsed = in.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
  if (in.version() > kPilotFormatVersion) {
    throw Error(
        "the pilot has format version {}, newer than this program's {}; upgrade Thrust Arena",
        in.version(), kPilotFormatVersion);
  }
  Description description;
  if (!parsed || in.checksum() == 0 || in.description().size() > limits::kPilotDescriptionBytes ||
      !description.ParseFromString(in.description())) {
    throw Error("the pilot file is truncated or damaged");
  }
  PilotFile file = read_description(description);
  file.pilot.weights.assign(in.weights().begin(), in.weights().end());
  file.pilot.momentum.assign(in.momentum().begin(), in.momentum().end());
  check_pilot(file.pilot);
  if (in.checksum() != checksum(in) || in.content_hash() != content_hash(file.pilot)) {
    throw Error("the pilot file is damaged: it doesn't match its hash");
  }
  return file;
}

std::vector<std::string> channels_of(const std::vector<Port>& ports) {
  std::vector<std::string> names;
  std::ranges::transform(ports, std::back_inserter(names), &Port::channel);
  return names;
}

std::string shape_text(const Design& design) {
  std::string text = std::to_string(design.inputs.size());
  for (const Layer& layer : design.layers) text += fmt::format("-{}", layer.outputs);
  return text;
}

}  // namespace arena
