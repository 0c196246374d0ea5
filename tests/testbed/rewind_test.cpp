#include "testbed/session/rewind.hpp"

#include "scenes/benchmark_scenes.hpp"
#include "scenes/catalogue.hpp"
#include "scenes/demos.hpp"
#include "support/dimensions.hpp"
#include "testbed/session/hand.hpp"

#include <map>

namespace strobe::testbed {
namespace {

/// A world that is never twice the same, and its hash after each step.
template <int D>
struct Recorded {
    explicit Recorded(const RewindDef& def) : rewind(def) {
        for (int i = 0; i < 20; ++i) scenes::add_body(world, Ball<D>{0.4f}, {.position = {static_cast<float>(i), 0}});
    }

    void play(int steps) {
        for (int i = 0; i < steps; ++i) {
            world.step(scenes::time_step);
            rewind.record(world);
            hashes[step()] = world.state_hash();
        }
    }

    [[nodiscard]] std::int64_t step() const { return world.stats().step_number; }
    [[nodiscard]] RewindRange range() const { return rewind.range(world); }

    World<D> world;
    Rewind<D> rewind;
    std::map<std::int64_t, std::uint64_t> hashes;
};

template <int D>
std::size_t snapshot_bytes() {
    Recorded<D> run({});
    run.play(1);
    return run.range().bytes;
}

TEST_2D_3D(Rewinding, ScrubsBothWaysAndStopsAtTheEnds) {
    Recorded<D> run({.steps = 30});
    run.play(100);
    for (const auto& [asked, reached] : {std::pair{99, 99}, {75, 75}, {-5, 70}, {88, 88}, {500, 100}}) {
        EXPECT_TRUE(run.rewind.seek(run.world, asked));
        EXPECT_EQ(run.step(), reached);
        EXPECT_EQ(run.world.state_hash(), run.hashes.at(reached));
    }
    EXPECT_FALSE(run.rewind.seek(run.world, 101));
}

TEST_2D_3D(Rewinding, PlayingOnReplacesTheFuture) {
    Recorded<D> run({});
    run.play(50);
    run.rewind.seek(run.world, 20);
    EXPECT_EQ(run.range().newest, 50);
    const BodyId added = run.world.create_body();
    run.play(5);
    EXPECT_EQ(run.range().newest, 25);
    run.rewind.seek(run.world, 22);
    EXPECT_TRUE(run.world.contains(added));
    run.rewind.seek(run.world, 20);
    EXPECT_FALSE(run.world.contains(added));
}

TEST_2D_3D(Rewinding, SpacesItsSnapshotsToReachAsFarInLessMemory) {
    const std::size_t budget = 40 * snapshot_bytes<D>();
    Recorded<D> run({.steps = 200, .most_bytes = budget});
    for (int i = 0; i < 501; ++i) {
        run.play(1);
        ASSERT_LE(run.range().bytes, budget);
    }
    EXPECT_LE(run.range().oldest, 501 - 180);

    // A single step's move must get somewhere, and the present is not lost though it had no snapshot.
    for (int i = 0; i < 3; ++i) EXPECT_TRUE(run.rewind.seek(run.world, run.step() - 1));
    EXPECT_LT(run.step(), 501 - 3);
    for (int i = 0; i < 3; ++i) EXPECT_TRUE(run.rewind.seek(run.world, run.step() + 1));
    EXPECT_EQ(run.world.state_hash(), run.hashes.at(501));
}

TEST_2D_3D(Rewinding, AWorldThatOutgrowsTheMemoryIsLeftAlone) {
    const std::size_t budget = 40 * snapshot_bytes<D>();
    Recorded<D> run({.steps = 10, .most_bytes = budget});
    for (int round = 0; round < 1000 && (round == 0 || run.range().snapshot_count > 0); ++round) {
        for (int i = 0; i < 200; ++i) run.world.create_body();
        run.play(1);
        ASSERT_LE(run.range().bytes, budget);
    }
    EXPECT_EQ(run.range().snapshot_count, 0U);
    EXPECT_FALSE(run.rewind.seek(run.world, 1));
    EXPECT_EQ(run.world.error_count(), 0U);
}

TEST_2D_3D(Rewinding, IntoADragLeavesNothingHeld) {
    Recorded<D> run({});
    const viewer::Camera camera{.projection = D == 2 ? viewer::Projection::Flat : viewer::Projection::Perspective,
                                .viewport = {{}, {800, 600}}};
    Hand hand;
    hand.grab(run.world, camera, {400, 300});
    hand.move(run.world, camera, {400, 100});
    run.play(10);
    hand.release(run.world);
    run.play(10);
    run.rewind.seek(run.world, 5);
    ASSERT_EQ(run.world.joints().size(), 1U);
    hand.release_restored(run.world);
    EXPECT_TRUE(run.world.joints().empty());
}

/// A script that kept changing state outside its world would take another course the second time.
template <int D>
void expect_replays(const scenes::Scene& scene, const scenes::Builder<D>& build) {
    if (scenes::find_benchmark_scene<D>(scene.name.substr(3)) != nullptr) return;  // They have no logic.
    // Across the start of the faults, and the first shots and blasts of the demos.
    const bool is_fault = scene.subject == scenes::Subject::Costs;
    const std::int64_t from = is_fault ? 178 : 40;
    const std::int64_t to = is_fault ? 186 : 130;
    scenes::Run<D> run(build);
    Rewind<D> rewind;
    const auto play = [&] {
        for (std::int64_t step = run.world.stats().step_number; step < to; ++step) {
            run.step({.stick = {1, 1}, .action = step % 4 == 3});
            if (step + 1 == from || step + 1 == to) rewind.record(run.world);
        }
        return std::pair{run.world.state_hash(), run.script.status ? run.script.status(run.world) : ""};
    };
    const auto first = play();
    ASSERT_TRUE(rewind.seek(run.world, from)) << scene.name;
    EXPECT_EQ(play(), first) << scene.name;
    EXPECT_EQ(run.world.error_count(), 0U) << scene.name;
}

TEST_2D_3D(Rewinding, EverySceneTakesTheSameCourseAgain) {
    for (const scenes::Scene& scene : scenes::catalogue()) {
        if (const auto* build = std::get_if<scenes::Builder<D>>(&scene.build)) expect_replays(scene, *build);
    }
}

}  // namespace
}  // namespace strobe::testbed
