// Characters.

#include <optional>
#include <utility>

#include "stage.hpp"

namespace compatibility::release_0_1 {

USE_2D_3D(character_defaults) {
    const CharacterDef<D> def;
    CHECK(def.position == Position<D>{} && def.radius == 0.3f && def.height == 1.8f && def.max_slope == pi / 4);
    CHECK(def.step_height == 0.35f && is_near(def.snap_distance, 0.4f) && def.up == Vec<D>{0, 1});
    CHECK(def.mass == (D == 2 ? 1.0f : 80.0f) && def.max_push_force == 1000);
    CHECK(is_near(CharacterDef<D>{.radius = 0.6f, .step_height = 1}.snap_distance, 1.1f));
    CHECK(def.filter == Filter{} && def.name.empty() && def.user_data == 0);
}

USE_2D_3D(character_fields) {
    World<D> world = strict_world<D>();
    const CharacterId id = world.create_character({.position = {1, 2},
                                                   .radius = 0.5f,
                                                   .height = 3,
                                                   .max_slope = 1,
                                                   .step_height = 0.25f,
                                                   .snap_distance = 0.75f,
                                                   .up = {0, 2},
                                                   .mass = 4,
                                                   .max_push_force = 5,
                                                   .filter = {.group = 6},
                                                   .name = "hero",
                                                   .user_data = 7});
    const ConstCharacter<D> character = std::as_const(world).character(id);
    CHECK(world.contains(id) && world.characters() == std::vector{id} && character.id() == id);
    CHECK(character.position() == Position<D>{1, 2} && character.radius() == 0.5f && character.height() == 3);
    CHECK(character.max_slope() == 1 && character.step_height() == 0.25f && character.snap_distance() == 0.75f);
    CHECK(is_near(character.up(), {0, 1}) && character.mass() == 4 && character.max_push_force() == 5);
    const BodyId body = character.body();
    CHECK(world.body(body).character() == id && world.body(body).name() == "hero" && world.body(body).user_data() == 7);
    CHECK(world.collider(character.collider()).filter().group == 6);

    const Character<D> editable = world.character(id);
    CHECK(editable.set_height(2));
    CHECK(editable.set_up({1, 0}));
    editable.set_position({8, 9});
    editable.set_max_slope(0.5f);
    editable.set_step_height(0.125f);
    editable.set_snap_distance(0);
    editable.set_mass(10);
    editable.set_max_push_force(11);
    editable.set_inherited_velocity({12, 0});
    CHECK(character.height() == 2 && is_near(character.up(), {1, 0}) && is_near(character.position(), {8, 9}));
    CHECK(character.max_slope() == 0.5f && character.step_height() == 0.125f && character.snap_distance() == 0);
    CHECK(character.mass() == 10 && character.max_push_force() == 11 &&
          character.inherited_velocity() == Vec<D>{12, 0});

    world.destroy(id);
    CHECK(!world.contains(id) && !world.contains(body));
}

USE_2D_3D(walking) {
    World<D> world = strict_world<D>();
    const BodyId ground = add_ground(world);
    const BodyId wall = add(world, Box<D>{all<D>(2)}, {.type = BodyType::Static, .position = {4, 2}});
    const BodyId roof = add(world, Box<D>{all<D>(2)}, {.type = BodyType::Static, .position = {0, 4}});
    const Character<D> character = world.character(world.create_character());
    const auto move = [&](const Vec<D>& velocity, int steps) {
        for (int i = 0; i < steps; ++i) {
            character.move(velocity, dt);
            world.step(dt);
        }
    };
    move({3, -1}, 10);
    const std::optional<CharacterContact<D>> under = character.ground();
    REQUIRE(character.is_grounded() && under && is_near(character.velocity(), {3, 0}, 0.01f) &&
            !character.is_crushed());
    CHECK(under->body == ground && under->collider == world.body(ground).colliders()[0] && under->user_data == 1);
    CHECK(is_near(under->point, {0.5f, 0}, 0.05f) && is_near(under->normal, {0, 1}, 0.01f));
    CHECK(under->velocity == Vec<D>{} && under->angular_velocity == Angular<D>{});
    CHECK(under->part == 0 && under->material == Material<D>{});

    move({3, -1}, 60);
    CHECK(character.wall() && character.wall()->body == wall && is_near(character.position().x, 1.7f, 0.05f));
    CHECK(!character.set_height(3) && !character.drop_through());
    move({0, 5}, 5);
    CHECK(character.ceiling() && character.ceiling()->body == roof && !character.is_grounded());

    world.collider(under->collider).set_one_way(Vec<D>{0, 1});
    move({0, -5}, 10);
    CHECK(character.drop_through());
    move({0, -5}, 10);
    CHECK(character.position().y < -0.5f);
}

}  // namespace compatibility::release_0_1
