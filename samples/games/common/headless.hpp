#pragma once

#include "games/common/options.hpp"

#include <iostream>
#include <optional>
#include <string>

namespace strobe::games {

/// Plays a game's `walkthrough` as fast as it will go, and prints the checks that held.
template <class Game>
std::optional<Error> play_headless(const Options& options) {
    Game game;
    auto script = walkthrough(game);
    int steps = 0;
    for (auto input = script.next(); input && steps != options.steps; input = script.next()) {
        game.step(*input);
        ++steps;
    }
    for (const std::string& claim : script.passed()) std::cout << "ok: " << claim << '\n';

    const auto failure = [&](const std::string& cause) {
        return Error{ErrorCode::InvalidValue, "the walkthrough failed at step " + std::to_string(steps) + ": " + cause};
    };
    if (const std::optional<std::string>& cause = script.failure()) return failure(*cause);
    if (game.world().error_count() != 0) return failure("the world reported errors");
    if (!game.is_won()) return failure("the game is not won");
    std::cout << "Won in " << steps << " steps, with no errors.\n";
    return std::nullopt;
}

}  // namespace strobe::games
