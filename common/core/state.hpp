// A walk over everything that decides how a match goes on, for hashing, saving and restoring it.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace arena {

class StateVisitor {
 public:
  template <class Number>
  void field(std::string_view name, std::span<Number> numbers) {
    visit(name, std::as_writable_bytes(numbers), false);
  }
  // The same amount for each ship, ship after ship, so that it can follow ships that come and go.
  template <class Number>
  void per_ship(std::string_view name, std::span<Number> numbers) {
    visit(name, std::as_writable_bytes(numbers), true);
  }
  template <class Number>
  void value(std::string_view name, Number& number) {
    field(name, std::span(&number, 1));
  }
  // Whether it may change what it is shown.
  virtual bool writes() const = 0;

 protected:
  ~StateVisitor() = default;

 private:
  virtual void visit(std::string_view name, std::span<std::byte> bytes, bool per_ship) = 0;
};

}  // namespace arena
