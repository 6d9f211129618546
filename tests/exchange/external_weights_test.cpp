// Weights in files beside a model, and the files that a model must not reach.

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "tests/exchange/models.hpp"
#include "tests/support/process.hpp"

namespace arena::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

struct ExternalWeights : testing::Test, ModelMaker {
  ExternalWeights() {
    const std::array<double, 5> numbers{0, 1, 2, 3, 4};
    const std::string_view raw(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
    fs::create_directory(folder / "model");
    folder.write("model/data", raw);
    folder.write("model-private", raw);
    node("Mul", {gemm("x", kInputs, kActions), "scales"});
  }

  std::string outcome(const std::string& location, const std::string& offset = "8",
                      const std::string& length = "32") {
    model.weights["scales"] = {
        .shape = {kActions},
        .type = exchange::NumberType::float64,
        .external = {{"location", location}, {"offset", offset}, {"length", length}}};
    return refusal(bytes(), options);
  }

  const TempFolder folder;
  exchange::ImportOptions options{.folder = folder / "model"};
};

TEST_F(ExternalWeights, AreReadFromTheirOffset) {
  fs::create_symlink("data", folder / "model/link");
  for (const char* location : {"data", "link"}) {
    ASSERT_EQ(outcome(location), "imported");
    EXPECT_EQ(import(options).design.outputs[2].scale, 3);
  }
}

TEST_F(ExternalWeights, StayInsideTheFolder) {
  fs::create_symlink("../model-private", folder / "model/link");
  fs::create_directory_symlink("..", folder / "model/up");
  for (const std::string& location : Arguments{"../model-private", "../model/data", "link",
                                               "up/model-private", folder / "model/data"}) {
    EXPECT_THAT(outcome(location), HasSubstr("outside the model's folder")) << location;
  }
  EXPECT_THAT(outcome(std::string("data\0x", 6)), HasSubstr("not a file name"));
}

TEST_F(ExternalWeights, NeedARegularFile) {
  ASSERT_EQ(mkfifo((folder / "model/pipe").c_str(), 0600), 0);
  EXPECT_THAT(outcome("pipe"), HasSubstr("not a regular file"));
  EXPECT_THAT(outcome("."), HasSubstr("not a regular file"));
  EXPECT_THAT(outcome("absent"), HasSubstr("can't read 'absent' beside the model"));
}

TEST_F(ExternalWeights, OffsetsAndLengthsAreChecked) {
  EXPECT_THAT(outcome("data", "9"), HasSubstr("truncated"));
  EXPECT_THAT(outcome("data", "18446744073709551608"), HasSubstr("truncated"));
  EXPECT_THAT(outcome("data", "-8"), HasSubstr("not a number of bytes"));
  EXPECT_THAT(outcome("data", "8", "24"), HasSubstr("takes 32 bytes, but there are 24"));
}

TEST_F(ExternalWeights, AModelInMemoryOpensNoFile) {
  options.folder.reset();
  EXPECT_THAT(outcome("data"), HasSubstr("save the model as one file"));
}

}  // namespace
}  // namespace arena::test
