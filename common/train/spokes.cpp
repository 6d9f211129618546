#include "common/train/spokes.hpp"

namespace arena {
namespace {

// How much a neuron heeds the inputs that are 0, 1, 2... spokes from its own. The first two have a
// gene each, and the rest share one, so that left and right are always alike.
constexpr std::array kHeed{1.0f, 0.7f, 0.4f, 0.3f, 0.2f, 0.1f};
constexpr int kGenesPerRing = 3;
// An output sums over all spokes, so each counts for little.
constexpr float kSpokesPerPush = 16;

class Weaver {
 public:
  explicit Weaver(std::span<const Point> spokes)
      : spokes_(spokes), count_(static_cast<int>(spokes.size())) {}

  void add(const Layer& layer, bool last) {
    if (last) {
      tie_outputs(layer);
    } else {
      for (int first = 0; first < layer.outputs; first += count_) tie_ring(layer, first);
    }
    first_weight_ += layer.parameters();
  }
  std::vector<Tie> done() { return std::move(ties_); }

 private:
  int ringed_inputs(const Layer& layer) const { return layer.inputs / count_ * count_; }

  void tie(const Layer& layer, int neuron, int input, int gene, float factor) {
    ties_.push_back({first_weight_ + neuron * layer.fan_in() + input, gene, factor});
  }

  void tie_ring(const Layer& layer, int first_neuron) {
    for (int input = 0; input < ringed_inputs(layer); ++input) {
      for (int spoke = 0; spoke < count_; ++spoke) {
        const int ahead = (input + count_ - spoke) % count_;
        const int apart = std::min(ahead, count_ - ahead);
        if (apart >= std::ssize(kHeed)) continue;
        const int gene = input / count_ * kGenesPerRing + std::min(apart, kGenesPerRing - 1);
        tie(layer, first_neuron + spoke, input, genes_ + gene, kHeed[apart]);
      }
    }
    genes_ += layer.inputs / count_ * kGenesPerRing;
    // Inputs past the last whole ring have no direction, so evolution picks one for each.
    for (int input = ringed_inputs(layer); input < layer.inputs; ++input, genes_ += 2) {
      for (int spoke = 0; spoke < count_; ++spoke) {
        tie(layer, first_neuron + spoke, input, genes_, spokes_[spoke].x);
        tie(layer, first_neuron + spoke, input, genes_ + 1, spokes_[spoke].y);
      }
    }
    if (!layer.biased) return;
    for (int spoke = 0; spoke < count_; ++spoke) {
      tie(layer, first_neuron + spoke, layer.inputs, genes_, 1);
    }
    ++genes_;
  }

  void tie_outputs(const Layer& layer) {
    for (int input = 0; input < ringed_inputs(layer); ++input) {
      const Point push = spokes_[input % count_] * (kSpokesPerPush / static_cast<float>(count_));
      tie(layer, 0, input, genes_ + input / count_, push.x);
      tie(layer, 1, input, genes_ + input / count_, push.y);
    }
  }

  std::span<const Point> spokes_;
  int count_;
  int first_weight_ = 0;
  int genes_ = 0;
  std::vector<Tie> ties_;
};

}  // namespace

bool fits_spokes(const Design& design, int spokes) {
  if (spokes == 0 || std::ssize(design.inputs) < spokes || design.outputs.size() != 2) return false;
  return std::all_of(design.layers.begin(), design.layers.end() - 1,
                     [=](const Layer& layer) { return layer.outputs % spokes == 0; });
}

std::vector<Tie> tie_to_spokes(const Design& design, std::span<const Point> spokes) {
  Weaver weaver(spokes);
  for (const Layer& layer : design.layers) weaver.add(layer, &layer == &design.layers.back());
  return weaver.done();
}

}  // namespace arena
