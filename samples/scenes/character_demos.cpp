#include "scenes/demos.hpp"

#include <algorithm>
#include <cmath>

namespace strobe::scenes {
namespace {

// The course runs along x. Lengths are in metres, and speeds in m/s.
constexpr float start_x = -10.5f;
constexpr float finish_x = 12;
constexpr float deck_height = 1.5f;
constexpr float half_width = 1.6f;
constexpr Range pit{-6, -1.5f};
constexpr Range beam{-0.3f, 0.9f};
constexpr Range ledge{4.2f, 6.6f};
constexpr float walking_speed = 3;
constexpr float jump_speed = 4.8f;

/// A box across the course. Its body's origin is the middle of its top.
template <int D>
BodyId add_block(World<D>& world, Range x, Range y, ColliderDef<D> collider = {}, BodyType type = BodyType::Static) {
    const Box<D> shape = box<D>((x.max - x.min) / 2, (y.max - y.min) / 2, half_width);
    collider.pose.position.y = -shape.half_extents.y;
    return add_body(world, shape, {.type = type, .position = {(x.min + x.max) / 2, y.max}}, collider);
}

/// Returns the ferry.
template <int D>
BodyId add_course(World<D>& world, float lane) {
    add_ground(world);
    for (int step = 0; step < 6; ++step) {
        const auto below = static_cast<float>(step);
        add_block(world, {0.4f * below - 9.4f, pit.min}, {0.25f * below, 0.25f * (below + 1)});
    }
    add_block(world, {pit.max, 1.8f}, {0, deck_height});
    add_block(world, beam, {deck_height + 1.2f, deck_height + 2.2f});
    add_block(world, {1.8f, ledge.min}, {0, deck_height}, {.material = {.surface_velocity = {-1.5f, 0}}});
    add_block(world, ledge, {deck_height - 0.1f, deck_height}, {.one_way = Vec<D>{0, 1}});
    add_block(world, {ledge.max, ledge.max + 0.3f}, {2.1f, 4});
    add_block(world, {10, 10.3f}, {0, 0.7f});

    // Damped, or it would swing back onto the next runner's head and jam there.
    const Position<D> hook = vec<D>(8.3f, 2.6f, lane);
    const BodyId sack = add_body(world, Capsule<D>{{0, -0.4f}, {0, 0.4f}, 0.25f},
                                 {.position = hook - Vec<D>{0, 0.9f}, .linear_damping = 5, .name = "sack"});
    world.body(sack).set_mass(5);
    world.create_joint(HingeJointDef<D>{.body_b = sack}, hook);
    return add_block(world, {pit.min, pit.min + 2}, {deck_height - 0.3f, deck_height}, {}, BodyType::Kinematic);
}

/// It waits a while at each side of the pit.
template <int D>
void drive_ferry(World<D>& world, BodyId ferry) {
    const float swing = std::clamp(-1.3f * cosine(1.2f * end_of_step(world)), -1.0f, 1.0f);
    const float x = (pit.min + pit.max) / 2 + swing * ((pit.max - pit.min) / 2 - 1);
    world.body(ferry).set_kinematic_target({{x, deck_height}});
}

template <int D>
bool is_in_pit(const Position<D>& feet) {
    return feet.x > pit.min && feet.x < pit.max && feet.y < 0.1f && (D == 2 || std::abs(feet[2]) < half_width);
}

/// Ducks near the beam, and falls or jumps.
template <int D>
void move(const World<D>& world, const Character<D>& character, const Vec<D>& wish, bool jumps) {
    const float x = character.position().x;
    character.set_height(x > beam.min - 0.6f && x < beam.max && character.position().y > 1 ? 1.0f : 1.8f);
    const float rise = jumps && character.is_grounded() ? jump_speed : character.velocity().y;
    character.move(wish + Vec<D>{0, rise} + world.gravity() * time_step, time_step);
}

/// Waits at the brink of the pit, drops through the ledge, jumps what is in the way, and starts over at the finish.
template <int D>
void run_course(const World<D>& world, const Character<D>& runner, float lane) {
    const Position<D> feet = runner.position();
    if (feet.x > finish_x || is_in_pit(feet)) return runner.set_position(vec<D>(start_x, 0, lane));

    const bool is_at_brink =
        feet.x > pit.min - 1 && feet.x < pit.max && !world.cast_ray_any(feet + Vec<D>{0.5f, 0.2f}, {0, -0.5f});
    const bool is_at_hurdle = feet.x > 9 && feet.x < 10;
    if (feet.x > (ledge.min + ledge.max) / 2) runner.drop_through();
    move(world, runner, {is_at_brink ? 0 : walking_speed, 0}, is_at_hurdle);
}

template <int D>
std::string describe(const World<D>& world, const ConstCharacter<D>& character) {
    const std::string speed = decimal(length(world.body(character.body()).linear_velocity()), 1) + " m/s";
    return speed + (character.is_grounded() ? " on the ground" : " in the air") +
           (character.wall() ? ", at a wall" : "");
}

template <int D>
Script<D> characters(World<D>& world) {
    constexpr float lane = -0.7f;
    const BodyId ferry = add_course(world, lane);
    const Position<D> home = vec<D>(start_x - 1.2f, 0, -lane);
    const CharacterId player = world.create_character({.position = home, .name = "player"});
    std::vector<CharacterId> runners;
    for (const Vec2& place :
         {Vec2{start_x, 0}, Vec2{pit.min + 1, deck_height}, Vec2{pit.max + 0.4f, deck_height}, Vec2{5, 0}})
        runners.push_back(world.create_character({.position = vec<D>(place.x, place.y, lane), .name = "runner"}));

    const auto play = [=](World<D>& stepped, const Controls& controls) {
        drive_ferry(stepped, ferry);
        for (const CharacterId runner : runners) run_course(stepped, stepped.character(runner), lane);
        if (is_in_pit(stepped.character(player).position())) stepped.character(player).set_position(home);
        if (D == 2 && controls.stick.y < 0) stepped.character(player).drop_through();
        const Vec<D> wish = swivel<D>(controls.yaw) * vec<D>(controls.stick.x, 0, -controls.stick.y);
        move(stepped, stepped.character(player), wish.normalized() * (1.5f * walking_speed), controls.action);
    };
    return {.before_step = play,
            .status = [player](const World<D>& shown) { return describe(shown, shown.character(player)); },
            .labels = {{home + Vec<D>{0, 2.4f}, "you"},
                       {{-8.2f, 4}, "stairs"},
                       {{-3.75f, 4}, "ferry"},
                       {{0.3f, 4.3f}, "beam"},
                       {{3, 4}, "conveyor"},
                       {{5.4f, 4.6f}, "one-way"},
                       {{8.3f, 3.2f}, "sack"},
                       {{10.6f, 3.6f}, "hurdle"}}};
}

}  // namespace

template <int D>
void add_character_demos(std::vector<Scene>& scenes) {
    scenes.push_back(make_scene<D>(
        "characters", "Four characters run a course. Steer the fifth with W, A, S, D, and jump with Space.",
        {{0, 2.5f}, 11.5f, -0.15f, 0.3f}, characters<D>));
}

template void add_character_demos<2>(std::vector<Scene>&);
template void add_character_demos<3>(std::vector<Scene>&);

}  // namespace strobe::scenes
