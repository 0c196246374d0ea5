// A kinematic body is spared the search among static ones, until it could make a pair with one.

#include "support/worlds.hpp"

namespace strobe::test {
namespace {

/// It drifts inside a static box.
template <int D>
struct Drifter {
    Drifter() { run(world, 0.5f); }

    World<D> world;
    Body<D> block = add(world, Box<D>{vec<D>(50, 1, 50)}, {.type = BodyType::Static});
    Body<D> drifter =
        add(world, Ball<D>{}, {.type = BodyType::Kinematic, .position = {0, 1.2f}, .linear_velocity = {1, 0}});
};

TEST_2D_3D(KinematicSearches, FindAStaticBodyOnceEitherIsASensor) {
    for (const bool is_block : {true, false}) {
        Drifter<D> scene;
        collider_of(scene.world, is_block ? scene.block : scene.drifter).set_sensor(true);
        scene.world.step(dt);
        EXPECT_EQ(scene.world.events().sensor_begin.size(), 1U) << is_block;
    }
}

TEST_2D_3D(KinematicSearches, FindAStaticBodyOnceEitherIsDynamic) {
    for (const bool is_block : {true, false}) {
        Drifter<D> scene;
        (is_block ? scene.block : scene.drifter).set_type(BodyType::Dynamic);
        scene.world.step(dt);
        EXPECT_EQ(scene.world.events().contact_begin.size(), 1U) << is_block;
    }
}

}  // namespace
}  // namespace strobe::test
