// The uses of a walk over a match's state: hashing it, saving it, restoring it, carrying it over.
#pragma once

#include <string>

#include "common/core/hash.hpp"
#include "common/sim/game.hpp"

namespace arena {

class HashVisitor final : public StateVisitor {
 public:
  bool writes() const override { return false; }
  std::uint64_t hash() const { return hasher_.value(); }

 private:
  void visit(std::string_view name, std::span<std::byte> bytes, bool per_ship) override;

  Hasher hasher_;
};

// Appends every field to `bytes`.
class SaveVisitor final : public StateVisitor {
 public:
  explicit SaveVisitor(std::string& bytes) : bytes_(bytes) {}
  bool writes() const override { return false; }

 private:
  void visit(std::string_view name, std::span<std::byte> bytes, bool per_ship) override;

  std::string& bytes_;
};

// Reads back what a SaveVisitor wrote for the same line-up. Throws if it is too short.
class RestoreVisitor final : public StateVisitor {
 public:
  explicit RestoreVisitor(std::string_view bytes) : bytes_(bytes) {}
  bool writes() const override { return true; }
  bool finished() const { return bytes_.empty(); }

 private:
  void visit(std::string_view name, std::span<std::byte> bytes, bool per_ship) override;

  std::string_view bytes_;
};

// Copies a game's state into one with more or fewer ships. `gone` ships from `first_gone` on are
// left out, and ships that `to` has beyond the copied ones stay as they are.
void carry_over(Game& from, Game& to, int to_ships, int first_gone, int gone);

}  // namespace arena
