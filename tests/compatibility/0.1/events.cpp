// Events, contacts, and the game's say in them.

#include "stage.hpp"

namespace compatibility::release_0_1 {

USE_2D_3D(contact_events) {
    World<D> world = strict_world<D>();
    const BodyId ground = add_ground(world);
    const BodyId ball =
        add(world, Ball<D>{}, {.position = {0, 0.5f}, .linear_velocity = {0, -0.5f}, .user_data = 3}, {.user_data = 2});
    const ColliderId skin = world.body(ball).colliders()[0];
    const ColliderId floor = world.body(ground).colliders()[0];
    world.step(dt);
    const Events<D> events = world.events();
    REQUIRE(events.contact_begin.size() == 1 && events.body_moved.size() == 1);
    const ContactBegin<D>& begin = events.contact_begin[0];
    const ColliderPair& pair = begin;
    CHECK(pair.involves(ball) && pair.involves(skin) && pair.other(ball) == ground && pair.other(skin) == floor);
    CHECK(pair.other(pair.body_b) == pair.body_a && pair.other(pair.collider_a) == pair.collider_b);
    CHECK(!pair.involves(BodyId{}) && !pair.other(ColliderId{}) && pair.user_data_a + pair.user_data_b == 3);
    CHECK(is_near(begin.point, {}, 0.01f) && is_near(begin.normal, {0, pair.body_b == ball ? 1.0f : -1.0f}));
    CHECK(is_near(begin.approach_speed, 0.5f, 0.2f));
    const BodyMoved<D>& moved = events.body_moved[0];
    CHECK(moved.body == ball && moved.pose == world.body(ball).pose() && moved.user_data == 3);

    for (int i = 0; i < 600 && world.body(ball).is_awake(); ++i) world.step(dt);
    const std::vector<Contact<D>> contacts = world.body(ball).contacts();
    REQUIRE(world.events().body_slept.size() == 1 && contacts.size() == 1);
    const BodyEvent slept = world.events().body_slept[0];
    CHECK(slept.body == ball && slept.user_data == 3);
    const Contact<D>& contact = contacts[0];
    CHECK(contact.collider == skin && contact.other_collider == floor && contact.other_body == ground);
    CHECK(is_near(contact.point, {}, 0.01f) && is_near(contact.normal, {0, 1}) &&
          is_near(contact.separation, 0, 0.01f));
    CHECK(is_near(contact.impulse / (world.body(ball).mass() * dt), {0, 10}, 0.5f));

    world.destroy(ground);
    world.step(dt);
    CHECK(world.events().contact_end.size() == 1 && world.events().body_woke.size() == 1);
}

USE_2D_3D(sensor_events) {
    World<D> world = strict_world<D>({});
    const BodyId sensor = add(world, Ball<D>{}, {.type = BodyType::Static}, {.sensor = true, .user_data = 1});
    const BodyId visitor = add(world, Ball<D>{}, {}, {.user_data = 2});
    world.step(dt);
    REQUIRE(world.events().sensor_begin.size() == 1);
    const ColliderPair pair = world.events().sensor_begin[0];
    CHECK(pair.body_a == sensor && pair.body_b == visitor && pair.user_data_a == 1 && pair.user_data_b == 2);
    world.body(visitor).set_position({5, 0});
    world.step(dt);
    CHECK(world.events().sensor_end.size() == 1);
}

USE_2D_3D(breaking_joints) {
    World<D> world = strict_world<D>();
    const BodyId body = world.create_body();
    const JointId joint = world.create_joint(WeldJointDef<D>{.body_b = body, .break_force = 1, .user_data = 4});
    world.step(dt);
    REQUIRE(world.events().joint_broken.size() == 1);
    const JointBroken<D>& broken = world.events().joint_broken[0];
    CHECK(broken.joint == joint && !world.contains(joint) && !broken.body_a && broken.body_b == body);
    CHECK(broken.user_data == 4 && broken.force.y > 1 && is_near(broken.torque, Angular<D>{}));
}

USE_2D_3D(contact_callbacks) {
    std::vector<ContactEdit<D>> seen;
    World<D> world({.filter_pair = [](const ColliderPair& pair) { return pair.user_data_a + pair.user_data_b == 1; },
                    .edit_contact =
                        [&](ContactEdit<D>& contact) {
                            seen.push_back(contact);
                            contact.enabled = false;
                        }});
    add_ground(world);
    const BodyId filtered = add(world, Ball<D>{}, {.position = {5, 0.5f}}, {.user_data = 9});
    const BodyId edited =
        add(world, Ball<D>{}, {.position = {0, 0.5f}},
            {.material = {.friction = 0.15f, .restitution = 0.5f, .rolling_resistance = 0.1f}, .edits_contacts = true});
    run(world, 30);
    REQUIRE(world.body(filtered).position().y < 0 && world.body(edited).position().y < 0 && !seen.empty());
    const ContactEdit<D>& first = seen[0];
    CHECK(first.involves(edited) && is_near(first.point, {}) && is_near(std::abs(first.normal.y), 1) &&
          is_near(first.separation, 0));
    CHECK(first.enabled && is_near(first.friction, 0.3f) && first.restitution == 0.5f &&
          first.rolling_resistance == 0.1f);
    CHECK(first.surface_velocity == Vec<D>{});
}

}  // namespace compatibility::release_0_1
