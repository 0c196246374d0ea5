#include "games/playground/walkthrough.hpp"

#include "games/playground/directions.hpp"
#include "games/playground/kind.hpp"
#include "games/playground/pond.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace strobe::playground {
namespace {

using Input = Game::Input;
using Script = games::Script<Input>;

/// From the player to a place on the map, whatever its height.
Vec3 way_to(const Game& game, const Position3& place) {
    Vec3 way = place - game.player().position();
    way.y = 0;
    return way;
}

Input walk_toward(const Game& game, const Position3& place) {
    return {.stick = {0, 1}, .heading = heading_of(way_to(game, place))};
}

bool stands_on(const Game& game, Kind kind) {
    const std::optional<CharacterContact3> ground = game.hero().ground();
    return ground && kind_of(ground->user_data) == kind;
}

void walk_to(Script& script, const Game& game, float x, float z) {
    const Position3 place{x, 0, z};
    script.play(
        "walk to x = " + std::to_string(x) + ", z = " + std::to_string(z),
        [&game, place] { return walk_toward(game, place); },
        [&game, place] { return game.hero().is_grounded() && length(way_to(game, place)) < 0.3f; });
}

/// Fires at `target`, one ball at a time, until `done`.
void shoot(Script& script, const Game& game, const std::string& name, BodyId target, Script::Condition done) {
    const auto fire = [&game, target, steps = 0]() mutable {
        return Input{.aim = game.world().body(target).center_of_mass(), .shoot = ++steps % 45 == 1};
    };
    script.play("shoot " + name, fire, std::move(done));
}

void wade_in_the_pond(Script& script, const Game& game) {
    const ConstBody3 raft = game.world().body(game.level().raft);
    walk_to(script, game, 6, 12);
    script.expect("the hero wades into the pond", [&game] { return game.hero().position().y < water_level - 0.5f; });
    script.play(
        "wait for the raft to fall asleep", [] { return Input{}; }, [raft] { return !raft.is_awake(); });
    script.expect("the raft floats half under water",
                  [raft] { return std::abs(raft.position().y - water_level) < 0.01f; });
}

void shoot_the_cans(Script& script, const Game& game) {
    walk_to(script, game, 0, 1);
    script.expect("the cans and the dummies stand until they are hit",
                  [&game] { return game.score().cans == 0 && game.score().dummies == 0; });
    script.expect("the concave tub has caught its ball", [&game] {
        const Position3 ball = game.world().body(game.level().tub_ball).position();
        return length(game.world().body(game.level().tub).local_point(ball)) < 0.6f;
    });
    for (const BodyId can : game.level().cans) {
        const ConstBody3 body = game.world().body(can);
        shoot(script, game, "a can", can,
              [body, start = body.position()] { return distance(body.position(), start) > 3; });
    }
    script.expect("balls knocked every can off the shelf", [&game] { return game.score().cans == 5; });
}

void shoot_the_dummies(Script& script, const Game& game) {
    walk_to(script, game, 4.5f, -1);
    for (const Dummy& dummy : game.dummies()) {
        shoot(script, game, "a dummy", dummy.chest,
              [&game, &dummy] { return game.world().body(dummy.head).center_of_mass().y < 0.8f; });
    }
    const auto is_whole = [&world = game.world()](const Dummy& dummy) {
        return distance(world.body(dummy.head).center_of_mass(), world.body(dummy.chest).center_of_mass()) < 0.5f;
    };
    script.expect("the ragdolls fell, each in one piece",
                  [=, &game] { return game.score().dummies == 3 && std::ranges::all_of(game.dummies(), is_whole); });
}

Input drive_toward(const Game& game, const Position3& place) {
    const float turn = turn_between(game.heading(), heading_of(way_to(game, place)));
    const float safe_speed = std::abs(turn) > 0.3f ? 7 : 12;
    return {.stick = {std::clamp(-3 * turn, -1.0f, 1.0f), game.car().speed(game.world()) < safe_speed ? 1.0f : 0.0f}};
}

void drive_the_course(Script& script, const Game& game) {
    const ConstBody3 top_crate = game.world().body(game.level().crates.back());
    const Position3 road{40, 0, 2};
    script.play(
        "get into the car", [] { return Input{.use = true}; }, [&game] { return game.is_driving(); });
    script.play(
        "ram the crates", [&game, road] { return drive_toward(game, road); },
        [&game] { return game.player().position().x > 27; });
    for (const BodyId gate : game.level().gates) {
        script.play(
            "drive through a gate", [&game, gate] { return drive_toward(game, game.world().body(gate).position()); },
            [&game, gate] { return game.next_gate() != gate; });
    }
    script.expect("the car drove over the hills, through every gate", [&game] { return game.score().gates == 5; });
    script.expect("it brought down the crates",
                  [top_crate, start = top_crate.position()] { return distance(top_crate.position(), start) > 2; });
    script.play(
        "brake", [] { return Input{.jump = {.held = true}}; },
        [&game] { return std::abs(game.car().speed(game.world())) < 0.2f; });
    script.play(
        "get out of the car", [] { return Input{.use = true}; }, [&game] { return !game.is_driving(); });
}

void fetch_the_star(Script& script, const Game& game) {
    walk_to(script, game, -27, 8);
    script.expect("the hero got out, and walks on a slope of the terrain", [&game] {
        const std::optional<CharacterContact3> ground = game.hero().ground();
        return ground && kind_of(ground->user_data) == Kind::Terrain && ground->normal.y < 0.999f;
    });
    walk_to(script, game, -8, 3);
    walk_to(script, game, -8, -3);
    script.expect("it walks up the stairs without a jump", [&game] { return stands_on(game, Kind::Stair); });
    walk_to(script, game, -8, -8.7f);
    const auto leap = [&game] {
        Input input = walk_toward(game, {-8, 0, -13});
        input.jump = {.pressed = game.hero().position().z > -9, .held = true};
        return input;
    };
    script.play("jump to the star", leap, [&game] { return game.score().star && game.hero().is_grounded(); });
    script.expect("it jumped the gap, and took the star", [&game] { return stands_on(game, Kind::Stone); });
}

}  // namespace

Script walkthrough(const Game& game) {
    Script script;
    wade_in_the_pond(script, game);
    shoot_the_cans(script, game);
    shoot_the_dummies(script, game);
    drive_the_course(script, game);
    fetch_the_star(script, game);
    return script;
}

}  // namespace strobe::playground
