// One generation of training by an online learner. Copies of a pilot each learn from their own
// flight, and the one that then flies best frozen is kept. The pilot is all the state there is,
// so a run that is resumed from its file goes on exactly.
#pragma once

#include "common/train/plan.hpp"

namespace arena {

// A `pupil` without weights stands for newborns.
Pilot give_lesson(const TrainingPlan& plan, const Pilot& pupil, int generation);

}  // namespace arena
