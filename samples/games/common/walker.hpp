#pragma once

/// @file
/// How running and jumping feel. The engine says where a character can go, and the game how fast it wants to.

#include "games/common/time.hpp"

#include <strobe/strobe.hpp>

#include <algorithm>

namespace strobe::games {

struct Gait {
    float speed = 0;                ///< In m/s.
    float ground_acceleration = 0;  ///< In m/s^2.
    float air_acceleration = 0;     ///< Likewise.
    float jump_height = 0;          ///< In metres, with the button held.
    float rise_seconds = 0;         ///< From the ground to the top of that jump.
};

struct JumpButton {
    bool pressed = false;  ///< Since the last step.
    bool held = false;
};

/// Drives a character whose up is y. It is plain data, so a game rewinds it by copying it.
template <int D>
class Walker {
public:
    /// Call once before each step. `direction` is level, and at most 1 long.
    void move(const Character<D>& character, const Gait& gait, const Vec<D>& direction, JumpButton jump) {
        since_grounded_ = character.is_grounded() ? 0 : since_grounded_ + step_seconds;
        since_pressed_ = jump.pressed ? 0 : since_pressed_ + step_seconds;

        Vec<D> velocity = character.velocity();
        Vec<D> change = gait.speed * direction - velocity;
        change.y = 0;
        const float acceleration = character.is_grounded() ? gait.ground_acceleration : gait.air_acceleration;
        velocity += change.normalized() * std::min(length(change), acceleration * step_seconds);

        // A rise of h in a time t starts at v = 2 h / t, under a gravity of v / t.
        const float jump_speed = 2 * gait.jump_height / gait.rise_seconds;
        const float gain = jump_speed / gait.rise_seconds * step_seconds;
        const float weight = velocity.y <= 0 ? falling_weight : jump.held ? 1 : released_weight;
        velocity.y -= weight * gain;
        velocity.y = std::max(velocity.y, -terminal_speed);
        if (since_grounded_ < grace_seconds && since_pressed_ < grace_seconds) {
            velocity.y = jump_speed - gain / 2;  // The mean over the first step.
            since_grounded_ = since_pressed_ = grace_seconds;
        }
        character.move(velocity, step_seconds);
    }

private:
    /// A jump still counts this long after running off a ledge, or before landing.
    static constexpr float grace_seconds = 0.11f;
    // Multiples of gravity. A quick fall feels crisp, and letting go of the button cuts a jump short.
    static constexpr float falling_weight = 1.4f;
    static constexpr float released_weight = 3;
    static constexpr float terminal_speed = 22;  ///< In m/s.

    float since_grounded_ = grace_seconds;
    float since_pressed_ = grace_seconds;
};

}  // namespace strobe::games
