// Words over the arena: ships' names, targets' captions, the game's own words, notices, and why
// there is no picture.
#pragma once

#include "client/viewer/draw/fireworks.hpp"
#include "client/viewer/model/session.hpp"
#include "client/viewer/model/sighting.hpp"

namespace arena::viewer {

// Each draws into the current panel. A recording has no session.
void show_labels(const Sighting& sighting, const Session* session);
void show_flash_words(std::span<const Fireworks::Flash> flashes, const Sighting& sighting);
void show_caption_and_banner(Rect viewport, const Scene& scene);
void show_density_legend(const Sighting& sighting);
void show_notices(Rect viewport, const Notices& notices);
void show_connection_trouble(Rect viewport, const Session& session);

}  // namespace arena::viewer
