#pragma once

/// @file
/// The rules of the playground.

#include "games/common/walker.hpp"
#include "games/playground/car.hpp"
#include "games/playground/dummy.hpp"
#include "games/playground/gun.hpp"
#include "games/playground/level.hpp"

#include <strobe/strobe.hpp>

#include <vector>

namespace strobe::playground {

class Game {
public:
    /// What the player asks for in one step.
    struct Input {
        Vec2 stick{};              ///< To the right and forwards, each from -1 to 1. In the car, steering and throttle.
        float heading = 0;         ///< The way that is forwards on foot: the camera's.
        Position3 aim{};           ///< Where a shot should land.
        games::JumpButton jump{};  ///< In the car, the brake.
        bool shoot = false;
        bool use = false;  ///< Pressed, to get into or out of the car.

        void forget_presses() { jump.pressed = shoot = use = false; }
    };

    struct Score {
        int cans = 0;
        int dummies = 0;
        int gates = 0;
        bool star = false;
        int steps = 0;  ///< Until the game was won.
    };

    /// The gun is this far above the hero's feet, in metres.
    static constexpr float gun_height = 1.25f;

    Game();

    void step(const Input& input);

    [[nodiscard]] World3& world() { return world_; }
    [[nodiscard]] const World3& world() const { return world_; }
    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] const Car& car() const { return car_; }
    [[nodiscard]] const std::vector<Dummy>& dummies() const { return dummies_; }
    [[nodiscard]] ConstCharacter3 hero() const { return world_.character(hero_); }
    /// The body that the player is in: the hero's or the car's.
    [[nodiscard]] ConstBody3 player() const { return world_.body(is_driving() ? car_.chassis() : hero().body()); }
    /// The way that it faces.
    [[nodiscard]] float heading() const { return heading_; }
    [[nodiscard]] bool is_driving() const { return !world_.body(hero().body()).is_enabled(); }
    [[nodiscard]] bool is_near_car() const;
    /// Null once all have been passed.
    [[nodiscard]] BodyId next_gate() const;
    [[nodiscard]] const Score& score() const { return score_; }
    [[nodiscard]] bool is_won() const;

private:
    void walk(const Input& input);
    void get_out();
    void keep_score();

    World3 world_;
    Level level_;
    Car car_;
    std::vector<BodyId> shelved_cans_;
    std::vector<Dummy> dummies_;
    CharacterId hero_;
    games::Walker<3> walker_;
    Gun gun_;
    float heading_ = 0;
    Score score_;
};

}  // namespace strobe::playground
