#include "games/playground/directions.hpp"
#include "games/playground/kind.hpp"
#include "games/playground/view.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace strobe::playground {
namespace {

constexpr float mouse_turn = 0.003f;  // In radians for each unit that the mouse moves.
constexpr Vec2 key_turn{2, 1};        // In rad/s.
constexpr Range pitch_limits{-0.6f, 1.2f};
constexpr float gun_range = 60;  // In metres.

}  // namespace

void View::read(const viewer::Input& devices, float seconds, Game::Input& input) {
    if (autoplay_) return;
    const viewer::Buttons& keys = devices.keys;
    const auto axis = [&](int less, int more) {
        return (keys.down(more) ? 1.0f : 0.0f) - (keys.down(less) ? 1.0f : 0.0f);
    };

    const Vec2 arrows{key_turn.x * axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT), key_turn.y * axis(GLFW_KEY_UP, GLFW_KEY_DOWN)};
    const Vec2 turn = mouse_turn * devices.look + seconds * arrows;
    camera_.yaw -= turn.x;
    camera_.pitch = std::clamp(camera_.pitch + turn.y, pitch_limits.min, pitch_limits.max);
    if (turn != Vec2{}) seconds_since_look_ = 0;
    has_mouse_ = devices.cursor_locked;

    input.stick = {axis(GLFW_KEY_A, GLFW_KEY_D), axis(GLFW_KEY_S, GLFW_KEY_W)};
    input.heading = camera_.yaw;
    input.jump.held = keys.down(GLFW_KEY_SPACE);
    input.jump.pressed |= keys.pressed(GLFW_KEY_SPACE);
    input.use |= keys.pressed(GLFW_KEY_E);
    input.shoot |= keys.down(GLFW_KEY_F) || (has_mouse_ && devices.mouse.down(GLFW_MOUSE_BUTTON_LEFT));
    if (input.shoot) input.aim = aim();
}

// The ray starts level with the hero, so that nothing behind it is hit, and as one of its group sees no ball.
Position3 View::aim() const {
    const Vec3 sight = gun_range * (camera_.eye().rotation * ahead);
    const std::optional<Hit3> hit = game_->world().cast_ray(pivot_, sight, {.group = hero_group, .tag = "aim"});
    return hit ? hit->point : pivot_ + sight;
}

}  // namespace strobe::playground
