// The cone.

#include "../0.1/stage.hpp"

namespace compatibility::release_0_2 {

using namespace release_0_1;

static_assert(Cone{}.half_height == 0.5f && Cone{}.radius == 0.5f);

USE(cone) {
    World3 world = strict_world<3>();
    const Shape3 shape = Cone{.half_height = 2, .radius = 1};
    CHECK(shape.kind() == ShapeKind::Cone && shape.get_if<Cone>()->radius == 1);
    add(world, shape, {.type = BodyType::Static});
    const std::optional<Hit3> hit = world.cast_ray({0.5f, 10, 0}, {0, -20, 0});
    CHECK(hit && is_near(hit->point.y, 0));
}

}  // namespace compatibility::release_0_2
