// One small net shared by a ring of directions, laid out as an ordinary dense one. The neuron or
// input of kind n on spoke k has the index n * spokes + k in its layer.
#pragma once

#include <span>
#include <vector>

#include "common/pilot/pilot.hpp"
#include "common/sim/point.hpp"

namespace arena {

// Adds `factor` times a gene to a weight.
struct Tie {
  int weight = 0;
  int gene = 0;
  float factor = 1;
};

// Whether the net has a ring of inputs, whole rings of hidden neurons and a vector for an output.
bool fits_spokes(const Design& design, int spokes);
// Genes are numbered from 0, without gaps.
std::vector<Tie> tie_to_spokes(const Design& design, std::span<const Point> spokes);

}  // namespace arena
