// Making many bodies in one call.

#include <string>

#include "support/invariants.hpp"
#include "support/rigs.hpp"

namespace strobe::test {
namespace {

template <int D>
std::vector<BodyDef<D>> scattered_defs(int count, Random& random) {
    std::vector<BodyDef<D>> defs;
    defs.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        defs.push_back({.type = static_cast<BodyType>(random.below(3)),
                        .position = random.vector<D>(1, 12),
                        .rotation = random.rotation<D>(),
                        .linear_velocity = random.vector<D>(-1, 1),
                        .enabled = !random.one_in(10),
                        .user_data = static_cast<std::uint64_t>(i)});
    }
    return defs;
}

TEST_2D_3D(Batches, GiveTheWorldThatSingleCallsGive) {
    Random random(1);
    World<D> batched;
    World<D> single;
    for (World<D>* world : {&batched, &single}) add_ground(*world);
    // Some outnumber the trees, and some do not.
    for (const int count : {3, 80, 0, 5, 1, 120}) {
        const std::vector<BodyDef<D>> defs = scattered_defs<D>(count, random);
        const Shape<D> shape = random.shape<D>(0.3f);
        const ColliderDef<D> collider{.pose = {random.vector<D>(-0.2f, 0.2f)},
                                      .material = {.friction = random.between(0, 1)}};
        std::vector<BodyId> ids;
        ids.reserve(defs.size());
        for (const BodyDef<D>& def : defs) ids.push_back(add(single, shape, def, collider).id());
        ASSERT_EQ(batched.create_bodies(defs, shape, collider), ids);
        ASSERT_EQ(broken_invariant(batched), "");
        for (World<D>* world : {&batched, &single}) run(*world, 0.2f);
        ASSERT_EQ(batched.state_hash(), single.state_hash()) << count;
    }
}

TEST_2D_3D(Batches, OneBadDefMakesNoneAndIsNamed) {
    std::string message;
    World<D> world({.on_error = [&](const Error& error) { message = error.message; }});
    std::vector<BodyDef<D>> defs(4);
    defs[2] = {.linear_damping = -1, .name = "crate"};
    const std::uint64_t before = world.state_hash();
    EXPECT_TRUE(world.create_bodies(defs, Ball<D>{}).empty());
    EXPECT_EQ(message, "World::create_bodies: linear_damping is -1, but must be from 0 to 1e+09 (def 2 \"crate\")");

    defs.assign(4, {.type = BodyType::Static});
    defs[3].type = BodyType::Dynamic;
    EXPECT_TRUE(world.create_bodies(defs, Plane<D>{}).empty());
    EXPECT_TRUE(message.ends_with("(def 3)")) << message;
    EXPECT_EQ(world.state_hash(), before);
}

TEST_2D_3D(Batches, MayTakeTheirNamesFromTheWorld) {
    World<D> world;
    const Body<D> model = add(world, Ball<D>{}, {.name = "a barrel of oil"});
    const std::vector<BodyDef<D>> defs(500, {.enabled = false, .name = model.name()});
    for (const BodyId id : world.create_bodies(defs, Ball<D>{}, {.name = model.name().substr(2, 6)})) {
        ASSERT_EQ(world.body(id).name(), "a barrel of oil");
        ASSERT_EQ(collider_of(world, world.body(id)).name(), "barrel");
    }
    EXPECT_EQ(world.bodies().size(), 501U);
}

}  // namespace
}  // namespace strobe::test
