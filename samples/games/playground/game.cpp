#include "games/playground/game.hpp"

#include "games/playground/directions.hpp"
#include "games/playground/kind.hpp"

#include <algorithm>

namespace strobe::playground {
namespace {

constexpr games::Gait gait{
    .speed = 6, .ground_acceleration = 50, .air_acceleration = 22, .jump_height = 1.3f, .rise_seconds = 0.38f};
constexpr float turn_share = 0.25f;  // Of the way that the hero has still to turn, in each step.
constexpr float car_reach = 4.5f;    // In metres from its middle.

}  // namespace

Game::Game()
    : level_(build_level(world_)),
      car_(world_, {6.5f, 0, 2}),
      shelved_cans_(level_.cans),
      dummies_{add_dummy(world_, {5.5f, 0, -7}), add_dummy(world_, {7.5f, 0, -6.5f}), add_dummy(world_, {9.5f, 0, -6})},
      hero_(world_.create_character({.position = {0, 0, 9},
                                     .filter = {.group = hero_group},
                                     .name = "hero",
                                     .user_data = user_data(Kind::Hero)})) {}

void Game::step(const Input& input) {
    if (!is_won()) ++score_.steps;
    if (input.use && is_driving()) {
        get_out();
    } else if (input.use && is_near_car()) {
        world_.body(hero().body()).set_enabled(false);
    }

    gun_.update(world_);
    if (is_driving()) {
        car_.drive(world_, {.throttle = input.jump.held ? 0 : input.stick.y,
                            .brake = input.jump.held ? 1.0f : 0.0f,
                            .steer = input.stick.x});
        heading_ = car_.heading(world_);
    } else {
        car_.drive(world_, {.brake = 1, .handbrake = 1});
        walk(input);
    }
    world_.step(games::step_seconds);
    for (Dummy& dummy : dummies_) dummy.fall_if_hit(world_);
    keep_score();
}

void Game::walk(const Input& input) {
    const Vec2 stick = input.stick / std::max(1.0f, length(input.stick));
    const Vec3 direction = turn_to(input.heading) * Vec3{stick.x, 0, -stick.y};
    walker_.move(world_.character(hero_), gait, direction, input.jump);

    if (input.shoot) {
        gun_.fire(world_, hero().position() + gun_height * up, input.aim);
        heading_ = heading_of(input.aim - hero().position());
    } else if (gun_.is_loaded() && stick != Vec2{}) {
        heading_ += turn_share * turn_between(heading_, heading_of(direction));
    }
}

/// By whichever door has room, or else onto the roof.
void Game::get_out() {
    const Character3 character = world_.character(hero_);
    const Shape3 capsule = world_.collider(character.collider()).shape();
    const Position3 seat = world_.body(car_.chassis()).position();
    Position3 feet = seat + 1.5f * up;
    for (const float side : {2.0f, -2.0f}) {
        Position3 door = seat + turn_to(heading_) * Vec3{side, 0, 0};
        // On a hillside, the ground may be higher than the seat.
        if (const auto ground = world_.cast_ray(door + 1.5f * up, -1.5f * up)) door = ground->point + 0.3f * up;
        if (!world_.overlap_shape_any(capsule, {door})) feet = door;
    }
    character.set_position(feet);
    world_.body(character.body()).set_enabled(true);
}

void Game::keep_score() {
    const Events3 events = world_.events();
    for (const ColliderPair& sensed : events.sensor_begin) {
        if (sensed.body_a == level_.star && sensed.body_b == hero().body()) {
            world_.destroy(level_.star);
            score_.star = true;
        }
        if (sensed.body_a == next_gate() && sensed.body_b == car_.chassis()) ++score_.gates;
    }
    for (const ColliderPair& left : events.sensor_end) {
        if (kind_of(left.user_data_a) == Kind::Shelf)
            score_.cans += static_cast<int>(std::erase(shelved_cans_, left.body_b));
    }
    score_.dummies = static_cast<int>(std::ranges::count(dummies_, false, &Dummy::is_standing));
}

bool Game::is_near_car() const {
    return distance(hero().position(), world_.body(car_.chassis()).position()) < car_reach;
}

BodyId Game::next_gate() const {
    return score_.gates < std::ssize(level_.gates) ? level_.gates[static_cast<std::size_t>(score_.gates)] : BodyId{};
}

bool Game::is_won() const {
    return score_.star && !next_gate() && shelved_cans_.empty() && score_.dummies == std::ssize(dummies_);
}

}  // namespace strobe::playground
