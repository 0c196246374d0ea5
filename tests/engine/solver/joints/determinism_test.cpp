// Joints give the same bits on every instruction set and thread count.

#include "support/rigs.hpp"
#include "support/schedulers.hpp"

namespace strobe::test {
namespace {

/// Rare settings leave some batches without them, and which those are depends on the width.
AxisDef random_axis(Random& random) {
    AxisDef axis{.limit = {}};
    if (random.one_in(5)) axis.limit = {random.one_in(2) ? 0 : -0.1f, random.one_in(3) ? 0 : 0.1f};
    if (random.one_in(5)) axis.motor = {.speed = 1, .max_force = 5, .hertz = random.one_in(2) ? 0.0f : 3.0f};
    if (random.one_in(5)) axis.spring = {.hertz = 4, .damping_ratio = 0.5f};
    return axis;
}

/// Short chains of every kind and setting fall on the ground. Some hang from one hub, some break, and some substep.
template <int D>
std::uint64_t hash_of_tangle(const WorldDef<D>& def, int count, int steps) {
    Random random(9);
    World<D> world(def);
    add_ground(world);
    const BodyId hub = add_weight(world, 100, 1000, {.position = {0, 2}, .gravity_scale = 0}).id();
    const BodyId crane = add_weight(world, 1, 1, {.type = BodyType::Kinematic, .linear_velocity = {0, 1}}).id();
    BodyId previous;
    for (int i = 0; i < count; ++i) {
        const int column = D == 2 ? i % 200 : i % 50;
        const int row = D == 2 ? i / 200 : i / 50;
        const Vec<D> at = vec<D>(0.5f * static_cast<float>(column), 0.3f + static_cast<float>(D == 2 ? row : 0),
                                 static_cast<float>(row));
        const Shape<D> shape = random.shape<D>(0.2f);
        const BodyId id = add(world, shape,
                              {.position = at,
                               .linear_velocity = random.vector<D>(-1, 1),
                               .locks = {.linear_x = random.one_in(20), .angular_z = random.one_in(20)},
                               .substeps = random.one_in(50) ? 6 : 0})
                              .id();
        if (i % 5 == 0) previous = std::array{BodyId{}, hub, crane}[i < 200 ? 1 : 2 * random.below(2)];
        const AxisDef axis = random_axis(random);
        const auto kind = static_cast<int>(random.below(kind_count<D>));
        const Joint<D> joint = join_kind(world, kind, previous, id, at - Vec<D>{0.25f, 0}, axis);
        if (random.one_in(30)) joint.set_break_force(1);
        previous = id;
    }
    for (int step = 0; step < steps; ++step) world.step(dt);
    EXPECT_EQ(world.error_count(), 0U);
    EXPECT_LT(world.stats().entities.joints, count);
    EXPECT_EQ(broken_invariant(world), "");
    return world.state_hash();
}

TEST_2D_3D(JointDeterminism, EveryInstructionSetGivesTheSameBits) {
    const std::uint64_t expected = hash_of_tangle<D>({.simd = Simd::Scalar}, 600, 60);
    for (const Simd simd : {Simd::Auto, Simd::Sse2, Simd::Avx2, Simd::Avx512, Simd::Neon}) {
        if (!is_supported(simd)) continue;
        EXPECT_EQ(hash_of_tangle<D>({.simd = simd}, 600, 60), expected) << static_cast<int>(simd);
    }
}

TEST_2D_3D(JointDeterminism, EveryThreadCountGivesTheSameBits) {
    constexpr int count = D == 2 ? 4000 : 1500;
    const std::uint64_t expected = hash_of_tangle<D>({}, count, 8);
    for (const int threads : {2, 5}) {
        ThreadScheduler scheduler(threads - 1);
        EXPECT_EQ(hash_of_tangle<D>({.threads = threads, .scheduler = &scheduler}, count, 8), expected) << threads;
    }
}

}  // namespace
}  // namespace strobe::test
