#include "games/common/hud.hpp"
#include "games/platformer/view.hpp"

#include <array>

namespace strobe::platformer {
namespace {

namespace hud = games::hud;

struct Sign {
    Position2 at;
    const char* text;
};

constexpr std::array signs{
    Sign{{5, 9.2f}, "Jump into bricks to break them"},
    Sign{{9.5f, 7.6f}, "Hold Space to jump higher"},
    Sign{{14.8f, 9.6f}, "Jump up through the blue platforms"},
    Sign{{28, 13.1f}, "Press S to drop through"},
    Sign{{37, 8.2f}, "Too high? Push a crate"},
    Sign{{80, 10.2f}, "Dive for the key, then rewind: it stays with you"},
    Sign{{89.5f, 16.2f}, "The gate needs the key"},
};

}  // namespace

void View::draw_captions() const {
    const Game::State& state = game_->state();
    const float seconds = games::seconds_of(state.steps);
    const bool has_banner = state.won || state.hurt || game_->is_rewinding();
    for (const Sign& sign : signs) {
        const std::optional<Vec2> at = camera_.project(viewer::lift(sign.at));
        if (at && !has_banner) hud::label(*at, sign.text);
    }
    hud::goals(seconds, {{"Find the key", game_->has_key() ? 1 : 0},
                         {"Reach the flag", state.won ? 1 : 0},
                         {"Coins, if you like", state.coins, game_->level().coin_count}});
    hud::controls({{"A D", "run"},
                   {"Space", "jump"},
                   {"S", "drop"},
                   {"Hold Shift", "rewind"},
                   {"F5 F9", "save, load"},
                   {"Esc", "quit"}});

    if (!game_->notice().empty()) hud::label(camera_.viewport.size * 0.5f + Vec2{0, 120}, game_->notice());
    if (state.won) {
        hud::banner("You made it!", "Coins: " + std::to_string(state.coins) + ". Time: " + hud::clock_text(seconds) +
                                        ". R plays again.");
    } else if (game_->is_rewinding()) {
        hud::banner("<< Rewinding", hud::clock_text(game_->history_seconds()) + " left");
    } else if (state.hurt) {
        hud::banner("Ouch!", "Hold Shift to rewind.");
    }
}

}  // namespace strobe::platformer
