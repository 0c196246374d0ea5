// The game's `edit_contact` decides what stops a character, and what carries it.

#include "engine/systems/character/walker.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(CharacterContactEdits, ItPassesADoorOnlyWhileTheGameDisablesTheContact) {
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic, BodyType::Dynamic}) {
        for (const float speed : {2.0f, 100.0f}) {
            bool is_open = false;
            World<D> world({.edit_contact = [&](ContactEdit<D>& contact) {
                contact.enabled = !is_open || contact.user_data_a + contact.user_data_b != 7;
            }});
            add_ground(world);
            const Body<D> door = add_block(world, {1, 0}, {2, 3}, type, {.density = 1000, .edits_contacts = true});
            Walker<D> walker(world, {.user_data = 7});
            walker.walk({speed, 0}, 1);
            EXPECT_CLOSE(walker.x(), 0.7f, touch);
            is_open = true;
            EXPECT_TRUE(walker.walk({speed, 0}, 10 / speed));
            EXPECT_CLOSE(walker.position(), {10.7f, 0}, touch);
            EXPECT_CLOSE(door.position(), {1.5f, 3}, touch);
        }
    }
}

TEST_2D_3D(CharacterContactEdits, ItFallsThroughAFloorWhoseContactIsDisabled) {
    for (const bool is_surface : {false, true}) {
        for (const bool is_own : {false, true}) {
            bool is_solid = true;
            World<D> world({.edit_contact = [&](ContactEdit<D>& contact) { contact.enabled = is_solid; }});
            const ColliderDef<D> def{.edits_contacts = !is_own};
            is_surface ? add_static(world, profile<D>({{-5, 0}, {5, 0}}), {}, def) : add_ground(world, def);
            Walker<D> walker(world);
            world.collider(walker.collider()).set_edits_contacts(is_own);
            EXPECT_TRUE(walker.stand(1));
            is_solid = false;
            walker.stand(1);
            EXPECT_CLOSE(walker.y(), -g / 2, g * dt) << is_surface << is_own;
        }
    }
}

TEST_2D_3D(CharacterContactEdits, TheNormalRunsFromAToB) {
    BodyId hero;
    World<D> world({.edit_contact = [&](ContactEdit<D>& contact) {
        contact.enabled = (contact.body_b == hero ? contact.normal.x : -contact.normal.x) > 0.9f;
    }});
    add_ground(world);
    add_block(world, {1, 0}, {1.1f, 3}, BodyType::Static, {.edits_contacts = true});
    Walker<D> walker(world);
    hero = walker.body();
    walker.walk({3, 0}, 1);
    EXPECT_GT(walker.x(), 2.9f);
    walker.walk({-3, 0}, 2);
    EXPECT_CLOSE(walker.x(), 1.4f, touch);
}

TEST_2D_3D(CharacterContactEdits, AnEditedSurfaceVelocityCarriesIt) {
    BodyId hero;
    World<D> world({.edit_contact = [&](ContactEdit<D>& contact) {
        contact.surface_velocity = {contact.body_b == hero ? 2.0f : -2.0f, 0};
    }});
    add_ground(world, {.edits_contacts = true});
    Walker<D> walker(world);
    hero = walker.body();
    EXPECT_TRUE(walker.stand(2));
    EXPECT_CLOSE(walker.position(), {4, 0}, 2 * dt + touch);
    EXPECT_CLOSE(walker.inherited_velocity(), {2, 0}, 1e-3f);
}

TEST_2D_3D(CharacterContactEdits, ABodyWhoseContactIsDisabledDoesNotPushIt) {
    for (const BodyType type : {BodyType::Kinematic, BodyType::Dynamic}) {
        World<D> world({.edit_contact = [](ContactEdit<D>& contact) { contact.enabled = false; }});
        add_ground(world);
        const Body<D> ghost =
            add(world, cube<D>(1), {.type = type, .position = {-3, 1}, .linear_velocity = {6, 0}, .gravity_scale = 0},
                {.edits_contacts = true});
        Walker<D> walker(world);
        EXPECT_LT(walker.drift({}, 1), touch);
        EXPECT_CLOSE(ghost.position(), {3, 1}, touch);
    }
}

}  // namespace
}  // namespace strobe::test
