// What a model computes, number by number: sums and activations of its inputs, without tensors.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/exchange/allowance.hpp"
#include "common/pilot/pilot.hpp"

namespace arena::exchange {

// scale * cell + offset, or a constant. Arithmetic with constants therefore makes no cells.
struct Term {
  static constexpr int kNoCell = -1;

  double offset = 0;
  double scale = 0;
  int cell = kNoCell;

  bool constant() const { return cell == kNoCell; }
  Term times(double factor) const { return {offset * factor, scale * factor, cell}; }
  Term plus(double amount) const { return {offset + amount, scale, cell}; }
  bool operator==(const Term&) const = default;
};

struct Range {
  double low;
  double high;
};

struct Cell {
  enum class Kind {
    input,
    dense_sum,  // from a matrix product; stays a neuron, as merging two can multiply the weights
    loose_sum,  // merges into whatever reads it
    activation,
    refused  // an error, but only if it reaches an output
  };

  Kind kind;
  std::vector<Term> terms;  // of a sum; none has an offset
  double bias = 0;
  Term argument;                 // of an activation, or of the Clip that a sum stands for
  std::optional<Range> clipped;  // by that Clip
  Activation activation = Activation::linear;
  float alpha = 0;
  std::string_view refusal;  // outlives the circuit

  bool is_sum() const { return kind == Kind::dense_sum || kind == Kind::loose_sum; }
};

// Cells only read earlier cells, and the inputs come first.
class Circuit {
 public:
  explicit Circuit(Allowance& allowance) : allowance_(allowance) {}

  Term input();
  Term add(Term a, Term b);
  Term multiply(Term a, Term b);
  // The sum of each pair's product, and `bias`.
  Term dot(std::span<const std::pair<Term, Term>> pairs, Term bias);
  Term activate(Term x, Activation activation, float alpha = 0);
  Term clip(Term x, Range range);
  // `what` completes "a pilot can't compute".
  Term refuse(std::string_view what);

  // Drops the Clips at the end of `x` that change nothing once it is clipped to `range`.
  Term without_clips(Term x, Range range) const;
  // Adds `x` to `sum`, term by term if it is a sum itself.
  void merge(Term x, Cell& sum) const;

  const std::vector<Cell>& cells() const { return cells_; }
  // For each input, the one scaled form that all its readers take, or else the plain one.
  const std::vector<std::optional<Term>>& feeds() const { return feeds_; }

 private:
  Term append(Cell cell);
  bool is(Term x, Cell::Kind kind) const { return !x.constant() && cells_[x.cell].kind == kind; }
  void note_feed(Term x);

  Allowance& allowance_;
  std::vector<Cell> cells_;
  std::vector<std::optional<Term>> feeds_;
};

}  // namespace arena::exchange
