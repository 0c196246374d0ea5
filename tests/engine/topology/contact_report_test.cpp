// What `Contact`, `ContactBegin` and `ContactEdit` say of a contact.

#include <algorithm>

#include "support/levels.hpp"

namespace strobe::test {
namespace {

/// The height of a body's lowest point.
template <int D>
float lowest_height(World<D>& world, const Body<D>& body) {
    return collider_of(world, body).bounds().min.y;
}

TEST_2D_3D(ContactReport, SeparationIsThatOfThePoseAfterTheStep) {
    for (const bool is_level : {false, true}) {
        for (const Shape<D>& shape : sliders<D>()) {
            for (const float speed : {-0.3f, 0.05f, 0.5f, 3.0f}) {
                for (const float step : {1.0f / 30, 1.0f / 240}) {
                    World<D> world(weightless<D>());
                    is_level ? add_static(world, profile<D>(flat_points(-3, 3))) : add_ground(world);
                    const Body<D> body = add(world, shape, {.position = {0.4f, 0.255f}, .linear_velocity = {0, speed}});
                    world.step(step);
                    ASSERT_EQ(body.contacts().size(), 1U);
                    EXPECT_CLOSE(body.contacts()[0].separation, lowest_height(world, body), 3e-4f)
                        << is_level << " " << static_cast<int>(shape.kind()) << " " << speed << " " << step;
                }
            }
        }
    }
}

TEST_2D_3D(ContactReport, SeparationFollowsABodyThatIsPushedOutOfTheGround) {
    for (const bool is_level : {false, true}) {
        for (const Shape<D>& shape : sliders<D>()) {
            World<D> world;
            is_level ? add_static(world, profile<D>(flat_points(-3, 3))) : add_ground(world);
            const Body<D> body = add(world, shape, {.position = {0.4f, 0.17f}});
            for (int i = 0; i < 30; ++i) {
                world.step(dt);
                ASSERT_EQ(body.contacts().size(), 1U);
                EXPECT_CLOSE(body.contacts()[0].separation, lowest_height(world, body), 1e-3f)
                    << is_level << " " << static_cast<int>(shape.kind()) << " " << i;
            }
        }
    }
}

TEST_2D_3D(ContactReport, SeparationFollowsATumblingBody) {
    Random random(1);
    for (int i = 0; i < 60; ++i) {
        World<D> world;
        i % 2 == 0 ? add_static(world, profile<D>({{-50, 0}, {50, 0}}, 50)) : add_ground(world);
        const Shape<D> shape = random.shape<D>(random.between(0.1f, 0.6f));
        const Body<D> body = add(world, shape,
                                 {.position = vec<D>(20, 1, 10),
                                  .rotation = random.rotation<D>(),
                                  .angular_velocity = random.angular<D>(8)});
        float worst = 0;
        for (int step = 0; step < 120; ++step) {
            world.step(dt);
            for (const Contact<D>& contact : body.contacts())
                worst = std::max(worst, std::abs(contact.separation - lowest_height(world, body)));
        }
        EXPECT_LT(worst, 2e-3f) << i << " " << static_cast<int>(shape.kind());
    }
}

TEST_2D_3D(ContactReport, PartsAndMaterialsAreThoseUnderTheBody) {
    const std::array<Material<D>, 3> palette{{{.id = 10}, {.id = 11}, {.id = 12}}};
    const std::array<std::uint8_t, 3> indices{0, 1, 2};
    const Level<D> level = profile<D>({{0, 0}, {4, 0}, {8, 0}, {12, 0}}, 4, {palette, indices});
    for (const int index : {0, 1, 2}) {
        std::vector<ContactEdit<D>> edits;
        World<D> world({.edit_contact = [&](ContactEdit<D>& contact) { edits.push_back(contact); }});
        // Whichever is made first.
        const BodyId early = index == 1 ? world.create_body({.type = BodyType::Static}) : BodyId{};
        const Body<D> ball = add(world, Ball<D>{}, {.position = vec<D>(4 * static_cast<float>(index) + 1, 0.5f, 2)},
                                 {.material = {.id = 7}, .edits_contacts = true});
        const Body<D> ground = world.body(early ? early : world.create_body({.type = BodyType::Static}));
        world.create_collider(ground.id(), level, {.material = {.id = 99}});
        world.step(dt);

        const std::uint32_t under = 10 + static_cast<std::uint32_t>(index);
        const std::optional<Hit<D>> hit = world.cast_ray(ball.position(), {0, -1});
        ASSERT_TRUE(hit);
        EXPECT_EQ(hit->material.id, under);
        const auto expect_sides = [&](const auto& contact) {
            const bool is_a = contact.body_a == ground.id();
            EXPECT_EQ(contact.part, hit->part);
            EXPECT_EQ(std::pair(contact.material_a, contact.material_b),
                      is_a ? std::pair(under, 7U) : std::pair(7U, under));
        };
        ASSERT_EQ(world.events().contact_begin.size(), 1U);
        expect_sides(world.events().contact_begin[0]);
        ASSERT_FALSE(edits.empty());
        expect_sides(edits.back());

        const Contact<D> own = ball.contacts().at(0);
        const Contact<D> other = ground.contacts().at(0);
        EXPECT_EQ(std::tuple(own.part, own.material, own.other_material), std::tuple(hit->part, 7U, under));
        EXPECT_EQ(std::tuple(other.part, other.material, other.other_material), std::tuple(hit->part, under, 7U));
    }
}

TEST_2D_3D(ContactReport, MaterialsFollowASlideAndAnEdit) {
    const std::array<Material<D>, 2> palette{{{.friction = 0, .id = 1}, {.friction = 0, .id = 2}}};
    const std::array<std::uint8_t, 2> indices{0, 1};
    World<D> world;
    add_static(world, profile<D>({{-9, 0}, {0, 0}, {9, 0}}, 4, {palette, indices}));
    const Body<D> puck = add(world, cube<D>(0.25f), {.position = {-1, 0.25f}, .linear_velocity = {1, 0}});
    run(world, 0.2f);
    EXPECT_EQ(puck.contacts().at(0).other_material, 1U);
    run(world, 2);
    EXPECT_EQ(puck.contacts().at(0).other_material, 2U);

    const Body<D> table = add_static(world, cube<D>(1), {0, 10}, {.material = {.id = 3}});
    const Body<D> cup = add(world, cube<D>(0.25f), {.position = {0, 11.25f}}, {.material = {.id = 4}});
    run(world, 1);
    EXPECT_EQ(cup.contacts().at(0).other_material, 3U);
    EXPECT_EQ(cup.contacts().at(0).part, 0);
    collider_of(world, table).set_material({.id = 5});
    collider_of(world, cup).set_material({.id = 6});
    world.step(dt);
    EXPECT_EQ(cup.contacts().at(0).other_material, 5U);
    EXPECT_EQ(cup.contacts().at(0).material, 6U);
}

}  // namespace
}  // namespace strobe::test
