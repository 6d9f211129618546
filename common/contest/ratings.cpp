#include "common/contest/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace arena {
namespace {

using Vector = std::vector<double>;

constexpr double kEloPerLogit = 400 / std::numbers::ln10;
constexpr double kNormal95 = 1.959964;
constexpr double kWidestLogits = 800 / kEloPerLogit;
constexpr double kPrecision = 1e-7;
constexpr double kRidge = 1e-9;  // without a prior, nothing else fixes the average

double logistic(double x) {
  return 1 / (1 + std::exp(-x));
}

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// The likelihood's slope and curvature at some strengths.
struct Local {
  Local(const Vector& strengths, std::span<const Rivalry> all, double prior) : pairings(all) {
    for (const double strength : strengths) {
      const double chance = logistic(strength);
      slope.push_back(prior * (0.5 - chance));
      diagonal.push_back(prior * chance * (1 - chance) + kRidge);
    }
    for (const auto& [first, second, tally] : pairings) {
      const double chance = logistic(strengths[first] - strengths[second]);
      slope[first] += tally.points - tally.matches * chance;
      slope[second] -= tally.points - tally.matches * chance;
      diagonal[first] += links.emplace_back(tally.matches * chance * (1 - chance));
      diagonal[second] += links.back();
    }
  }

  Vector curvature_times(const Vector& x) const {
    Vector product(x.size());
    std::ranges::transform(diagonal, x, product.begin(), std::multiplies());
    for (std::size_t i = 0; i < links.size(); ++i) {
      product[pairings[i].first] -= links[i] * x[pairings[i].second];
      product[pairings[i].second] -= links[i] * x[pairings[i].first];
    }
    return product;
  }

  // By conjugate gradients, whose cost follows the pairings rather than the players cubed.
  Vector newton_step() const {
    Vector step(slope.size());
    Vector residual = slope;
    Vector scaled(slope.size());
    Vector direction(slope.size());
    double first_size = 0;
    double last_size = 1;
    for (std::size_t round = 0; round < 2 * slope.size(); ++round) {
      std::ranges::transform(residual, diagonal, scaled.begin(), std::divides());
      const double size = dot(residual, scaled);
      if (round == 0) first_size = size;
      if (size <= 1e-6 * first_size) break;
      for (std::size_t i = 0; i < step.size(); ++i)
        direction[i] = scaled[i] + size / last_size * direction[i];
      last_size = size;
      const Vector bent = curvature_times(direction);
      const double length = size / dot(direction, bent);
      for (std::size_t i = 0; i < step.size(); ++i) {
        step[i] += length * direction[i];
        residual[i] -= length * bent[i];
      }
    }
    return step;
  }

  std::span<const Rivalry> pairings;
  Vector slope;
  Vector diagonal;
  Vector links;
};

Vector fit_strengths(int players, std::span<const Rivalry> pairings, double prior) {
  Vector strengths(players);
  for (int round = 0; round < 200; ++round) {
    const Vector step = Local(strengths, pairings, prior).newton_step();
    double longest = 0;
    for (const double each : step) longest = std::max(longest, std::abs(each));
    // Far from the answer, a full step can overshoot.
    for (int i = 0; i < players; ++i) strengths[i] += step[i] / std::max(longest / 2, 1.0);
    if (longest < kPrecision) break;
  }
  return strengths;
}

// One player's matches: each opponent's strength, and the tally against it.
using Record = std::vector<std::pair<double, Tally>>;

double expected_points(double strength, const Record& record, double prior) {
  double points = prior * logistic(strength);
  for (const auto& [opponent, tally] : record)
    points += tally.matches * logistic(strength - opponent);
  return points;
}

// The interval's ends are the strengths at which the points expected would differ from the fitted
// ones by as much as luck allows, given how the seeds' results scatter.
Rating rate(double strength, const Record& record, double prior) {
  const auto expected = [&](double own) { return expected_points(own, record, prior); };
  // A handful of seeds that all agree prove less than their zero scatter suggests.
  double variance = prior;
  double matches = 0;
  for (const auto& [opponent, tally] : record) {
    const double mean = tally.matches / tally.seeds * logistic(strength - opponent);
    variance += tally.squares - 2 * mean * tally.points + tally.seeds * mean * mean;
    matches += tally.matches;
  }
  const double fitted = expected(strength);
  const auto bound = [&](double side) {
    double near = 0;
    double far = kWidestLogits;
    for (int halving = 0; halving < 20; ++halving) {
      const double middle = (near + far) / 2;
      const double gap = std::abs(expected(strength + side * middle) - fitted);
      (gap < kNormal95 * std::sqrt(std::max(variance, 0.0)) ? near : far) = middle;
    }
    return (strength + side * far) * kEloPerLogit;
  };
  return {strength * kEloPerLogit, bound(-1), bound(1), matches};
}

}  // namespace

void Tally::add_seed(double seed_points, int games) {
  add({1, static_cast<double>(games), seed_points, seed_points * seed_points});
}

void Tally::add(const Tally& other) {
  *this = {seeds + other.seeds, matches + other.matches, points + other.points,
           squares + other.squares};
}

Tally Tally::reversed() const {
  const double games = matches / seeds;
  return {seeds, matches, matches - points, games * matches - 2 * games * points + squares};
}

double win_chance(double lead) {
  return logistic(lead / kEloPerLogit);
}

std::vector<Rating> fit_ratings(int players, std::span<const Rivalry> pairings, double prior) {
  const Vector strengths = fit_strengths(players, pairings, prior);
  std::vector<Record> records(players);
  for (const auto& [first, second, tally] : pairings) {
    records[first].emplace_back(strengths[second], tally);
    records[second].emplace_back(strengths[first], tally.reversed());
  }
  const double mean =
      std::accumulate(strengths.begin(), strengths.end(), 0.0) / players * kEloPerLogit;
  std::vector<Rating> ratings;
  for (int player = 0; player < players; ++player) {
    const Rating rating = rate(strengths[player], records[player], prior);
    ratings.push_back({rating.value - mean, rating.low - mean, rating.high - mean, rating.matches});
  }
  return ratings;
}

Rating rate_against(Record opponents, double prior) {
  double points = prior / 2;
  for (auto& [opponent, tally] : opponents) {
    opponent /= kEloPerLogit;
    points += tally.points;
  }
  double strength = 0;
  for (int halving = 0; halving < 24; ++halving) {
    const double step = std::ldexp(4 * kWidestLogits, -halving);
    strength += expected_points(strength, opponents, prior) < points ? step : -step;
  }
  return rate(strength, opponents, prior);
}

}  // namespace arena
