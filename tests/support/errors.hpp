// Asserts that something is refused, and that the message names the cause.
#pragma once

#include <gmock/gmock.h>

#include "common/core/error.hpp"

#define EXPECT_REFUSED(statement, words) \
  EXPECT_THAT([&] { statement; },        \
              ::testing::ThrowsMessage<::arena::Error>(::testing::HasSubstr(words)))
