#include "fuzz/driver/calls.hpp"

namespace strobe::fuzz {

template <int D>
void CharacterCalls<D>::create(Session<D>& session) {
    constexpr std::size_t most_characters = 5;
    if (session.world().characters().size() >= most_characters) {
        session.edit([&] { session.world().destroy(session.character_id()); });
        return;
    }
    session.edit([&] { session.world().create_character(session.values.character()); });
}

template <int D>
void CharacterCalls<D>::move(Session<D>& session) {
    Input& input = session.input;
    const Character<D> character = session.world().character(session.character_id());
    const Vec<D> velocity = session.values.vector(input.one_in(4) ? 60 : 5);
    const float dt = input.flag() ? input.number(0, 0.25f) : 1.0f / 60;
    for (std::size_t moves = 1 + input.below(4); moves > 0; --moves) {
        session.edit([&] { character.move(velocity, dt); });
        if (session.world().contains(character.id()) && character.is_grounded()) ++session.reach.moves_on_ground;
    }
}

template <int D>
void CharacterCalls<D>::edit(Session<D>& session) {
    Input& input = session.input;
    Values<D>& values = session.values;
    const Character<D> character = session.world().character(session.character_id());
    const float radius = session.world().contains(character.id()) ? character.radius() : values.unit;
    const float height = session.world().contains(character.id()) ? character.height() : values.unit;
    const float least_radius = std::min(radius, 0.05f * values.unit);
    session.edit([&] {
        input.pick(
            "edit character",                                                                          //
            [&] { session.world().destroy(character.id()); },                                          //
            [&] { character.drop_through(); },                                                         //
            [&] { character.set_height(input.number(2, 8) * radius); },                                //
            [&] { character.set_radius(std::max(input.number(0.1f, 0.5f) * height, least_radius)); },  //
            [&] { character.set_velocity(values.vector(20)); },                                        //
            [&] { character.set_precise_position(values.precise_position()); },                        //
            [&] { character.set_position(values.position()); },                                        //
            [&] { character.set_up(values.direction()); },                                             //
            [&] { character.set_inherited_velocity(values.vector(20)); },                              //
            [&] { character.set_max_slope(input.number(0, 1.5f)); },                                   //
            [&] { character.set_step_height(values.zero_or(2) * values.unit); },                       //
            [&] { character.set_snap_distance(values.zero_or(2) * values.unit); },                     //
            [&] { character.set_mass(values.zero_or(200)); },                                          //
            [&] { character.set_max_push_force(values.zero_or(1e4f)); });
    });
}

template <int D>
void CharacterCalls<D>::read(Session<D>& session) {
    const World<D>& world = session.world();
    const ConstCharacter<D> character = world.character(session.character_id());
    session.read([&] {
        REQUIRE(world.contains(character.body()) == world.contains(character.id()));
        REQUIRE(world.contains(character.collider()) == world.contains(character.id()));
        REQUIRE_SOUND(character.position());
        REQUIRE(std::isfinite(character.precise_position().x));
        REQUIRE_SOUND(character.velocity());
        REQUIRE_SOUND(character.inherited_velocity());
        REQUIRE_SOUND(character.up());
        REQUIRE_SOUND(character.ground());
        REQUIRE_SOUND(character.wall());
        REQUIRE_SOUND(character.ceiling());
        REQUIRE(character.is_grounded() == character.ground().has_value() || !session.is_free());
        REQUIRE(character.height() >= 2 * character.radius() && character.max_slope() <= 1.5f);
        REQUIRE(character.step_height() >= 0 && character.snap_distance() >= 0);
        REQUIRE(character.mass() >= 0 && character.max_push_force() >= 0);
        static_cast<void>(character.is_crushed());
    });
}

template struct CharacterCalls<2>;
template struct CharacterCalls<3>;

}  // namespace strobe::fuzz
