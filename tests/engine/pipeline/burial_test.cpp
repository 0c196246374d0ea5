// A body that is spawned or built into a grid or a compound comes out of it.

#include "support/props.hpp"
#include "support/random.hpp"
#include "support/rigs.hpp"

namespace strobe::test {
namespace {

/// Eight cells wide and four high, with its low corner at the origin.
template <int D>
Shape<D> block_of_cells(float cell_size, bool is_grid) {
    if (is_grid) return grid_of<D>(8, 4, 8, cell_size, [](int, int, int) { return 1; });
    std::vector<CompoundPart<D>> parts;
    for (int i = 0; i < (D == 2 ? 32 : 256); ++i) {
        const std::array cell{i % 8, i / 8 % 4, i / 32};
        const Vec<D> low =
            vec<D>(static_cast<float>(cell[0]), static_cast<float>(cell[1]), static_cast<float>(cell[2]));
        parts.push_back({cube<D>(cell_size / 2), {(low + vec<D>(0.5f, 0.5f, 0.5f)) * cell_size}});
    }
    return *Compound<D>::from_parts(parts);
}

TEST_2D_3D(Burial, EndsOnTopOfTheGround) {
    for (const bool is_grid : {true, false}) {
        for (const float cell : {0.1f, 1.0f}) {
            for (const float size : {0.3f * cell, 1.2f * cell}) {
                for (const Shape<D>& shape :
                     {Shape<D>(cube<D>(size / 2)), Shape<D>(Ball<D>{size / 2}), Shape<D>(bench<D>(size))}) {
                    for (const float depth : {0.3f * cell, 2.1f * cell}) {
                        SCOPED_TRACE(testing::Message()
                                     << is_grid << ", cell " << cell << ", size " << size << ", kind "
                                     << static_cast<int>(shape.kind()) << ", depth " << depth);
                        World<D> world;
                        add_static(world, block_of_cells<D>(cell, is_grid), vec<D>(-4, -4, -4) * cell);
                        const Body<D> body = add(world, shape, {.position = vec<D>(0.13f * cell, -depth, 0.21f * cell)},
                                                 {.material = {.rolling_resistance = 0.2f}});
                        run(world, 3);
                        EXPECT_GT(body.position().y, size / 2 - 0.004f);
                        EXPECT_FALSE(body.is_awake());
                    }
                }
            }
        }
    }
}

TEST_2D_3D(Burial, ByAnEditNeverPushesABodyThroughTheFloor) {
    for (const float half : {0.05f, 0.3f, 1.2f}) {
        for (const int width : {1, 9}) {
            SCOPED_TRACE(testing::Message() << "half " << half << ", width " << width);
            World<D> world;
            const Body<D> ground = add(world, grid_of<D>(15, 4, 15, 1, [](int, int y, int) { return y == 0; }),
                                       {.type = BodyType::Static, .position = vec<D>(-7.5f, -1, -7.5f)});
            const Body<D> body = add(world, cube<D>(half), {.position = vec<D>(0.1f, half, 0.05f)});
            ASSERT_TRUE(run_until_asleep(world));
            for (int i = 0; i < width * width * 2; ++i) {
                const int first = 7 - width / 2;
                collider_of(world, ground)
                    .set_cell(cell_at<D>(first + i % width, 1 + i / width / width, first + i / width % width), 1);
            }
            EXPECT_LT(greatest(world, 3, [&] { return -body.position().y; }), 0);
            std::vector<Penetration<D>> found;
            world.collide_shape(cube<D>(0.8f * half), body.pose(), found);
            EXPECT_EQ(found.size(), 1U) << "it overlaps only itself";
        }
    }
}

TEST_2D_3D(Burial, AtTheBorderOfTwoChunksEndsOnTop) {
    World<D> world;
    for (const float x : {-8.0f, 0.0f}) add_static(world, block_of_cells<D>(1, true), vec<D>(x, -4, -4));
    const Body<D> body = add(world, cube<D>(0.2f), {.position = {0.5f, -2}});
    run(world, 4);
    EXPECT_CLOSE(body.position().y, 0.2f, 0.004f);
}

TEST_2D_3D(Burial, AThinPlateRisesThroughTheSeams) {
    for (const BodyType type : {BodyType::Static, BodyType::Dynamic}) {
        for (const float half : {0.03f, 0.7f}) {
            for (const Vec<D>& start : {vec<D>(4, 1, 4), vec<D>(2.3f, 1.2f, 2.1f), vec<D>(4.3f, 3.2f, 4)}) {
                SCOPED_TRACE(testing::Message() << static_cast<int>(type) << ", " << half << " from " << start.x);
                World<D> world;
                add_ground(world);
                add(world, block_of_cells<D>(1, false), {.type = type});
                const Body<D> plate = add(world, Box<D>{vec<D>(half, 0.01f, half)}, {.position = start});
                EXPECT_TRUE(run_until_asleep(world, 5));
                EXPECT_CLOSE(plate.position().y, 4.01f, 0.005f);
            }
        }
    }
}

TEST_2D_3D(Burial, InALayerOverOtherGroundEndsOnTop) {
    Random random(5);
    for (int trial = 0; trial < 48; ++trial) {
        const float cell = std::array{0.04f, 0.25f, 1.0f}[static_cast<std::size_t>(trial % 3)];
        SCOPED_TRACE(testing::Message() << "trial " << trial << ", cell " << cell);
        World<D> world;
        add_static(world, grid_of<D>(40, 1, 40, cell, [](int, int, int) { return 1; }), vec<D>(-20, -1, -20) * cell);
        if (trial / 3 % 2 == 0) {
            add_static(world, Box<D>{vec<D>(30, 1, 30)}, {0, -cell - 1});
        } else {
            add_static(world, grid_of<D>(30, 1, 30, 2, [](int, int, int) { return 1; }), vec<D>(-30, -cell - 2, -30));
        }
        const Shape<D> shape = trial / 6 % 2 == 0 ? Shape<D>(bench<D>(cell)) : Box<D>{vec<D>(0.6f, 0.05f, 0.3f) * cell};
        const Position<D> start{0, -random.between(0.1f, 0.9f) * cell};
        const Body<D> body = add(world, shape, {.position = start, .rotation = random.rotation<D>()});
        run(world, 4);
        EXPECT_GT(body.center_of_mass().y, 0);
    }
}

/// Thinner than the overlap that counts as touching for anything else.
TEST_2D_3D(Burial, ABodyOfAFewMillimetresComesOut) {
    Random random(17);
    for (int trial = 0; trial < 48; ++trial) {
        const float cell = std::array{0.03f, 0.1f, 0.5f}[static_cast<std::size_t>(trial % 3)];
        const bool is_grid = trial / 3 % 2 == 0;
        const bool is_in_seam = trial / 6 % 2 == 0;
        const float thin = random.between(0.0015f, 0.004f);
        const float wide = trial / 12 % 2 == 0 ? thin : 0.3f * cell;
        SCOPED_TRACE(testing::Message() << "trial " << trial << ", " << thin << " by " << wide << " in " << cell);
        World<D> world;
        add_ground(world);
        const bool is_loose = trial >= 24;
        const Body<D> host =
            add(world, block_of_cells<D>(cell, is_grid), {.type = is_loose ? BodyType::Dynamic : BodyType::Static});
        // Low in a loose block, the nearest way out is under it.
        const float height = random.between(is_loose ? 1 : 0.2f, 3.4f);
        const Vec<D> start = vec<D>(random.between(3.9f, 4.1f), is_in_seam ? 2 : height, 4) * cell;
        const Body<D> body = add(world, Box<D>{vec<D>(wide, thin, wide)}, {.position = start});
        EXPECT_TRUE(run_until_asleep(world, 6));
        EXPECT_CLOSE(body.position().y - host.position().y, 4 * cell + thin, 0.0015f);
    }
}

}  // namespace
}  // namespace strobe::test
