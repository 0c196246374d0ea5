#include "games/playground/gun.hpp"

#include "games/common/time.hpp"
#include "games/playground/kind.hpp"

namespace strobe::playground {
namespace {

constexpr float muzzle_speed = 36;  // In m/s.
constexpr float reload_seconds = 0.2f;
constexpr float ball_seconds = 6;

}  // namespace

void Gun::update(World3& world) {
    for (Shot& shot : shots_) ++shot.steps_old;
    if (shots_.empty() || games::seconds_of(shots_.front().steps_old) < ball_seconds) return;
    world.destroy(shots_.front().ball);
    shots_.pop_front();
}

void Gun::fire(World3& world, const Position3& muzzle, const Position3& aim) {
    if (!is_loaded()) return;
    // In a flight of t seconds it drops by g t^2 / 2, which an upward speed of g t / 2 makes good.
    const float flight_seconds = distance(muzzle, aim) / muzzle_speed;
    const Vec3 velocity = muzzle_speed * (aim - muzzle).normalized() - world.gravity() * (flight_seconds / 2);

    // It crosses a dummy's arm in a fraction of a step, so it must be swept against moving bodies too.
    const BodyId ball =
        world.create_body({.position = muzzle, .linear_velocity = velocity, .bullet = true, .name = "ball"});
    world.create_collider(ball, Sphere{0.14f},
                          {.density = 350,
                           .material = {.restitution = 0.3f, .rolling_resistance = 0.1f},
                           .filter = {.group = hero_group},
                           .user_data = user_data(Kind::Ball)});
    shots_.push_back({ball});
}

bool Gun::is_loaded() const {
    return shots_.empty() || games::seconds_of(shots_.back().steps_old) >= reload_seconds;
}

}  // namespace strobe::playground
