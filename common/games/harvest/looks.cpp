#include "common/games/harvest/looks.hpp"

#include "common/core/limits.hpp"
#include "common/games/drawing.hpp"

namespace arena::harvest {
namespace {

constexpr float kHedge = 110;  // between fields
constexpr Point kPitch{kFieldSize.x + kHedge, kFieldSize.y + kHedge};

// Odd, so that ids repeat only when they wrap around.
constexpr std::uint32_t kIdStride = limits::kShipsPerArena + 1;

constexpr Finish kYellow = plain(0xfff27aff, 0xf5b81cff);
constexpr Finish kCheek = plain(0xff7a5a70, 0xff7a5a70);

int ring_of(int field) {
  return static_cast<int>(std::sqrt(static_cast<float>(field)));
}

Drawing ball() {
  Drawing drawing;
  drawing.add(disc({0, 0}, kPlayerRadius), kYellow)
      .add(bowl({0, 9}, {12, 11}), kInk)
      .add(oval({0, 17}, {6, 3.5F}), plain(0xff8a8aff, 0xe0505cff))
      .pair(oval({19.5F, 7.5F}, {5, 3.5F}), kCheek)
      .eyes({10.5F, -3}, 7.5F);
  return drawing;
}

// Players are all yellow, so their hats tell them apart.
std::vector<Stage::Body> players() {
  return {
      ball().add(dome({0, -16.5F}, {18, 21}), kHull).add(oval({0, -16.5F}, {36, 5}), kTrim).done(),
      ball()
          .add(symmetrical({{1, -45}, {21, -16.5F}}), kHull)
          .add(disc({0, -45}, 5.5F), kLamp)
          .done(),
      ball()
          .pair({{0, -27}, {22.5F, -40.5F}, {22.5F, -15}}, kHull)
          .add(disc({0, -27}, 6), kLamp)
          .done()};
}

Stage::Body red() {
  return Drawing()
      .add(disc({0, 0}, 50), plain(0xff6a58ff, 0xb01e34ff))
      .add(oval({-22, -32}, {10, 6}), kShine)
      .eyes({16, -4}, 9)
      .pair(strut({5, -10}, {29, -20}, 6), kInk)
      .add(dome({0, 25}, {15, 9}), kInk)
      .done();
}

Stage::Body green() {
  return Drawing()
      .add(disc({0, 0}, 50), plain(0x8cf29aff, 0x1f9e58ff))
      .add(oval({-24, -20}, {9, 13}), kShine)
      .add(strut({0, -33}, {-3, -56}, 5), plain(0x8a6240ff, 0x5a3c28ff))
      .add({{0, -46}, {10, -59}, {28, -60}, {19, -45}}, plain(0x3fc46aff, 0x17804aff))
      .done();
}

}  // namespace

Point Plots::bounds() const {
  const int side = ring_of(fields_ - 1);
  const int rows = fields_ > side * side + side ? side + 1 : side;
  return {static_cast<float>(side + 1) * kPitch.x, static_cast<float>(rows) * kPitch.y};
}

Point Plots::corner(int field) {
  const int ring = ring_of(field);
  const int along = field - ring * ring;
  const int column = along < ring ? ring : along - ring;
  return {static_cast<float>(column) * kPitch.x + kHedge / 2,
          static_cast<float>(std::min(along, ring)) * kPitch.y + kHedge / 2};
}

std::optional<int> Plots::field_at(Point at) const {
  const auto column = static_cast<int>(at.x / kPitch.x);
  const auto row = static_cast<int>(at.y / kPitch.y);
  const int field = row < column ? column * column + row : row * row + row + column;
  return field < fields_ ? std::optional(field) : std::nullopt;
}

void dress(Stage& stage, const Plots& plots) {
  stage.width = plots.bounds().x;
  stage.height = plots.bounds().y;
  stage.ship_size = 2 * kPlayerRadius;
  stage.bodies = players();
  stage.shapes = {red(), green()};
  Drawing fields;
  for (int field = 0; field < plots.fields(); ++field) {
    const Point corner = Plots::corner(field);
    fields
        .add(box(corner - Point{5, 5}, corner + kFieldSize + Point{5, 5}),
             plain(0x4f8f7aff, 0x35665cff))
        .add(box(corner, corner + kFieldSize), plain(0x17303cff, 0x10222eff));
  }
  stage.scenery = fields.done();
  stage.shows_goals = false;
  stage.score_label = "net catch";
}

void add_props(int index, const Field& field, std::vector<Scene::Prop>& props) {
  const Point corner = Plots::corner(index);
  for (const Colour colour : {kRed, kGreen}) {
    for (int i = 0; i < field.circles[colour].count; ++i) {
      // A circle swells out of the border, rather than crossing a neighbour's field to get there.
      const Circle circle = field.circles[colour].get(i);
      const Point inside = within_field(circle.at, 0);
      const float radius = circle.radius - distance(circle.at, inside);
      if (radius < 1 || props.size() == limits::kPropsPerScene) continue;
      const Point at = corner + inside;
      props.push_back({circle.id * kIdStride + index, colour, to_units(at.x), to_units(at.y),
                       static_cast<std::uint32_t>(to_units(2 * radius))});
    }
  }
}

std::vector<Ray> scanner_rays(const Field& field) {
  constexpr Rgba kOpaque = 0xff;
  constexpr Rgba kFaint = 0x20;
  constexpr Rgba kBorder = 0xffe27a80;
  const auto walls = scan_walls(field.player);
  std::vector<Ray> rays;
  for (const Colour colour : {kRed, kGreen}) {
    const Scan seen = scan(field.circles[colour], field.player);
    for (int ray = 0; ray < kRays; ++ray) {
      const bool meets = seen.first[ray] <= kRayLength;
      rays.push_back({ray_direction(ray) * (meets ? seen.first[ray] : walls[ray]),
                      meets ? kTints[colour] : kTints[colour] - kOpaque + kFaint});
    }
  }
  for (int ray = 0; ray < kRays; ray += kRays / 4) {
    rays.push_back({ray_direction(ray) * walls[ray], kBorder});
  }
  return rays;
}

}  // namespace arena::harvest
