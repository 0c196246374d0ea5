#pragma once

#include "games/common/script.hpp"
#include "games/playground/game.hpp"

namespace strobe::playground {

/// Wins a new `game`, which must outlive it, and checks each of its features on the way.
[[nodiscard]] games::Script<Game::Input> walkthrough(const Game& game);

}  // namespace strobe::playground
