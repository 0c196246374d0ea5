#pragma once

#include <strobe/strobe.hpp>

namespace strobe::games {

/// Draws shapes in the frame of one thing, whether or not they are its colliders.
template <int D>
struct Brush {
    DebugDraw<D>* renderer;
    Pose<D> frame;

    void operator()(const Shape<D>& shape, Color color, const Pose<D>& local = {}) const {
        DrawnShape<D> drawn;
        drawn.shape = shape;
        drawn.pose = frame * local;
        drawn.color = color;
        drawn.type = BodyType::Dynamic;  // On what is static, the viewer would rule a grid.
        renderer->shape(drawn);
    }
};

}  // namespace strobe::games
