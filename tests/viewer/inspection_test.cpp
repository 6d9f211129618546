#include "client/viewer/model/inspection.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "proto/session.pb.h"

namespace arena::viewer {
namespace {

using testing::ElementsAre;

void add_layer(proto::Inspection& message, int neurons, const std::string& weights) {
  auto& layer = *message.add_layers();
  layer.mutable_values()->Resize(neurons, 0.5F);
  layer.set_weights(weights);
}

TEST(Inspection, KeepsRowsAlignedWhenALayerIsTooWideToShow) {
  proto::Inspection message;
  add_layer(message, 500, "");
  add_layer(message, 2, std::string(500, '\x7f') + std::string(500, '\x81'));
  const Inspection inspection = read_inspection(message);
  const std::size_t shown = inspection.layers[0].values.size();
  ASSERT_LT(shown, 500);
  std::vector<float> expected(shown, 1);
  expected.resize(2 * shown, -1);
  EXPECT_EQ(inspection.layers[1].weights, expected);
}

TEST(Inspection, RepairsWhatABadServerSends) {
  proto::Inspection message;
  add_layer(message, 2, "no inputs to weigh");
  add_layer(message, 1, "too many");
  message.add_input_names("a\nb");
  message.add_output_names("up");
  message.add_output_names("spare");
  message.add_curve(NAN);
  message.add_curve(INFINITY);
  message.add_rays()->set_x(NAN);
  const Inspection inspection = read_inspection(message);
  EXPECT_TRUE(inspection.layers[0].weights.empty());
  EXPECT_TRUE(inspection.layers[1].weights.empty());
  EXPECT_THAT(inspection.input_names, ElementsAre("a?b", ""));
  EXPECT_THAT(inspection.output_names, ElementsAre("up"));
  EXPECT_EQ(inspection.rays.at(0).reach, Point{});
  EXPECT_THAT(inspection.curve, ElementsAre(0, testing::Lt(1e10)));
}

}  // namespace
}  // namespace arena::viewer
