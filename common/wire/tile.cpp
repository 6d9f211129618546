#include "common/wire/tile.hpp"

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/limits.hpp"
#include "common/wire/packing.hpp"

namespace arena {
namespace {

using Word = Tile::Word;

// docs/compact-frames.md has the same list.
enum Context {
  kStepsX = 0,  // twelve for each axis, by the last step
  kStepsY = 12,
  kNozzlesByStep = 24,  // nine
  kLeaver = 33,
  kChanger,
  kChangeMask,
  kChanges,                     // one for each steady column
  kDialChanges = kChanges + 4,  // four; further dials share the last
  kNewcomer = kDialChanges + 4,
  kNewPlace,
  kNewStep,
  kNewGoal,
  kNewScore,
  kNewStatus,
  kNewDial,
  kPropMatch,
  kPropMove,
  kPropLook,
  kNewPropId,
  kNewPropPlace,
};
static_assert(kNewPropPlace + 1 == kTileContexts);

constexpr int kSteadyColumns = Scene::kColumns - Scene::kGoalX;
constexpr std::size_t kFarthestMatch = 16;

struct Guess {
  int context;
  Word step;
};

// A slow ship's step is coded as it is, since speed limits make some steps far likelier than their
// neighbours. A fast one's is coded as a change.
Guess guess_step(int axis, Word last_step) {
  constexpr Word kSlowClasses = 11;
  const Word speed_class = std::min((last_step + 88) / 16, kSlowClasses);
  return {axis + static_cast<int>(speed_class), speed_class == kSlowClasses ? last_step : 0};
}

int nozzle_context(const Word* row) {
  const auto way = [](Word step) {
    return int{static_cast<std::int32_t>(step) > -32} + int{static_cast<std::int32_t>(step) >= 32};
  };
  return kNozzlesByStep + 3 * way(row[Tile::kStepX]) + way(row[Tile::kStepY]);
}

int dial_context(std::size_t field) {
  return kDialChanges + std::min(static_cast<int>(field) - Tile::kDials, 3);
}

// Calls `code(context, value, expected value)` for a ship that is new to the tile.
template <class Row, class Code>
[[gnu::always_inline]] inline void code_newcomer(Row* row, Tile::Place place, const Code& code) {
  code(kNewPlace, row[Scene::kX], place.x);
  code(kNewPlace, row[Scene::kY], place.y);
  code(kNewStep, row[Tile::kStepX], 0);
  code(kNewStep, row[Tile::kStepY], 0);
  code(kNewGoal, row[Scene::kGoalX], row[Scene::kX]);
  code(kNewGoal, row[Scene::kGoalY], row[Scene::kY]);
  code(kNewScore, row[Scene::kScore], 0);
  code(kNewStatus, row[Scene::kStatus], 0);
  for (std::size_t dial = Tile::kDials; dial < place.row_words; ++dial)
    code(kNewDial, row[dial], 0);
}

// The same for a prop: it is like its `match` in the last scene, or else like the one before it.
template <class Prop, class Code>
void code_prop(Prop& prop, const Scene::Prop& like, bool match, const Code& code) {
  if (!match) code(kNewPropId, prop.id, like.id);
  code(match ? kPropMove : kNewPropPlace, prop.x, like.x);
  code(match ? kPropMove : kNewPropPlace, prop.y, like.y);
  code(kPropLook, prop.shape, like.shape);
  code(kPropLook, prop.size, like.size);
}

// Lists of rising numbers are coded as their gaps, which are never 0, and then a 0.
class RisingList {
 public:
  Word gap_to(Word number) { return number + 1 - std::exchange(next_, number + 1); }
  std::uint64_t after(Word gap) { return (next_ += gap) - 1; }

 private:
  std::uint64_t next_ = 0;
};

struct Stayer {
  const Word* before;
  const Word* now;
};

[[gnu::always_inline]] inline void write_stayers(std::span<const Stayer> stayers,
                                                 std::size_t row_words, NumberWriter& out) {
  for (const auto [before, now] : stayers) {
    const Guess x = guess_step(kStepsX, before[Tile::kStepX]);
    const Guess y = guess_step(kStepsY, before[Tile::kStepY]);
    out.put(x.context, zigzag(now[Tile::kStepX] - x.step));
    out.put(y.context, zigzag(now[Tile::kStepY] - y.step));
    out.put(nozzle_context(now), now[Scene::kNozzles]);
    for (std::size_t dial = Tile::kDials; dial < row_words; ++dial) {
      out.put(dial_context(dial), zigzag(now[dial] - before[dial]));
    }
  }
  RisingList changers;
  for (Word place = 0; place < stayers.size(); ++place) {
    const Word* const before = stayers[place].before + Scene::kGoalX;
    const Word* const now = stayers[place].now + Scene::kGoalX;
    if (std::memcmp(before, now, kSteadyColumns * sizeof(Word)) == 0) continue;
    Word mask = 0;
    for (int i = 0; i < kSteadyColumns; ++i) mask |= Word{now[i] != before[i]} << i;
    out.put(kChanger, changers.gap_to(place));
    out.put(kChangeMask, mask);
    for (int i = 0; i < kSteadyColumns; ++i) {
      if (now[i] != before[i]) out.put(kChanges + i, zigzag(now[i] - before[i]));
    }
  }
  out.put(kChanger, 0);
}

[[gnu::always_inline]] inline void read_stayers(std::span<Word> rows, std::size_t row_words,
                                                NumberReader& in) {
  for (Word* row = rows.data(); row != rows.data() + rows.size(); row += row_words) {
    const Guess x = guess_step(kStepsX, row[Tile::kStepX]);
    const Guess y = guess_step(kStepsY, row[Tile::kStepY]);
    row[Scene::kX] += row[Tile::kStepX] = x.step + unzigzag(in.take(x.context));
    row[Scene::kY] += row[Tile::kStepY] = y.step + unzigzag(in.take(y.context));
    row[Scene::kNozzles] = in.take(nozzle_context(row));
    for (std::size_t dial = Tile::kDials; dial < row_words; ++dial) {
      row[dial] += unzigzag(in.take(dial_context(dial)));
    }
  }
  RisingList changers;
  while (const Word gap = in.take(kChanger)) {
    const std::uint64_t start = changers.after(gap) * row_words;
    if (start >= rows.size()) throw Error("a tile changes a ship that it doesn't have");
    const Word mask = in.take(kChangeMask);
    for (int i = 0; i < kSteadyColumns; ++i) {
      if ((mask >> i) & 1) rows[start + Scene::kGoalX + i] += unzigzag(in.take(kChanges + i));
    }
  }
}

// Each prop opens with 1 if it is new, or with 2 plus the number of old ones that it passes over.
NumberWriter write_props(const Tile& before, const Tile& now, NumberWriter out) {
  const auto put = [&out](int context, Word value, Word expected) {
    out.put(context, zigzag(value - expected));
  };
  std::span old(before.props);
  Scene::Prop last;
  for (const Scene::Prop& prop : now.props) {
    const auto near = old.first(std::min(old.size(), kFarthestMatch));
    const auto match = std::ranges::find(near, prop.id, &Scene::Prop::id);
    const bool found = match != near.end();
    out.put(kPropMatch, found ? 2 + (match - near.begin()) : 1);
    code_prop(prop, found ? *match : last, found, put);
    if (found) old = old.subspan(match - near.begin() + 1);
    last = prop;
  }
  out.put(kPropMatch, 0);
  return out;
}

void read_props(const Tile& before, Tile& now, NumberReader& in) {
  const auto take = [&in](int context, auto& value, Word expected) {
    value = expected + unzigzag(in.take(context));
  };
  now.props.clear();
  std::span old(before.props);
  Scene::Prop last;
  while (const Word opening = in.take(kPropMatch)) {
    const bool found = opening > 1;
    if (opening - 1 > old.size()) throw Error("a tile changes a prop that it doesn't have");
    if (now.props.size() == limits::kPropsPerScene) throw Error("a tile has too many props");
    const Scene::Prop like = found ? old[opening - 2] : last;
    old = old.subspan(opening - 1);
    last = like;
    code_prop(last, like, found, take);
    now.props.push_back(last);
  }
}

void drop_leavers(const Tile& before, std::vector<Word>& rows, std::size_t row_words,
                  NumberReader& in) {
  const Word* const first = before.rows.data();
  const Word* next = first;
  RisingList leavers;
  rows.clear();
  while (const Word gap = in.take(kLeaver)) {
    const std::uint64_t start = leavers.after(gap) * row_words;
    if (start >= before.rows.size()) throw Error("a ship leaves a tile that it isn't in");
    rows.insert(rows.end(), next, first + start);
    next = first + start + row_words;
  }
  rows.insert(rows.end(), next, first + before.rows.size());
}

// Each goes to its place by id among the ships that stayed.
void add_newcomers(std::vector<Word>& rows, Tile::Place place, std::size_t ships,
                   NumberReader& in) {
  Word gap = in.take(kNewcomer);
  if (gap == 0) return;
  thread_local std::vector<Word> stayers;
  stayers.swap(rows);
  rows.clear();
  const Word* stayer = stayers.data();
  const Word* const end = stayer + stayers.size();
  for (RisingList ids; gap != 0; gap = in.take(kNewcomer)) {
    const std::uint64_t id = ids.after(gap);
    if (id >= ships) throw Error("a tile has a ship that its arena doesn't");
    const Word* const earlier = stayer;
    while (stayer != end && stayer[Tile::kId] < id) stayer += place.row_words;
    if (stayer != end && stayer[Tile::kId] == id) throw Error("a tile has a ship twice");
    rows.insert(rows.end(), earlier, stayer);
    Word* const row = &*rows.insert(rows.end(), place.row_words, 0);
    row[Tile::kId] = id;
    code_newcomer(row, place, [&in](int context, Word& value, Word expected) {
      value = expected + unzigzag(in.take(context));
    });
    row[Scene::kNozzles] = in.take(nozzle_context(row));
  }
  rows.insert(rows.end(), stayer, end);
}

}  // namespace

Word Tile::checksum() const {
  Hasher hasher;
  hasher.add_all(rows);
  if (!props.empty()) hasher.add_all(props);
  return static_cast<Word>(hasher.value());
}

std::string write_tile(const Tile& before, const Tile& now, Tile::Place place, const Codebook& book,
                       TokenTally& tally) {
  thread_local std::vector<char> room;
  thread_local std::vector<Stayer> stayer_room;
  thread_local std::vector<const Word*> newcomer_room;
  const std::size_t row_words = place.row_words;
  const std::size_t most_numbers = before.rows.size() + now.rows.size() + 6 * now.props.size() + 6;
  room.resize(std::max(room.size(), most_numbers * kMostBytesPerNumber));
  stayer_room.resize(std::max(stayer_room.size(), now.rows.size() / row_words));
  newcomer_room.resize(stayer_room.size());
  NumberWriter out(book, tally, room.data());

  Stayer* stayer = stayer_room.data();
  const Word** newcomer = newcomer_room.data();
  const Word* row = now.rows.data();
  const Word* const end = row + now.rows.size();
  RisingList leavers;
  for (Word at = 0; at * row_words < before.rows.size(); ++at) {
    const Word* const old = &before.rows[at * row_words];
    for (; row != end && row[Tile::kId] < old[Tile::kId]; row += row_words) *newcomer++ = row;
    if (row != end && row[Tile::kId] == old[Tile::kId]) {
      *stayer++ = {old, std::exchange(row, row + row_words)};
    } else {
      out.put(kLeaver, leavers.gap_to(at));
    }
  }
  for (; row != end; row += row_words) *newcomer++ = row;
  out.put(kLeaver, 0);

  write_stayers({stayer_room.data(), stayer}, row_words, out);
  RisingList ids;
  for (const Word* const ship : std::span(newcomer_room.data(), newcomer)) {
    out.put(kNewcomer, ids.gap_to(ship[Tile::kId]));
    code_newcomer(ship, place, [&out](int context, Word value, Word expected) {
      out.put(context, zigzag(value - expected));
    });
    out.put(nozzle_context(ship), ship[Scene::kNozzles]);
  }
  out.put(kNewcomer, 0);
  return {room.data(), write_props(before, now, out).end()};
}

void read_tile(const Tile& before, Tile& now, Tile::Place place, std::size_t ships,
               NumberReader& reader) {
  drop_leavers(before, now.rows, place.row_words, reader);
  NumberReader in_registers = reader;
  read_stayers(now.rows, place.row_words, in_registers);
  reader = in_registers;
  add_newcomers(now.rows, place, ships, reader);
  read_props(before, now, reader);
  reader.skip_to_next_byte();
}

}  // namespace arena
