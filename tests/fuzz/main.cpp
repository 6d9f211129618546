// What libFuzzer calls. scripts/fuzz runs it as
//   arena-fuzz --list
//   arena-fuzz --target=NAME [--seeds=FOLDER] [libFuzzer's flags] FOLDER... | FILE...

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <span>

#include "common/core/files.hpp"
#include "common/core/text.hpp"
#include "tests/fuzz/mutator.hpp"
#include "tests/fuzz/target.hpp"

using Byte = std::uint8_t;

extern "C" std::size_t LLVMFuzzerMutate(Byte* data, std::size_t size, std::size_t max_size);

namespace {

using namespace arena;
using fuzz::Target;

constexpr std::size_t kGrowthBytes = 64;
constexpr unsigned kMostEditsAtOnce = 8;  // to make the most of each run of a slow target

const Target* target = nullptr;

std::string flag(std::span<char*> words, std::string_view prefix) {
  for (const std::string_view word : words) {
    if (word.starts_with(prefix)) return std::string(word.substr(prefix.size()));
  }
  return "";
}

std::string as_string(const Byte* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

void edit_with_libfuzzer(std::string& bytes) {
  const std::size_t size = bytes.size();
  bytes.resize(size + kGrowthBytes);
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<Byte*>(bytes.data()), size, bytes.size()));
}

std::size_t hand_back(const std::string& input, Byte* out, std::size_t max_size) {
  return input.copy(reinterpret_cast<char*>(out), max_size);
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  GTEST_FLAG_SET(throw_on_failure, true);  // for the checks in the tests' own rigs
  const std::span words(*arguments, *count);
  if (std::ranges::count(words, std::string_view("--list")) > 0) {
    for (const Target& each : fuzz::targets()) fmt::print("{}\n", each.name);
    std::exit(0);
  }
  target = &choose_named("--target", flag(words, "--target="), fuzz::targets());
  if (const std::string folder = flag(words, "--seeds="); !folder.empty()) {
    for (int index = 0; const std::string& seed : target->seeds()) {
      write_file(fmt::format("{}/seed-{}", folder, index++), seed, {.replace = true});
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const Byte* data, std::size_t size) {
  target->run({reinterpret_cast<const char*>(data), size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(Byte* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  if (target->form == Target::Form::text) return LLVMFuzzerMutate(data, size, max_size);
  std::string input = as_string(data, size);
  fuzz::Mutator mutator(seed, edit_with_libfuzzer);
  const unsigned edits = target->pace == Target::kSlow ? 1 + seed % kMostEditsAtOnce : 1;
  for (unsigned edit = 0; edit < edits; ++edit) mutator.mutate(input);
  return hand_back(input, data, max_size);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const Byte* data, std::size_t size,
                                                 const Byte* donor, std::size_t donor_size,
                                                 Byte* out, std::size_t max_size, unsigned seed) {
  // LLVMFuzzerMutate crosses texts itself.
  if (target->form == Target::Form::text) return 0;
  std::string input = as_string(data, size);
  fuzz::Mutator(seed, edit_with_libfuzzer).cross(input, as_string(donor, donor_size));
  return hand_back(input, out, max_size);
}
