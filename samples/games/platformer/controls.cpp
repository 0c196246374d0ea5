#include "games/platformer/view.hpp"

#include <GLFW/glfw3.h>

namespace strobe::platformer {

void View::read(const viewer::Input& devices, float /*seconds*/, Game::Input& input) {
    const viewer::Buttons& keys = devices.keys;
    const auto down = [&](auto... codes) { return (... || keys.down(codes)); };

    input.run = (down(GLFW_KEY_D, GLFW_KEY_RIGHT) ? 1.0f : 0.0f) - (down(GLFW_KEY_A, GLFW_KEY_LEFT) ? 1.0f : 0.0f);
    input.jump.held = down(GLFW_KEY_SPACE, GLFW_KEY_W, GLFW_KEY_UP);
    input.jump.pressed |= keys.pressed(GLFW_KEY_SPACE) || keys.pressed(GLFW_KEY_W) || keys.pressed(GLFW_KEY_UP);
    input.drop = down(GLFW_KEY_S, GLFW_KEY_DOWN);
    input.rewind = down(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT);
    input.save |= keys.pressed(GLFW_KEY_F5);
    input.load |= keys.pressed(GLFW_KEY_F9);
}

}  // namespace strobe::platformer
