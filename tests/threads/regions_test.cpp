// A large island is solved by region on several threads, which must change no bit.

#include "support/schedulers.hpp"
#include "support/worlds.hpp"

namespace strobe::test {
namespace {

/// A wall on a turning kinematic floor, with joints to the world, to that floor and across the wall, and a plinth that
/// runs out of colours. Bodies come and go as it runs. It is cut by index if its boxes are in order, and else by place.
template <int D>
std::uint64_t hash_of_wall(const WorldDef<D>& def, int base, int steps, bool is_shuffled) {
    World<D> world(def);
    const BodyId floor = add(world, Box<D>{vec<D>(200, 1, 5)},
                             {.type = BodyType::Kinematic, .position = {0, -2}, .angular_velocity = spin<D>(0.01f)})
                             .id();
    add(world, Box<D>{vec<D>(static_cast<float>(base), 0.5f, 1)}, {.position = {0, -0.5f}});
    add_pyramid(world, base);
    const std::vector<BodyId> bodies = world.bodies();
    Random random(1);
    const auto any_box = [&] { return bodies[2 + random.below(bodies.size() / 2)]; };
    for (std::size_t i = 2; is_shuffled && i < bodies.size(); ++i) {
        const Body<D> box = world.body(bodies[i]);
        const Body<D> other = world.body(bodies[i + random.below(bodies.size() - i)]);
        const Position<D> position = box.position();
        box.set_position(other.position());
        other.set_position(position);
    }
    for (int i = 0; i < 40; ++i) {
        for (const BodyId other : {BodyId{}, floor, bodies[1]})
            world.create_joint(DistanceJointDef<D>{.body_a = other, .body_b = any_box(), .collide_connected = true});
        world.create_joint(DistanceJointDef<D>{.body_a = any_box(), .body_b = floor, .collide_connected = true});
    }

    for (int step = 0; step < steps; ++step) {
        if (step % 3 == 1) world.destroy(bodies[bodies.size() - static_cast<std::size_t>(step)]);
        if (step % 5 == 2) {
            add(world, Ball<D>{},
                {.position = {random.between(-5, 5), static_cast<float>(base)}, .linear_velocity = {0, -50}},
                {.material = {.restitution = 0.5f}});
        }
        world.step(dt);
    }
    EXPECT_GT(world.stats().solver.overflow_count, 0);
    EXPECT_EQ(world.error_count(), 0U);
    return world.state_hash();
}

template <int D>
void expect_the_bits_of_one_thread(bool is_shuffled) {
    ThreadScheduler scheduler(3);
    const int base = D == 2 ? 60 : 36;
    const std::uint64_t expected = hash_of_wall<D>({}, base, 20, is_shuffled);
    for (const int threads : {2, 3, 5}) {
        EXPECT_EQ(hash_of_wall<D>({.threads = threads, .scheduler = &scheduler}, base, 20, is_shuffled), expected)
            << threads << " threads";
    }
}

TEST_2D_3D(Regions, CutByIndexGiveTheBitsOfOneThread) {
    expect_the_bits_of_one_thread<D>(false);
}

TEST_2D_3D(Regions, CutByPlaceGiveTheBitsOfOneThread) {
    expect_the_bits_of_one_thread<D>(true);
}

}  // namespace
}  // namespace strobe::test
