#include "games/platformer/view.hpp"

#include "games/common/easing.hpp"
#include "games/common/painter.hpp"
#include "games/platformer/looks.hpp"
#include "games/platformer/map.hpp"

#include <algorithm>

namespace strobe::platformer {
namespace {

constexpr float half_view = 7.5f;  // Of its height, in metres.
constexpr float look_ahead = 2;
constexpr float look_up = 0.8f;
constexpr Vec2 camera_lag{0.35f, 0.5f};  // In seconds. Slow upwards, so that the picture does not bob with each jump.

/// How far through the world's last step to draw. Rewinding runs through it backwards, and stopped time not at all.
float shown_fraction(const Game& game, float fraction) {
    if (game.is_rewinding()) return game.history_seconds() > 0 ? 1 - fraction : 1;
    return game.state().hurt ? 1 : fraction;
}

}  // namespace

View::View(const Game& game, bool /*autoplay*/)
    : game_(&game),
      focus_(game.hero().position() + Vec2{look_ahead, look_up}),
      camera_{.projection = viewer::Projection::Flat, .reach = half_view} {}

void View::follow(float fraction, float seconds) {
    const Pose2 hero = game_->world().body(game_->hero().body()).interpolated_pose(shown_fraction(*game_, fraction));
    const Position2 goal = hero.position + Vec2{look_ahead * game_->state().facing, look_up};
    for (const int axis : {0, 1})
        focus_[axis] += (goal[axis] - focus_[axis]) * games::easing(seconds, camera_lag[axis]);
}

void View::draw(viewer::Renderer& renderer, const viewer::Screen& screen, float fraction) {
    camera_.viewport.size = screen.size;
    const Vec2 half = screen.size * (camera_.unit_length() / 2);
    camera_.target = {std::max(std::min(focus_.x, map_width - half.x), half.x),
                      std::max(std::min(focus_.y, map_height - half.y), half.y - bedrock_depth)};

    const float shown = shown_fraction(*game_, fraction);
    draw_backdrop(renderer, camera_.target.x);
    draw_ropes(renderer, *game_, shown);
    games::paint_world<2>(game_->world(), shown,
                          [&](const DrawnShape2& drawn) { draw_thing(renderer, *game_, drawn); });
    renderer.render(camera_, screen, {.sky = game_->is_rewinding() ? rewinding_sky : sky});
}

}  // namespace strobe::platformer
