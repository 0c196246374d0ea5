// The world as a whole: settings, the same bits on every path, memory and drawing.

#include <algorithm>
#include <cfenv>
#include <map>
#include <memory_resource>
#include <set>
#include <string>

#include "support/heaps.hpp"
#include "support/invariants.hpp"
#include "support/schedulers.hpp"

namespace strobe::test {
namespace {

template <int D>
std::uint64_t hash_of_heap(const WorldDef<D>& def, int count = large_heap<D>, int steps = 12) {
    World<D> world(def);
    add_heap(world, count);
    for (int step = 0; step < steps; ++step) world.step(dt);
    EXPECT_EQ(world.error_count(), 0U);
    return world.state_hash();
}

TEST_2D_3D(Worlds, SettingsReadBackAndTakeEffect) {
    World<D> world({.gravity = {1, 2}, .substeps = 3, .threads = 2, .sleeping = false, .length_unit = 5, .tag = 6});
    EXPECT_TRUE(world.gravity().y == 2 && world.substeps() == 3 && world.threads() == 2 && !world.sleeping());
    EXPECT_TRUE(world.length_unit() == 5 && world.tag() == 6 && world.profile_level() == ProfileLevel::Stages);
    EXPECT_TRUE(world.simd() != Simd::Auto && is_supported(world.simd()));

    const Body<D> body = add(world, Ball<D>{});
    world.set_gravity({4, 0});
    world.set_substeps(1);
    world.step(0);
    EXPECT_CLOSE(body.position(), {}, 0);
    world.step(0.5f);
    // One semi-implicit Euler step moves a h^2.
    EXPECT_CLOSE(body.position(), {1, 0}, 1e-6f);
    EXPECT_TRUE(world.stats().step_number == 2 && world.stats().dt == 0.5f && world.stats().solver.substep_count == 1);
}

TEST_2D_3D(Worlds, ListTheirBodiesByIndex) {
    World<D> world;
    const std::vector<BodyId> ids{world.create_body(), world.create_body(), world.create_body()};
    world.destroy(ids[0]);
    world.destroy(ids[1]);
    const BodyId last = world.create_body();
    EXPECT_TRUE((world.bodies() == std::vector{last, ids[2]}));
}

TEST_2D_3D(Determinism, TheHashSeesTheSmallestChange) {
    World<D> world;
    const Body<D> body = add(world, Ball<D>{}, {.linear_velocity = {1, 0}});
    const std::uint64_t before = world.state_hash();
    body.set_linear_velocity({std::nextafter(1.0f, 2.0f), 0});
    EXPECT_NE(world.state_hash(), before);
    body.set_linear_velocity({1, 0});
    EXPECT_EQ(world.state_hash(), before);
}

TEST_2D_3D(Determinism, EveryInstructionSetGivesTheSameBits) {
    const std::uint64_t expected = hash_of_heap<D>({.simd = Simd::Scalar}, 200, 120);
    for (const Simd simd : {Simd::Sse2, Simd::Avx2, Simd::Neon}) {
        if (!is_supported(simd)) continue;
        EXPECT_EQ(World<D>({.simd = simd}).simd(), simd);
        EXPECT_EQ(hash_of_heap<D>({.simd = simd}, 200, 120), expected) << static_cast<int>(simd);
    }
}

TEST_2D_3D(Determinism, EveryThreadCountGivesTheSameBits) {
    const std::uint64_t expected = hash_of_heap<D>({});
    EXPECT_EQ(hash_of_heap<D>({.threads = 2}), expected);
    for (const int threads : {3, 8}) {
        ThreadScheduler scheduler(threads - 1);
        EXPECT_EQ(hash_of_heap<D>({.threads = threads, .scheduler = &scheduler}), expected) << threads;
    }

    World<D> changing;
    add_heap(changing, large_heap<D>);
    for (int step = 0; step < 12; ++step) {
        changing.set_threads(1 + step % 3);
        changing.set_profile_level(step % 2 == 0 ? ProfileLevel::Off : ProfileLevel::Stages);
        changing.step(dt);
    }
    EXPECT_EQ(changing.state_hash(), expected);
    EXPECT_EQ(broken_invariant(changing), "");
}

TEST_2D_3D(Determinism, TheGamesRoundingModeIsIgnoredAndKept) {
    World<D> plain;
    World<D> rounded({.threads = 2});
    add_heap(plain, 200);
    add_heap(rounded, 200);
    run(plain, 10 * dt);
    std::fesetround(FE_UPWARD);
    for (int step = 0; step < 10; ++step) rounded.step(dt);
    const int mode = std::fegetround();
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(mode, FE_UPWARD);
    EXPECT_EQ(rounded.state_hash(), plain.state_hash());
}

TEST_2D_3D(Worlds, ThatAreSmallAskForNoHelp) {
    FunctionScheduler scheduler([](const Job&) { ADD_FAILURE() << "a job was submitted"; });
    hash_of_heap<D>({.threads = 8, .scheduler = &scheduler}, 10);
}

template <int D>
struct LineRecorder : DebugDraw<D> {
    void line(const Position<D>& from, const Position<D>& to, Color /*color*/) override {
        ends.insert(ends.end(), {from, to});
    }
    std::vector<Position<D>> ends;
};

template <int D>
struct Recorder : LineRecorder<D> {
    void point(const Position<D>& at, float /*size*/, Color /*color*/) override { points.push_back(at); }
    void shape(const DrawnShape<D>& drawn) override { shapes.push_back(drawn); }
    std::vector<Position<D>> points;
    std::vector<DrawnShape<D>> shapes;
};

TEST_2D_3D(Drawing, ShowsWhatTheOptionsAskFor) {
    World<D> world;
    add_ground(world);
    const Body<D> box = add_stack(world, 1, 3)[0];
    add(world, Ball<D>{}, {.enabled = false});
    run(world, 0.25f);
    const auto draw = [&](const DrawOptions& options) {
        Recorder<D> recorder;
        world.draw(recorder, options);
        return recorder;
    };

    const Recorder<D> plain = draw({});
    ASSERT_EQ(plain.shapes.size(), 2U);
    EXPECT_TRUE(plain.ends.empty() && plain.points.empty());
    const DrawnShape<D>& drawn = plain.shapes[1];
    EXPECT_TRUE(drawn.body == box.id() && drawn.collider == box.colliders()[0] && drawn.shape.kind() == ShapeKind::Box);
    EXPECT_TRUE(drawn.type == BodyType::Dynamic && drawn.awake && drawn.color != plain.shapes[0].color);
    EXPECT_CLOSE(drawn.pose.position, box.position(), 1e-6f);

    EXPECT_EQ(draw({.shapes = false, .bounds = true}).ends.size(), 2U * 2 * (D == 2 ? 4 : 12));
    EXPECT_TRUE(draw({.centers_of_mass = true}).points == std::vector{box.center_of_mass()});
    const Recorder<D> contacts = draw({.shapes = false, .contacts = true});
    EXPECT_TRUE(contacts.shapes.empty());
    ASSERT_EQ(contacts.points.size(), D == 2 ? 2U : 4U);
    for (const Position<D>& point : contacts.points) {
        EXPECT_CLOSE(vec<D>(std::abs(point.x - 3), point.y, std::abs(point[2])), vec<D>(0.5f, 0, 0.5f), 0.01f);
    }
}

TEST_2D_3D(Drawing, NeedsOnlyLines) {
    Random random(1);
    for (int trial = 0; trial < 30; ++trial) {
        World<D> world;
        const Shape<D> shape = random.shape<D>(1);
        const Body<D> body = add(world, shape, {.position = {5, 6}, .rotation = random.rotation<D>()});
        LineRecorder<D> recorder;
        world.draw(recorder, {.centers_of_mass = true});
        ASSERT_FALSE(recorder.ends.empty());
        // A wire frame falls a little short of a round surface.
        const auto [lowest, highest] = std::ranges::minmax(recorder.ends, {}, &Vec<D>::y);
        EXPECT_CLOSE(lowest.y, collider_of(world, body).bounds().min.y + 0.1f, 0.101f);
        EXPECT_CLOSE(highest.y, collider_of(world, body).bounds().max.y - 0.1f, 0.101f);
    }
}

}  // namespace
}  // namespace strobe::test
