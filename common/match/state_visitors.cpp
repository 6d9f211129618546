#include "common/match/state_visitors.hpp"

#include <cassert>

#include "common/core/error.hpp"

namespace arena {
namespace {

class Collector final : public StateVisitor {
 public:
  bool writes() const override { return false; }
  std::vector<std::vector<std::byte>> fields;

 private:
  void visit(std::string_view /*name*/, std::span<std::byte> bytes, bool /*per_ship*/) override {
    fields.emplace_back(bytes.begin(), bytes.end());
  }
};

struct Carrier final : StateVisitor {
  bool writes() const override { return true; }

  void visit(std::string_view /*name*/, std::span<std::byte> bytes, bool per_ship) override {
    std::vector<std::byte>& old = *next++;
    if (per_ship) {
      const auto each = std::ssize(bytes) / ships;
      old.erase(old.begin() + first_gone * each, old.begin() + (first_gone + gone) * each);
    }
    std::copy_n(old.begin(), std::min(old.size(), bytes.size()), bytes.begin());
  }

  std::vector<std::byte>* next = nullptr;
  int ships = 0;
  int first_gone = 0;
  int gone = 0;
};

}  // namespace

void HashVisitor::visit(std::string_view /*name*/, std::span<std::byte> bytes, bool /*per_ship*/) {
  hasher_.add_all(bytes);
}

void SaveVisitor::visit(std::string_view /*name*/, std::span<std::byte> bytes, bool /*per_ship*/) {
  bytes_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

void RestoreVisitor::visit(std::string_view name, std::span<std::byte> bytes, bool /*per_ship*/) {
  if (bytes.size() > bytes_.size()) throw Error("the saved state ends before its {}", name);
  std::ranges::copy(std::as_bytes(std::span(bytes_)).first(bytes.size()), bytes.begin());
  bytes_.remove_prefix(bytes.size());
}

void carry_over(Game& from, Game& to, int to_ships, int first_gone, int gone) {
  Collector collector;
  from.visit_state(collector);
  Carrier carrier;
  carrier.next = collector.fields.data();
  carrier.ships = to_ships;
  carrier.first_gone = first_gone;
  carrier.gone = gone;
  to.visit_state(carrier);
  assert(carrier.next == collector.fields.data() + collector.fields.size());
}

}  // namespace arena
