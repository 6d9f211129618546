#include "client/viewer/model/saving.hpp"

#include <gtest/gtest.h>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "tests/support/process.hpp"

namespace arena::viewer {
namespace {

TEST(Saving, NamesAFileInTheFolderWhateverTheShipIsCalled) {
  const test::TempFolder folder;
  EXPECT_EQ(write_new_pilot(folder.path(), "Biscuit 2", "x"), folder / "biscuit-2.pilot");
  EXPECT_EQ(write_new_pilot(folder.path(), "../-up/$(x)\n", "x"), folder / "up-x.pilot");
  EXPECT_EQ(write_new_pilot(folder.path(), "..", "x"), folder / "ship.pilot");
  EXPECT_NO_THROW(write_new_pilot(folder.path(), std::string(999, 'a'), "x"));
}

TEST(Saving, ReplacesNothing) {
  const test::TempFolder folder;
  folder.write("ada.pilot", "old");
  std::filesystem::create_symlink(folder / "nowhere", folder / "ada-2.pilot");
  EXPECT_EQ(write_new_pilot(folder.path(), "Ada", "new"), folder / "ada-3.pilot");
  EXPECT_EQ(read_file(folder / "ada.pilot", 9), "old");
  EXPECT_EQ(read_file(folder / "ada-3.pilot", 9), "new");
}

TEST(Saving, FailsWithoutAPilotOrAFolder) {
  const test::TempFolder folder;
  EXPECT_THROW(write_new_pilot(folder.path(), "Ada", ""), Error);
  EXPECT_THROW(write_new_pilot(folder / "gone", "Ada", "x"), Error);
}

}  // namespace
}  // namespace arena::viewer
