#include "games/common/hud.hpp"
#include "games/playground/directions.hpp"
#include "games/playground/view.hpp"

#include <cmath>

namespace strobe::playground {

namespace hud = games::hud;

void View::draw_captions() const {
    const Game& game = *game_;
    const Game::Score& score = game.score();
    const auto point_out = [&](BodyId body, float height, const std::string& text) {
        const Position3 place = game.world().body(body).position() + height * up;
        if (const std::optional<Vec2> at = camera_.project(place)) hud::label(*at, text);
    };
    const auto count = [](const auto& things) { return static_cast<int>(things.size()); };

    if (game.is_driving()) {
        if (game.next_gate()) point_out(game.next_gate(), 7.8f, "Gate " + std::to_string(score.gates + 1));
        const std::string speed =
            std::to_string(std::lround(3.6f * std::abs(game.car().speed(game.world())))) + " km/h";
        hud::label({camera_.viewport.size.x / 2, 0.86f * camera_.viewport.size.y}, speed);
        hud::controls({{"W S", "drive"}, {"A D", "steer"}, {"Space", "brake"}, {"E", "get out"}});
    } else {
        if (game.is_near_car()) point_out(game.car().chassis(), 1.4f, "Press E to drive");
        if (!autoplay_) hud::crosshair();
        hud::controls({{"W A S D", "run"},
                       {"Space", "jump"},
                       {has_mouse_ ? "Mouse" : "Arrows", "look"},
                       {has_mouse_ ? "Click" : "F", "shoot"},
                       has_mouse_ ? hud::Control{"Esc", "free the mouse"} : hud::Control{"Click", "use the mouse"}});
    }

    const float seconds = games::seconds_of(score.steps);
    hud::goals(seconds, {{"Shoot the cans off the shelf", score.cans, count(game.level().cans)},
                         {"Knock down the dummies", score.dummies, count(game.dummies())},
                         {"Drive through the gates in turn", score.gates, count(game.level().gates)},
                         {"Climb the stairs to the star", score.star ? 1 : 0}});
    if (game.is_won()) hud::banner("All done!", "Time: " + hud::clock_text(seconds) + ". Play on, or R starts again.");
}

}  // namespace strobe::playground
