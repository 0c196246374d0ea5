#pragma once

#include <strobe/strobe.hpp>

#include <functional>
#include <utility>

namespace strobe::games {

/// Draws the colliders of `world`, `fraction` of the way through its last step. Each goes to `paint`, which gives it
/// the game's own looks.
template <int D>
void paint_world(const World<D>& world, float fraction, std::function<void(const DrawnShape<D>&)> paint) {
    struct Painter final : DebugDraw<D> {
        void line(const Position<D>& /*from*/, const Position<D>& /*to*/, Color /*color*/) override {}
        void shape(const DrawnShape<D>& drawn) override { paint(drawn); }

        std::function<void(const DrawnShape<D>&)> paint;
    };
    Painter painter;
    painter.paint = std::move(paint);
    world.draw(painter, {.joints = false, .fraction = fraction});
}

}  // namespace strobe::games
