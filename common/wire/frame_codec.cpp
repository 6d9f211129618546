#include "common/wire/frame_codec.hpp"

#include <algorithm>
#include <cassert>

#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/wire/frame_header.hpp"
#include "common/wire/packing.hpp"
#include "proto/frame.pb.h"

namespace arena {
namespace {

// Columns are coded by how they behave. All arithmetic wraps, so any values survive the trip.
constexpr std::array kMoving{Scene::kX, Scene::kY};
constexpr std::array kSteady{Scene::kGoalX, Scene::kGoalY, Scene::kScore, Scene::kStatus};

constexpr std::size_t kNumbersPerProp = 5;

using Word = std::uint32_t;

Word predicted(Word last, Word before_last) {
  return 2 * last - before_last;
}

Word checksum(const Scene& scene) {
  Hasher hasher;
  for (const auto& column : scene.columns) hasher.add_all(column);
  for (const auto& column : scene.dials) hasher.add_all(column);
  if (!scene.props.empty()) hasher.add_all(scene.props);
  return static_cast<Word>(hasher.value());
}

void write_plain_header(const StreamState& state, proto::Frame& frame) {
  write_header(state.scene, frame);
  frame.set_sequence(state.sequence);
  frame.set_checksum(checksum(state.scene));
  frame.set_props(state.scene.props.size());
  for (const Scene::Flash& flash : state.scene.flashes) write_flash(flash, frame);
}

// Which steady columns of which rows changed, and then by how much.
void write_changes(const Scene::Columns& now, const Scene::Columns& last, Run& rows, Run& values) {
  const std::size_t ships = now[Scene::kX].size();
  std::size_t next_row = 0;
  for (std::size_t row = 0; row < ships; ++row) {
    Word changed = 0;
    for (std::size_t bit = 0; bit < kSteady.size(); ++bit) {
      changed |= Word{now[kSteady[bit]][row] != last[kSteady[bit]][row]} << bit;
    }
    if (changed == 0) continue;
    rows.put(changed);
    rows.put(row - std::exchange(next_row, row + 1));
    for (const Scene::Column column : kSteady) {
      const Word change = Word(now[column][row]) - Word(last[column][row]);
      if (change != 0) values.put(zigzag(change));
    }
  }
  rows.put(0);
}

void read_changes(Unpacker& in, Scene::Columns& columns) {
  std::vector<std::pair<std::size_t, Word>> rows;
  std::size_t row = 0;
  for (Word changed = in.take(); changed != 0; changed = in.take()) {
    row += in.take();
    if (row >= columns[Scene::kX].size())
      throw Error("a frame changes a ship that it doesn't have");
    rows.emplace_back(row++, changed);
  }
  for (const auto& [ship, changed] : rows) {
    for (std::size_t bit = 0; bit < kSteady.size(); ++bit) {
      std::int32_t& value = columns[kSteady[bit]][ship];
      if ((changed >> bit) & 1) value = static_cast<std::int32_t>(value + unzigzag(in.take()));
    }
  }
}

// Dials as changes since `last`, which is empty in a keyframe. Props come and go, so they are
// whole.
void write_extras(const Scene& scene, const Dials& last, std::vector<Run>& runs) {
  for (std::size_t dial = 0; dial < scene.dials.size(); ++dial) {
    Run& run = runs.emplace_back();
    for (std::size_t row = 0; row < scene.dials[dial].size(); ++row) {
      run.put(zigzag(Word(scene.dials[dial][row]) - (last.empty() ? 0 : last[dial][row])));
    }
  }
  if (scene.props.empty()) return;
  Run& run = runs.emplace_back();
  for (Word last_id = 0; const Scene::Prop& prop : scene.props) {
    for (const Word number : {zigzag(prop.id - std::exchange(last_id, prop.id)), prop.shape,
                              zigzag(prop.x), zigzag(prop.y), prop.size}) {
      run.put(number);
    }
  }
}

void read_extras(Unpacker& in, std::size_t props, Scene& scene) {
  const auto take_signed = [&in] { return static_cast<std::int32_t>(unzigzag(in.take())); };
  for (auto& column : scene.dials) {
    for (std::int32_t& value : column)
      value = static_cast<std::int32_t>(value + unzigzag(in.take()));
  }
  scene.props.clear();
  for (Word id = 0; scene.props.size() < props;) {
    scene.props.push_back(
        {id += take_signed(), in.take(), take_signed(), take_signed(), in.take()});
  }
}

void read_keyframe(Unpacker& in, std::size_t ships, StreamState& state) {
  for (auto& column : state.scene.columns) {
    column.resize(ships);
    for (std::int32_t& value : column) value = static_cast<std::int32_t>(unzigzag(in.take()));
  }
  for (const Scene::Column column : kMoving) {
    state.earlier[column] = state.scene.columns[column];
    for (std::int32_t& value : state.earlier[column]) {
      value = static_cast<std::int32_t>(value - unzigzag(in.take()));
    }
  }
}

void read_delta(Unpacker& in, StreamState& state) {
  Scene::Columns& columns = state.scene.columns;
  for (const Scene::Column column : kMoving) {
    auto& last = columns[column];
    auto& next = state.earlier[column];
    for (std::size_t row = 0; row < last.size(); ++row) {
      next[row] = static_cast<std::int32_t>(predicted(last[row], next[row]) + unzigzag(in.take()));
    }
    last.swap(next);
  }
  for (std::int32_t& value : columns[Scene::kNozzles]) value = static_cast<std::int32_t>(in.take());
  read_changes(in, columns);
}

}  // namespace

void FrameEncoder::push(Scene scene) {
  has_delta_ = state_.sequence > 0 && scene.ships() == state_.scene.ships() &&
               scene.dials.size() == state_.scene.dials.size();
  last_dials_ = std::move(state_.scene.dials);
  earliest_ = std::move(state_.earlier);
  state_.earlier = has_delta_ ? std::move(state_.scene.columns) : scene.columns;
  state_.scene = std::move(scene);
  ++state_.sequence;
}

void FrameEncoder::write_delta(proto::Frame& frame) const {
  assert(has_delta_);
  write_plain_header(state_, frame);
  frame.set_base(state_.sequence - 1);
  const Scene::Columns& now = state_.scene.columns;
  std::vector<Run> runs(4);
  Run& motion = runs[0];
  for (const Scene::Column column : kMoving) {
    for (std::size_t row = 0; row < now[column].size(); ++row) {
      motion.put(zigzag(now[column][row] -
                        predicted(state_.earlier[column][row], earliest_[column][row])));
    }
  }
  for (const std::int32_t levels : now[Scene::kNozzles]) runs[1].put(levels);
  write_changes(now, state_.earlier, runs[2], runs[3]);
  write_extras(state_.scene, last_dials_, runs);
  frame.set_columns(pack(runs));
}

void FrameEncoder::write_keyframe(proto::Frame& frame) const {
  write_plain_header(state_, frame);
  const Scene::Columns& now = state_.scene.columns;
  std::vector<Run> runs;
  for (const auto& column : now) {
    Run& run = runs.emplace_back();
    for (const std::int32_t value : column) run.put(zigzag(value));
  }
  // The last step lets a newcomer predict the next frame as everyone else does.
  Run& steps = runs.emplace_back();
  for (const Scene::Column column : kMoving) {
    for (std::size_t row = 0; row < now[column].size(); ++row) {
      steps.put(zigzag(Word(now[column][row]) - Word(state_.earlier[column][row])));
    }
  }
  write_extras(state_.scene, {}, runs);
  frame.set_columns(pack(runs));
}

const Scene& FrameDecoder::decode(const proto::Frame& frame) {
  const std::uint64_t held = std::exchange(state_.sequence, 0);
  check_sizes(frame);
  Scene& scene = state_.scene;
  Unpacker in(frame.columns(),
              (frame.ships() + 1) * (Scene::kColumns + kMoving.size() + frame.dials()) +
                  frame.props() * kNumbersPerProp);
  if (frame.base() == 0) {
    read_keyframe(in, frame.ships(), state_);
    scene.dials.assign(frame.dials(), std::vector<std::int32_t>(frame.ships()));
  } else if (frame.base() == held && std::cmp_equal(frame.ships(), scene.ships()) &&
             frame.dials() == scene.dials.size()) {
    read_delta(in, state_);
  } else {
    refuse_gap(frame);
  }
  read_extras(in, frame.props(), scene);
  in.expect_end();
  check_checksum(frame, checksum(scene));
  read_header(frame, state_.scene);
  state_.sequence = frame.sequence();
  return state_.scene;
}

}  // namespace arena
