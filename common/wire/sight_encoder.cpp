#include "common/wire/sight_encoder.hpp"

#include "common/core/limits.hpp"
#include "common/wire/frame_header.hpp"

namespace arena {
namespace {

// Between these a view stays as it is, or it would flicker as ships come and go.
constexpr int kShipsToRegainDetail = limits::kShipsInDetail * 15 / 16;
constexpr int kViewCells = 12'000;
constexpr std::uint64_t kScenesPerDensity = 5;
constexpr int kMostFlashes = 32;

bool in_region(const Scene::Flash& flash, Region region) {
  const Point at = to_pixels(flash.x, flash.y);
  return at.x >= region.low.x && at.x <= region.high.x && at.y >= region.low.y &&
         at.y <= region.high.y;
}

}  // namespace

SightEncoder::Atlas::Atlas(Point arena_size, int ships)
    : tiling(arena_size, ships), slots(tiling.squares().all().squares()), density(arena_size) {}

void SightEncoder::next_scene(Point arena_size, bool anew) {
  tiles_.review_codebook();
  if (!anew) return;
  arena_size_ = arena_size;
  first_sequence_ = stream_.sequence;
  atlas_.reset();
}

SightEncoder::Atlas& SightEncoder::atlas() {
  Atlas& atlas = atlas_ ? *atlas_ : atlas_.emplace(arena_size_, stream_.scene.ships());
  if (std::exchange(atlas.filled, stream_.sequence) == stream_.sequence) return atlas;
  atlas.tiling.fill(stream_.scene);
  atlas.density.next_scene();
  if (!atlas.surveyor || stream_.sequence >= atlas.surveyed + kScenesPerSecond) {
    atlas.surveyor.emplace(stream_.scene, atlas.tiling, atlas.density);
    atlas.surveyed = stream_.sequence;
  }
  return atlas;
}

SightEncoder::Plan SightEncoder::plan(Lens& lens) {
  Lens::Held& held = lens.held;
  Plan plan{.whole = !lens.view || stream_.scene.ships() <= limits::kShipsInDetail};
  plan.keyframe = held.sequence < first_sequence_ || held.sequence + 1 != stream_.sequence ||
                  held.whole != plan.whole;
  if (plan.keyframe) held = {.whole = plan.whole};
  held.sequence = stream_.sequence;
  plan.codebook =
      std::exchange(held.codebook_edition, tiles_.codebook_edition()) != tiles_.codebook_edition();
  if (!plan.whole) plan_part(lens, plan);
  return plan;
}

void SightEncoder::plan_part(Lens& lens, Plan& plan) {
  const Atlas& all = atlas();
  Lens::Held& held = lens.held;
  const Point reach = Point{1, 1} * (all.tiling.largest_prop() / 2);
  plan.window = all.tiling.squares().under({lens.view->low - reach, lens.view->high + reach});
  const int most = held.density ? kShipsToRegainDetail : limits::kShipsInDetail;
  const bool crowded = all.tiling.load(plan.window) > most;
  if (crowded) plan.window = {};
  if (crowded && (!held.density || stream_.sequence % kScenesPerDensity == 0)) {
    plan.density = all.density.blocks_under(*lens.view, kViewCells);
  }
  held.density = crowded;
  plan.held = std::exchange(held.window, plan.window);
  plan.survey = std::exchange(held.survey, all.surveyed) != all.surveyed;
  if (lens.followed && *lens.followed < stream_.scene.ships()) plan.followed = *lens.followed;
}

void SightEncoder::write(const Plan& plan, proto::Frame& frame) {
  write_header(stream_.scene, frame);
  frame.set_sequence(stream_.sequence);
  if (!plan.keyframe) frame.set_base(stream_.sequence - 1);
  if (plan.codebook) frame.set_codebook(tiles_.codebook());
  plan.whole ? write_whole(plan, frame) : write_part(plan, frame);
}

void SightEncoder::write_whole(const Plan& plan, proto::Frame& frame) {
  const Scene& scene = stream_.scene;
  while (counting_.size() < std::max<std::size_t>(scene.ships(), scene.props.size())) {
    counting_.push_back(static_cast<int>(counting_.size()));
  }
  const std::span all(counting_);
  frame.set_tiles(tiles_.encode(whole_, {all.first(scene.ships()), all.first(scene.props.size())},
                                !plan.keyframe));
  frame.set_checksum(whole_.checksum);
  for (const Scene::Flash& flash : scene.flashes) write_flash(flash, frame);
}

void SightEncoder::write_part(const Plan& plan, proto::Frame& frame) {
  Atlas& all = atlas();
  const Scene& scene = stream_.scene;
  const Window& window = plan.window;
  proto::Frame::Window& told = *frame.mutable_window();
  told.set_tile_size(window.size);
  told.set_left(window.left);
  told.set_top(window.top);
  told.set_columns(window.columns);
  told.set_rows(window.rows);

  std::string& bytes = *frame.mutable_tiles();
  Tile::Word checksum = 0;
  window.for_each_square([&](int column, int row) {
    const int tile = all.tiling.tile_at(column, row);
    bytes += tiles_.encode(all.slots[tile],
                           {all.tiling.ships_in(tile), all.tiling.props_in(tile),
                            Tile::Word(column * window.size), Tile::Word(row * window.size)},
                           plan.held.place(column, row).has_value());
    checksum += all.slots[tile].checksum;
  });
  if (const int ship = plan.followed; ship >= 0) {
    frame.set_rank(all.surveyor->rank(ship));
    const Squares& squares = all.tiling.squares();
    if (!window.place(squares.column(scene.columns[Scene::kX][ship]),
                      squares.row(scene.columns[Scene::kY][ship]))) {
      TileEncoder::Slot alone;
      bytes += tiles_.encode(alone, {{&ship, 1}}, false);
      checksum += alone.checksum;
    }
  }
  frame.set_checksum(checksum);

  for (const Scene::Flash& flash : scene.flashes) {
    if (window.squares() == 0 || frame.flashes_size() == kMostFlashes) break;
    if (in_region(flash, window.region())) write_flash(flash, frame);
  }
  if (plan.survey) *frame.mutable_survey() = all.surveyor->message();
  all.density.write(plan.density, scene, all.tiling, *frame.mutable_density());
}

}  // namespace arena
