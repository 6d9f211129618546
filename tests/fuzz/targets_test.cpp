// Keeps the fuzz targets working, without libFuzzer: each runs its seeds, and some edits of them.

#include <gtest/gtest.h>

#include "tests/fuzz/mutator.hpp"
#include "tests/fuzz/target.hpp"

namespace arena::fuzz {

void PrintTo(const Target& target, std::ostream* out) {
  *out << target.name;
}

namespace {

using FuzzTarget = testing::TestWithParam<Target>;

TEST_P(FuzzTarget, UsesEverySeedToTheEnd) {
  const Inputs seeds = GetParam().seeds();
  ASSERT_FALSE(seeds.empty());
  for (int index = 0; const std::string& seed : seeds) {
    EXPECT_TRUE(GetParam().run(seed)) << "seed " << index;
    ++index;
  }
}

// If none were accepted, a checksum would be hiding the code behind it from the fuzzer.
TEST_P(FuzzTarget, AcceptsSomeEditedSeedsAndRefusesOthers) {
  const Inputs seeds = GetParam().seeds();
  Random random(1, Purpose::evaluation);
  const auto flip_a_bit = [&](std::string& bytes) {
    if (bytes.empty()) bytes = " ";
    bytes[random.below(static_cast<int>(bytes.size()))] ^= static_cast<char>(1 << random.below(8));
  };
  Mutator mutator(1, flip_a_bit);
  const int edits = GetParam().pace == Target::kSlow ? 20 : 200;
  int accepted = 0;
  for (int edit = 0; edit < edits; ++edit) {
    std::string input = seeds[edit % seeds.size()];
    if (GetParam().form == Target::Form::text) {
      flip_a_bit(input);
    } else {
      if (edit % 4 == 0) mutator.cross(input, seeds[random.below(static_cast<int>(seeds.size()))]);
      mutator.mutate(input);
    }
    accepted += GetParam().run(input) ? 1 : 0;
  }
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, edits);
}

INSTANTIATE_TEST_SUITE_P(All, FuzzTarget, testing::ValuesIn(targets()));

}  // namespace
}  // namespace arena::fuzz
