// Who meets whom in a tournament, and where that places them.
#pragma once

#include <functional>
#include <vector>

namespace arena {

struct Placing {
  int place = 0;  // from 1; equals share one
  double points = 0;
  int matches = 0;
};

struct Meeting {
  double first_points;
  int matches;
};

// Plays a series between two of the field.
using Meet = std::function<Meeting(int first, int second)>;

// Everyone meets everyone, and points decide.
std::vector<Placing> round_robin(int field, const Meet& meet);

// The field comes strongest first, and the strongest get the byes. A tie is played again; if it
// stays tied, the stronger goes through. The final is the last meeting.
std::vector<Placing> knockout(int field, const Meet& meet);

}  // namespace arena
