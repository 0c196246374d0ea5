// Many characters that are put in one place.

#include <algorithm>

#include "engine/systems/character/walker.hpp"

namespace strobe::test {
namespace {

/// Returns the most obstacles that a frame gathered for each character, which is what its time goes on.
template <int D>
float run_crowd(World<D>& world, std::vector<Walker<D>>& crowd, std::size_t count) {
    while (crowd.size() < count) crowd.emplace_back(world);
    std::int64_t most = 0;
    for (int frame = 0; frame < 4; ++frame) {
        for (Walker<D>& walker : crowd) walker.steer({1, 0});
        world.step(dt);
        most = std::max(most, world.stats().characters.obstacle_count);
    }
    return static_cast<float>(most) / static_cast<float>(count);
}

TEST_2D_3D(Crowds, AThousandAtOnePointOnOpenGroundPartAtOnce) {
    World<D> world;
    add_static(world, Box<D>{vec<D>(500, 1, 500)}, {0, -1});
    std::vector<Walker<D>> crowd;
    EXPECT_LT(run_crowd(world, crowd, 1000), 50);
    for (const Walker<D>& walker : crowd) {
        ASSERT_TRUE(walker.is_grounded() && !is_inside_something(world, walker));
        // At 0.75 m apart they fill 750 m in 2D, and a square of 24 m in 3D.
        ASSERT_LT(length(walker.position()), D == 2 ? 380 : 18);
    }
}

TEST_2D_3D(Crowds, AThousandAtOnePointInARoomStayInIt) {
    for (const float half : {1.0f, 5.0f, 12.0f}) {
        World<D> world;
        add_ground(world);
        for (const float side : {-half - 0.05f, half + 0.05f}) {
            add_static(world, Box<D>{vec<D>(0.05f, 3, 20)}, {side, 3});
            if constexpr (D == 3) add_static(world, Box3{{20, 3, 0.05f}}, {0, 3, side});
        }
        std::vector<Walker<D>> crowd;
        EXPECT_LT(run_crowd(world, crowd, 1000), 100) << half;
        for (const Walker<D>& walker : crowd) {
            for (int axis = 0; axis < D; ++axis) ASSERT_LT(std::abs(walker.position()[axis]), half) << half;
            ASSERT_LT(std::abs(walker.y()), touch) << half;
        }
    }
}

}  // namespace
}  // namespace strobe::test
