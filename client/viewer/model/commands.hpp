// What keys, buttons and the pointer ask of the server. Each needs the session to have a feed.
#pragma once

#include "client/viewer/model/session.hpp"

namespace arena::viewer {

// For the followed ship, else as a race for all nearby.
void place_target(Session& session, Point position);
void move_target(Session& session, std::uint32_t target, Point position);

// Of the followed ship, else of any ship.
bool is_learning(const Feed& feed);
void toggle_learning(Session& session);

// The followed ship's, else the champion's, to a new file in the current folder.
void save_pilot(Session& session);
void toggle_flying(Session& session);

void toggle_gravity(Session& session);
void toggle_pause(Session& session);
void speed_up(Session& session);
void slow_down(Session& session);
void reset_ships(Session& session);
void reset_ships_and_nets(Session& session);

}  // namespace arena::viewer
