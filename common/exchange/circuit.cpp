#include "common/exchange/circuit.hpp"

#include <array>
#include <cassert>
#include <cmath>
#include <limits>

#include "common/pilot/activation-inl.hpp"

namespace arena::exchange {
namespace {

using Kind = Cell::Kind;

// By the pilots' own kernel, which gives the same bits on every instruction set.
double activated(double x, Activation activation, float alpha) {
  if (std::isnan(x)) return x;  // the kernel would hide it
  std::array<float, kGroup> lanes{static_cast<float>(x)};
  HWY_STATIC_DISPATCH(activate)({.activation = activation, .alpha = alpha}, lanes.data(),
                                lanes.data(), 1);
  return lanes[0];
}

void add_term(Term x, Cell& sum) {
  sum.bias += x.offset;
  if (!x.constant()) sum.terms.push_back({0, x.scale, x.cell});
}

// Exporters write the largest float for a side that is open.
bool is_bound(double bound) {
  return std::abs(bound) < std::numeric_limits<float>::max();
}

}  // namespace

Term Circuit::input() {
  assert(cells_.size() == feeds_.size());
  feeds_.emplace_back();
  return append({Kind::input});
}

Term Circuit::add(Term a, Term b) {
  if (a.constant()) return b.plus(a.offset);
  if (b.constant()) return a.plus(b.offset);
  note_feed(a);
  note_feed(b);
  Cell sum{is(a, Kind::dense_sum) || is(b, Kind::dense_sum) ? Kind::dense_sum : Kind::loose_sum};
  merge(a, sum);
  merge(b, sum);
  return append(std::move(sum));
}

Term Circuit::multiply(Term a, Term b) {
  if (a.constant()) return b.times(a.offset);
  if (b.constant()) return a.times(b.offset);
  for (const auto& [x, factor] : {std::pair{a, b}, std::pair{b, a}}) {
    if (is(x, Kind::refused)) return x;
    const Cell& cell = cells_[factor.cell];
    if (cell.activation == Activation::sigmoid && cell.argument == x && factor.offset == 0) {
      return activate(x, Activation::silu).times(factor.scale);
    }
  }
  return refuse("Mul or MatMul of two values that both depend on the input");
}

Term Circuit::dot(std::span<const std::pair<Term, Term>> pairs, Term bias) {
  Cell sum{Kind::dense_sum};
  sum.terms.reserve(pairs.size());
  for (const auto& [a, b] : pairs) {
    note_feed(a);
    note_feed(b);
    const Term product = multiply(a, b);
    if (is(product, Kind::loose_sum)) {
      merge(product, sum);
    } else {
      add_term(product, sum);
    }
  }
  merge(bias, sum);
  return sum.terms.empty() ? Term{sum.bias} : append(std::move(sum));
}

Term Circuit::activate(Term x, Activation activation, float alpha) {
  if (x.constant()) return {activated(x.offset, activation, alpha)};
  note_feed(x);
  return append(
      {.kind = Kind::activation, .argument = x, .activation = activation, .alpha = alpha});
}

// Rectifiers measure the way up and the way down from the point of the range nearest to zero.
// Measuring from a bound would take fewer, but a far bound would swamp small values.
Term Circuit::clip(Term x, Range range) {
  if (std::isnan(range.low) || std::isnan(range.high)) throw Error("a bound is not a number");
  range.low = std::min(range.low, range.high);
  if (x.constant()) return {std::clamp(x.offset, range.low, range.high)};
  const double start = std::clamp(0.0, range.low, range.high);
  Cell sum{.kind = Kind::loose_sum, .bias = start, .argument = x, .clipped = range};
  for (const auto& [way, bound] : {std::pair{1.0, range.high}, std::pair{-1.0, range.low}}) {
    if (bound == start) continue;
    add_term(activate(x.plus(-start).times(way), Activation::relu).times(way), sum);
    if (!is_bound(bound)) continue;
    add_term(activate(x.plus(-bound).times(way), Activation::relu).times(-way), sum);
  }
  return sum.terms.empty() ? Term{start} : append(std::move(sum));
}

Term Circuit::refuse(std::string_view what) {
  return append({.kind = Kind::refused, .refusal = what});
}

Term Circuit::without_clips(Term x, Range range) const {
  while (!x.constant() && cells_[x.cell].clipped) {
    const Cell& cell = cells_[x.cell];
    const double one_end = x.scale * cell.clipped->low + x.offset;
    const double other_end = x.scale * cell.clipped->high + x.offset;
    const bool covers =
        std::min(one_end, other_end) <= range.low && std::max(one_end, other_end) >= range.high;
    if (!covers) break;
    x = cell.argument.times(x.scale).plus(x.offset);
  }
  return x;
}

void Circuit::merge(Term x, Cell& sum) const {
  if (x.constant() || !cells_[x.cell].is_sum()) return add_term(x, sum);
  const Cell& part = cells_[x.cell];
  allowance_.spend(part.terms.size());
  sum.bias += x.scale * part.bias + x.offset;
  for (const Term& term : part.terms) sum.terms.push_back(term.times(x.scale));
}

Term Circuit::append(Cell cell) {
  // Twice over, for the room that a vector grows into.
  allowance_.spend(2.0 * sizeof(Cell) / sizeof(Term));
  cells_.push_back(std::move(cell));
  return {0, 1, static_cast<int>(cells_.size()) - 1};
}

void Circuit::note_feed(Term x) {
  if (!is(x, Kind::input)) return;
  std::optional<Term>& feed = feeds_[x.cell];
  const bool suits_all = feed.value_or(x) == x && std::isnormal(static_cast<float>(x.scale));
  feed = suits_all ? x : Term{0, 1, x.cell};
}

}  // namespace arena::exchange
