// Impacts, the ids of materials, penetrations, shelter, two-sided level shapes, and a character's radius and velocity.

#include <functional>

#include "../0.1/stage.hpp"

namespace compatibility::release_0_2 {

using namespace release_0_1;

static_assert(std::is_same_v<Impact2, Impact<2>> && std::is_same_v<Impact3, Impact<3>>);
static_assert(std::is_same_v<Penetration2, Penetration<2>> && std::is_same_v<Penetration3, Penetration<3>>);
static_assert(Material2{}.id == 0 && !ChainOptions{}.two_sided && !MeshOptions{}.two_sided);

USE_2D_3D(impacts) {
    CHECK(!WorldDef<D>{}.impact_speed && World<D>({.impact_speed = 3}).impact_speed() == 3);
    World<D> world = strict_world<D>({});
    CHECK(world.impact_speed() == 1);
    world.set_impact_speed(2);
    const BodyId wall = add(world, Box<D>{all<D>(1)}, {.type = BodyType::Static}, {.material = {.id = 1}});
    const BodyId ball =
        add(world, Ball<D>{}, {.position = {0, 2}, .linear_velocity = {0, -4}}, {.material = {.id = 2}});
    world.body(ball).set_mass(3);

    std::vector<Impact<D>> impacts;
    for (int i = 0; i < 30; ++i) {
        world.step(dt);
        for (const Impact<D>& impact : world.events().impact) impacts.push_back(impact);
    }
    CHECK(impacts.size() == 1);
    for (const Impact<D>& impact : impacts) {
        const bool is_a = impact.body_a == wall;
        CHECK(impact.other(wall) == ball && impact.part_a == 0 && impact.part_b == 0);
        CHECK(impact.material_a == (is_a ? 1U : 2U) && impact.material_b == (is_a ? 2U : 1U));
        CHECK(is_near(impact.point.y, 1, 0.02f) && is_near(impact.normal.y, is_a ? 1.0f : -1.0f));
        CHECK(is_near(impact.approach_speed, 4, 0.05f) && is_near(impact.impulse, 12, 1.2f));
    }
}

USE_2D_3D(contact_materials) {
    ContactEdit<D> edited;
    World<D> world({.edit_contact = [&](ContactEdit<D>& contact) { edited = contact; }});
    add(world, Box<D>{all<D>(1)}, {.type = BodyType::Static}, {.material = {.id = 1}, .edits_contacts = true});
    const BodyId ball = add(world, Ball<D>{}, {.position = {0, 1.5f}}, {.material = {.id = 2}});
    world.step(dt);
    CHECK(edited.part == 0 && edited.material_a + edited.material_b == 3);
    CHECK(world.events().contact_begin.size() == 1 && world.body(ball).contacts().size() == 1);
    for (const ContactBegin<D>& begin : world.events().contact_begin)
        CHECK(begin.part == 0 && begin.material_a + begin.material_b == 3);
    for (const Contact<D>& contact : world.body(ball).contacts())
        CHECK(contact.part == 0 && contact.material == 2 && contact.other_material == 1);
}

USE_2D_3D(penetrations) {
    World<D> world = strict_world<D>();
    const BodyId ground = add_ground(world);
    std::array<Penetration<D>, 2> found;
    CHECK(world.collide_shape(Ball<D>{0.5f}, {{0, 0.4f}}, found) == 1);
    const Penetration<D>& first = found[0];
    CHECK(first.body == ground && world.collider(first.collider).body() == ground && first.user_data == 1);
    CHECK(is_near(first.point.y, 0) && is_near(first.normal.y, 1) && is_near(first.depth, 0.1f));
    CHECK(first.part == 0 && first.material == Material<D>{} && first != found[1]);
    CHECK(world.collide_shape(Ball<D>{0.5f}, {{0, 0.4f}}, found, {.ignore = ground}) == 0);
}

USE(predicates_are_copied) {
    std::function<bool(ColliderId)> function = [](ColliderId /*collider*/) { return true; };
    const Predicate copy = function;
    const Predicate reference = std::ref(function);
    function = [](ColliderId /*collider*/) { return false; };
    CHECK(copy({}) && !reference({}));
}

USE_2D_3D(shelter) {
    CHECK(!ExplosionDef<D>{}.walls_shelter);
    World<D> world = strict_world<D>();
    add(world, Box<D>{all<D>(1)}, {.type = BodyType::Static, .position = {2, 0}});
    const BodyId hidden = add(world, Ball<D>{}, {.position = {4, 0}});
    const BodyId exposed = add(world, Ball<D>{}, {.position = {-4, 0}});
    world.explode({.radius = 10, .impulse_per_area = 1, .walls_shelter = true});
    CHECK(world.body(hidden).linear_velocity().x == 0 && world.body(exposed).linear_velocity().x < 0);
}

template <int D, class Level>
void use_two_sided(const Result<Level>& level) {
    CHECK(level->is_two_sided() && !Level{}.is_two_sided());
    World<D> world = strict_world<D>();
    add(world, *level, {.type = BodyType::Static});
    CHECK(world.cast_ray_any({0, 1}, {0, -2}) && world.cast_ray_any({0, -1}, {0, 2}));
}

USE(two_sided) {
    use_two_sided<2>(Chain::from_points(std::array<Vec2, 2>{{{-1, 0}, {1, 0}}}, {.two_sided = true}));
    use_two_sided<3>(Mesh::from_triangles(std::array<Vec3, 3>{{{-1, 0, -1}, {0, 0, 1}, {1, 0, -1}}},
                                          std::array{0U, 1U, 2U}, {.two_sided = true}));
}

USE_2D_3D(character_radius_and_velocity) {
    World<D> world = strict_world<D>();
    add_ground(world);
    const Character<D> character = world.character(world.create_character({}));
    CHECK(character.set_radius(0.5f) && character.radius() == 0.5f);
    character.set_velocity({1, 2});
    CHECK(character.velocity() == Vec<D>{1, 2});
}

}  // namespace compatibility::release_0_2
