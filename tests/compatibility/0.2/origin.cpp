// Large worlds.

#include "../0.1/stage.hpp"

namespace compatibility::release_0_2 {

using namespace release_0_1;

static_assert(PrecisePosition2{} == PrecisePosition2{.x = 0, .y = 0} && PrecisePosition3{1, 2}.z == 0);

USE_2D_3D(origin) {
    World<D> world = strict_world<D>();
    CHECK(world.origin() == PrecisePosition<D>{});
    const Body<D> body = world.body(world.create_body());
    const Character<D> character = world.character(world.create_character());
    body.set_precise_position({1e7 + 0.25, 0});
    character.set_precise_position({1e7, 0.125});
    world.set_origin({1e7, 0});
    CHECK(body.position() == Position<D>{0.25f, 0} && body.precise_position().x == 1e7 + 0.25);
    CHECK(character.position() == Position<D>{0, 0.125f} && character.precise_position().x == 1e7);
}

}  // namespace compatibility::release_0_2
