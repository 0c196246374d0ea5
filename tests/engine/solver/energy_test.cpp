// Nothing gains energy: thin bodies, and seeded scenes of joints and stacks without motors.

#include <utility>

#include "engine/solver/machines.hpp"
#include "support/rounds.hpp"

namespace strobe::test {
namespace {

float log_between(Random& random, float low, float high) {
    return std::exp(random.between(std::log(low), std::log(high)));
}

/// The most that the energy rises above its start, as a share of that. Heights are from `floor`.
template <int D>
float greatest_gain(World<D>& world, float floor, float step, int steps) {
    const float start = energy_in(world, floor);
    float gain = 0;
    for (int i = 0; i < steps; ++i) {
        world.step(step);
        if (const float now = energy_in(world, floor) / start - 1; !(now <= gain)) gain = now;
    }
    EXPECT_EQ(world.error_count(), 0U);
    return gain;
}

template <int D>
Shape<D> thin_shape(std::uint32_t kind, float thinness) {
    if (kind == 0) return Capsule<D>{{-1, 0}, {1, 0}, thinness};
    if (kind == 1) return Box<D>{vec<D>(1, thinness, thinness)};
    if (kind == 2) return Box<D>{vec<D>(1, thinness, 10 * thinness)};
    if constexpr (D == 3) {
        if (kind == 3) return Cylinder{1, thinness};
        if (kind == 4) return Cylinder{thinness, 1};
    }
    return Box<D>{vec<D>(1, thinness, 0.7f)};
}

TEST_2D_3D(Energy, IsNotGainedByARodOrPlateThatIsDropped) {
    for (const float thinness : {0.002f, 0.02f, 0.1f, 0.2f}) {
        for (const float restitution : {0.0f, 0.8f}) {
            float gain = 0;
            float top_spin = 0;
            for (std::uint32_t seed = 0; std::cmp_less(seed, rounds_or(36)); ++seed) {
                Random random(seed);
                World<D> world;
                add_ground(world);
                const Body<D> body = add(world, thin_shape<D>(seed % 6, thinness),
                                         {.position = {0, 5}, .rotation = random.rotation<D>()},
                                         {.material = {.restitution = restitution}});
                const float start = energy_in(world, 0);
                float least = start;
                // From its lowest so far, so that a late gain shows too.
                gain = std::max(gain, greatest(world, 5, [&] {
                                    top_spin = std::max(top_spin, size_of(body.angular_velocity()));
                                    least = std::min(least, energy_in(world, 0));
                                    return (energy_in(world, 0) - least) / start;
                                }));
            }
            SCOPED_TRACE(testing::Message() << "thinness " << thinness << ", restitution " << restitution);
            EXPECT_LT(gain, 0.03f);
            EXPECT_LT(top_spin, 377);
        }
    }
}

template <int D>
float gain_of_a_falling_rope(std::uint32_t seed) {
    Random random(seed);
    World<D> world;
    add_ground(world);
    const float radius = seed % 2 == 0 ? 0.0005f : 0.005f;
    BodyId previous;
    Position<D> at{0, 0.5f};
    for (int i = 0; i < 12; ++i) {
        const Position<D> next = at + (random.vector<D>(-1, 1) + Vec<D>{0, 1.2f}).normalized() * 0.5f;
        const BodyId link = add_bar<D>(world, at, next, radius, 0.01f, {}).id();
        if (previous) join(world, PinDef<D>{.body_a = previous, .body_b = link}, at);
        previous = link;
        at = next;
    }
    return greatest_gain(world, 0, dt, 240);
}

TEST_2D_3D(Energy, IsNotGainedByAThinRopeThatFallsInAHeap) {
    for (std::uint32_t seed = 0; std::cmp_less(seed, rounds_or(6)); ++seed)
        EXPECT_LT(gain_of_a_falling_rope<D>(seed), 0.01f) << seed;
}

/// In this heap two links are wedged with 20,000 times their weight when their contact leaves the direct solve.
TEST(Energy2D, IsNotGainedWhenAWedgedContactTurnsSoft) {
    EXPECT_LT(gain_of_a_falling_rope<2>(72), 0.01f);
}

/// A stop's torque twists a thin link very fast, since it acts partly along the link.
TEST(Energy3D, IsNotGainedByACableWhoseJointsHaveLimits) {
    for (std::uint32_t seed = 0; std::cmp_less(seed, rounds_or(12)); ++seed) {
        Random random(seed);
        World3 world;
        const float radius = log_between(random, 0.0005f, 0.025f);
        const float mass_range = log_between(random, 1, 100);
        const Range twist = random.one_in(2) ? Range{-0.4f, 0.4f} : Range{};
        BodyId previous;
        Position3 at{0, 5};
        for (int i = 0; i < 10; ++i) {
            const Position3 next = at + random.vector<3>(-1, 1).normalized() * 0.5f;
            const BodyId link = add_bar<3>(world, at, next, radius, log_between(random, 1, mass_range)).id();
            join(world, BallJointDef{.body_a = previous, .body_b = link, .swing_limit = 0.7f, .twist_limit = twist}, at,
                 next - at);
            previous = link;
            at = next;
        }
        EXPECT_LT(greatest_gain(world, 0, dt, 180), 0.01f) << seed;
    }
}

/// A loose one is a pin or a hinge.
template <int D>
void add_random_joint(World<D>& world, Random& random, BodyId other, BodyId body, const Position<D>& anchor, float size,
                      bool is_loose) {
    constexpr std::array kinds{JointKind::Hinge, JointKind::Weld, JointKind::Slider, JointKind::Wheel};
    if (random.one_in(2)) {
        join(world, PinDef<D>{.body_a = other, .body_b = body}, anchor);
    } else if (random.one_in(4) && !is_loose) {
        join(world, DistanceJointDef<D>{.body_a = other, .body_b = body, .frame_a = {other ? Position<D>{} : anchor}});
    } else {
        const JointKind kind = is_loose ? JointKind::Hinge : kinds[random.below(kinds.size())];
        const float range = kind == JointKind::Hinge ? 1 : size / 2;
        join_kind(world, static_cast<int>(kind), other, body, anchor,
                  {.limit = {-range / 2, kind == JointKind::Wheel ? range / 4 : range}});
    }
}

/// A tree of bodies of all proportions, with some loops, hung from the world or dropped on the ground.
template <int D>
void add_random_mechanism(World<D>& world, Random& random, float size) {
    const float mass_range = log_between(random, 1, 10000);
    const bool is_hung = !random.one_in(3);
    const bool is_loose = random.one_in(2);
    std::vector<Body<D>> bodies;
    for (std::uint32_t count = 2 + random.below(14); bodies.size() < count;) {
        const bool is_first = bodies.empty();
        const std::size_t parent = is_first || random.one_in(2) ? bodies.size() - 1 : random.below(bodies.size());
        const Position<D> from = is_first ? Position<D>{0, 16 * size} : bodies[parent].position();
        const Position<D> at = from + random.vector<D>(-1, 1).normalized() * size;
        const float half_z = log_between(random, 0.002f, 0.4f);
        const Vec<D> half = vec<D>(0.5f, log_between(random, 0.002f, 0.4f), half_z);
        const Rotation<D> rotation = random.rotation<D>();
        const Body<D> body = add_massive<D>(world, Box<D>{half * size}, log_between(random, 1, mass_range),
                                            {.position = at, .rotation = rotation}, {.filter = {.group = -1}});
        const auto connect = [&](BodyId other, const Position<D>& anchor) {
            add_random_joint(world, random, other, body.id(), anchor, size, is_loose);
        };
        if (!is_first || is_hung) connect(is_first ? BodyId{} : bodies[parent].id(), (from + at) / 2);
        if (bodies.size() > 2 && random.one_in(8)) {
            const Body<D> other = bodies[random.below(bodies.size())];
            connect(other.id(), (other.position() + at) / 2);
        }
        bodies.push_back(body);
    }
}

/// Boxes of all masses and proportions, one above another, some with a fall between.
template <int D>
void add_random_stack(World<D>& world, Random& random, float size) {
    const float mass_range = log_between(random, 1, 10000);
    const float restitution = random.one_in(3) ? random.between(0, 0.9f) : 0;
    float top = 0;
    for (std::uint32_t count = 2 + random.below(20); count > 0; --count) {
        const float half_z = random.between(0.3f, 1);
        const float half_y = log_between(random, 0.1f, 0.6f);
        const Vec<D> half = vec<D>(random.between(0.3f, 1), half_y, half_z) * size;
        Position<D> at = random.vector<D>(-0.2f, 0.2f) * size;
        at.y = top + half.y + (random.one_in(4) ? random.between(0, size) : 0);
        top = at.y + half.y;
        add_massive<D>(world, Box<D>{half}, log_between(random, 1, mass_range), {.position = at},
                       {.material = {.restitution = restitution}});
    }
}

template <int D, class Build>
void expect_no_gain(const Build& build, std::uint32_t seed) {
    Random random(seed);
    const float size = log_between(random, 0.1f, 5);
    const float step = log_between(random, 1.0f / 500, 1.0f / 30);
    World<D> world;
    add_ground(world);
    build(world, random, size);
    EXPECT_LT(greatest_gain(world, 0, step, 200), 0.01f) << "seed " << seed << ", size " << size << ", step " << step;
}

template <int D, class Build>
void expect_no_gain(const Build& build) {
    for (std::uint32_t seed = 0; std::cmp_less(seed, rounds_or(60)); ++seed) expect_no_gain<D>(build, seed);
}

TEST_2D_3D(Energy, IsNotGainedByRandomMechanisms) {
    expect_no_gain<D>(add_random_mechanism<D>);
}

/// These gain energy if a link whose two greater moments differ by a few percent is solved as a symmetric top.
TEST(Energy3D, IsNotGainedByALinkThatIsNearlyATop) {
    for (const std::uint32_t seed : {126U, 236U, 636U}) expect_no_gain<3>(add_random_mechanism<3>, seed);
}

TEST_2D_3D(Energy, IsNotGainedByRandomStacks) {
    expect_no_gain<D>(add_random_stack<D>);
}

}  // namespace
}  // namespace strobe::test
