// Misuse of a character is reported once, by name, and changes nothing.

#include <functional>
#include <limits>
#include <string>
#include <utility>

#include "engine/systems/character/walker.hpp"

namespace strobe::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// A character on the ground, in a world whose errors are kept.
template <int D>
struct Scene {
    Scene() {
        add_ground(world);
        hero.walk({1, 0}, 0.1f);
        hash = world.state_hash();
    }

    /// Checks what happened since the last call: one error, whose message has every one of `words`, and no change.
    void expect(ErrorCode code, std::initializer_list<std::string_view> words) {
        SCOPED_TRACE(*words.begin());
        const std::vector<Error> heard = std::exchange(errors, {});
        ASSERT_EQ(heard.size(), 1U);
        EXPECT_EQ(heard[0].code, code) << heard[0].message;
        for (const std::string_view word : words)
            EXPECT_NE(heard[0].message.find(word), std::string::npos) << word << " is not in: " << heard[0].message;
        EXPECT_EQ(world.state_hash(), hash);
    }

    std::vector<Error> errors;
    World<D> world{{.tag = 7, .on_error = [this](const Error& error) { errors.push_back(error); }}};
    Walker<D> hero{world, {.name = "hero"}};
    std::uint64_t hash = 0;
};

TEST_2D_3D(CharacterMisuse, ABadFieldOfTheDefIsNamed) {
    Scene<D> s;
    const auto expect_refused = [&](const CharacterDef<D>& def, std::string_view field) {
        EXPECT_FALSE(s.world.create_character(def)) << field;
        s.expect(ErrorCode::InvalidValue, {field, "create_character"});
    };
    using Def = CharacterDef<D>;
    const std::array<std::pair<float Def::*, std::string_view>, 7> numbers{{{&Def::radius, "radius"},
                                                                            {&Def::height, "height"},
                                                                            {&Def::max_slope, "max_slope"},
                                                                            {&Def::step_height, "step_height"},
                                                                            {&Def::snap_distance, "snap_distance"},
                                                                            {&Def::mass, "mass"},
                                                                            {&Def::max_push_force, "max_push_force"}}};
    for (const auto& [field, name] : numbers) {
        for (const float bad : {-0.01f, not_a_number, -infinity}) {
            Def def;
            def.*field = bad;
            expect_refused(def, name);
        }
    }
    expect_refused({.position = {not_a_number, 0}}, "position");
    expect_refused({.position = {0, 1e30f}}, "position");
    expect_refused({.radius = 0.019f}, "radius");
    expect_refused({.height = 0.59f}, "height");
    expect_refused({.height = 1e30f}, "height");
    expect_refused({.max_slope = 1.51f}, "max_slope");
    expect_refused({.up = {}}, "up");
    expect_refused({.up = {infinity, 0}}, "up");
    expect_refused({.name = std::string(100'000, 'x')}, "name");
}

TEST_2D_3D(CharacterMisuse, TheEndsOfEachRangeAreAllowedAndWork) {
    Scene<D> s;
    Walker<D> least(s.world, {{5, 0}, 0.02f, 0.04f, 0, 0, 0, {0, 1e-8f}, 0, 0});
    Walker<D> most(s.world, {.position = {20, 0}, .max_slope = 1.5f, .up = {0, 1e8f}});
    for (Walker<D>* walker : {&least, &most}) {
        walker->stand(0.1f);
        EXPECT_CLOSE(walker->drift({1, 0}, 1), 1, 0.01f);
        EXPECT_TRUE(walker->is_grounded());
    }
    EXPECT_TRUE(s.errors.empty());
}

TEST_2D_3D(CharacterMisuse, BadValuesForACallAreNamed) {
    Scene<D> s;
    const auto expect_bad = [&](std::string_view call, std::string_view value) {
        s.expect(ErrorCode::InvalidValue, {call, value, "hero"});
    };
    s.hero.move({not_a_number, 0}, dt);
    expect_bad("Character::move", "velocity is (nan");
    s.hero.move({1, 0}, -1);
    expect_bad("Character::move", "dt is -1");
    s.hero.move({1, 0}, infinity);
    expect_bad("Character::move", "dt is inf");
    EXPECT_FALSE(s.hero.set_height(0.5f));
    expect_bad("Character::set_height", "height is 0.5");
    for (const float radius : {0.0f, 1.0f, not_a_number}) {
        EXPECT_FALSE(s.hero.set_radius(radius));
        expect_bad("Character::set_radius", "radius is");
    }
    s.hero.set_velocity({infinity, 0});
    expect_bad("Character::set_velocity", "velocity is (inf");
    s.hero.set_position({0, infinity});
    expect_bad("Character::set_position", "position is (0, inf");
    s.hero.set_up({});
    expect_bad("Character::set_up", "up is zero");
    s.hero.set_max_slope(2);
    expect_bad("Character::set_max_slope", "is 2");
    s.hero.set_step_height(-1);
    expect_bad("Character::set_step_height", "is -1");
    s.hero.set_snap_distance(not_a_number);
    expect_bad("Character::set_snap_distance", "is nan");
    s.hero.set_mass(-1);
    expect_bad("Character::set_mass", "is -1");
    s.hero.set_max_push_force(-1);
    expect_bad("Character::set_max_push_force", "is -1");
}

TEST_2D_3D(CharacterMisuse, ItsBodyAndColliderRefuseWhatWouldUnmakeIt) {
    Scene<D> s;
    const Body<D> body = s.world.body(s.hero.body());
    const Collider<D> collider = s.world.collider(s.hero.collider());
    const auto expect_refused = [&](std::string_view call) { s.expect(ErrorCode::WrongKind, {call, "character"}); };
    body.set_type(BodyType::Dynamic);
    expect_refused("Body::set_type");
    body.set_linear_velocity({1, 0});
    expect_refused("Body::set_linear_velocity");
    body.set_angular_velocity(spin<D>(1));
    expect_refused("Body::set_angular_velocity");
    body.set_kinematic_target({});
    expect_refused("Body::set_kinematic_target");
    s.world.destroy(collider.id());
    expect_refused("World::destroy");
    collider.set_shape(Ball<D>{});
    expect_refused("Collider::set_shape");
    collider.set_pose({{1, 0}});
    expect_refused("Collider::set_pose");
    collider.set_sensor(true);
    expect_refused("Collider::set_sensor");
    collider.set_one_way(Vec<D>{0, 1});
    expect_refused("Collider::set_one_way");
}

TEST_2D_3D(CharacterMisuse, ANullStaleOrForeignIdGivesNeutralValues) {
    Scene<D> s;
    const CharacterId stale = s.world.create_character();
    s.world.destroy(stale);
    s.hash = s.world.state_hash();
    for (const CharacterId id : {CharacterId{}, stale, World<D>().create_character()}) {
        EXPECT_FALSE(s.world.contains(id));
        const Character<D> nobody = s.world.character(id);
        nobody.move({1, 0}, dt);
        s.expect(ErrorCode::InvalidId, {"Character::move"});
        s.world.destroy(id);
        s.expect(ErrorCode::InvalidId, {"World::destroy"});
        EXPECT_FALSE(nobody.body() || nobody.collider() || nobody.is_grounded() || nobody.ground() || nobody.wall() ||
                     nobody.ceiling() || nobody.is_crushed() || nobody.drop_through() || nobody.set_height(1));
        EXPECT_TRUE(nobody.position() == Position<D>{} && nobody.velocity() == Vec<D>{});
        EXPECT_EQ(std::exchange(s.errors, {}).size(), 11U);
    }
}

TEST_2D_3D(CharacterMisuse, ACallbackOfAMoveOrAStepMayReadButNotEdit) {
    std::function<void()> meddle = [] {};
    std::size_t refusals = 0;
    World<D> world({.on_error = [&](const Error& error) { refusals += error.code == ErrorCode::WorldLocked ? 1 : 0; },
                    .filter_pair = [&](const ColliderPair&) { return meddle(), true; }});
    const BodyId ground = add_ground(world).id();
    add_stack(world, 1, 5);
    Walker<D> walker(world);
    std::size_t calls = 0;
    meddle = [&] {
        ++calls;
        EXPECT_EQ(walker.height(), 1.8f);
        walker.move({9, 0}, 1);
        world.destroy(ground);
        world.destroy(walker.id());
        world.create_character();
    };
    EXPECT_TRUE(walker.walk({1, 0}, 0.5f));
    EXPECT_CLOSE(walker.x(), 0.5f, 1e-3f);
    EXPECT_GE(calls, 2U);
    EXPECT_TRUE(refusals == 4 * calls && world.error_count() == refusals);
}

}  // namespace
}  // namespace strobe::test
