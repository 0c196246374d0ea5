#include "games/platformer/walkthrough.hpp"

#include "games/platformer/kind.hpp"

#include <cmath>
#include <memory>
#include <string>

namespace strobe::platformer {
namespace {

using Input = Game::Input;
using Script = games::Script<Input>;

/// Left, right or neither, as on a keyboard. It lets go early, since stopping takes a moment.
float run_toward(const Game& game, float x) {
    const float gap = x - game.hero().position().x - 0.07f * game.hero().velocity().x;
    return std::abs(gap) < 0.15f ? 0 : std::copysign(1.0f, gap);
}

bool stands_at(const Game& game, float x) {
    return game.hero().is_grounded() && std::abs(game.hero().position().x - x) < 0.3f;
}

bool stands_on(const Game& game, Kind kind) {
    const std::optional<CharacterContact2> ground = game.hero().ground();
    return ground && kind_of(ground->user_data) == kind;
}

Input wait() {
    return {};
}

void run_to(Script& script, const Game& game, float x) {
    script.play(
        "run to x = " + std::to_string(x), [&game, x] { return Input{.run = run_toward(game, x)}; },
        [&game, x] { return stands_at(game, x); });
}

/// Jumps until it stands at `to.x`, and no lower than `to.y`.
void jump_to(Script& script, const Game& game, Position2 to) {
    script.play(
        "jump to x = " + std::to_string(to.x),
        [&game, to] {
            return Input{.run = run_toward(game, to.x), .jump = {.pressed = game.hero().is_grounded(), .held = true}};
        },
        [&game, to] { return stands_at(game, to.x) && game.hero().position().y > to.y - 0.2f; });
}

void break_a_brick(Script& script, const Game& game) {
    const auto is_brick = [&game](int column) {
        return static_cast<Tile>(game.tile_map().cell({column, 5})) == Tile::Brick;
    };
    run_to(script, game, 2.5f);
    script.play(
        "jump into a brick",
        [&game] {
            return Input{.jump = {game.hero().is_grounded(), true}};
        },
        [=] { return !is_brick(2); });
    script.expect("it broke that brick, and not the next", [=] { return is_brick(1); });
    script.play(
        "rewind", [] { return Input{.rewind = true}; }, [=] { return is_brick(2); });
}

void cross_the_tiles(Script& script, const Game& game) {
    run_to(script, game, 5.5f);
    jump_to(script, game, {8, 4});
    run_to(script, game, 10.5f);
    jump_to(script, game, {14.6f, 3});
    run_to(script, game, 20.5f);
    script.expect("the hero ran and jumped over tiles", [&game] { return stands_on(game, Kind::Tiles); });
    script.expect("sensors gave it three coins", [&game] { return game.state().coins == 3; });
}

void use_the_one_way_platforms(Script& script, const Game& game) {
    jump_to(script, game, {20.5f, 9});
    script.expect("it jumped up through one-way platforms", [&game] { return stands_on(game, Kind::OneWay); });
    run_to(script, game, 29.5f);
    script.expect("a one-way platform holds it", [&game] { return stands_on(game, Kind::OneWay); });
    script.play(
        "drop", [] { return Input{.drop = true}; }, [&game] { return stands_on(game, Kind::Tiles); });
    script.expect("it dropped through", [&game] { return game.hero().position().y < 3.1f; });
}

void climb_the_crates(Script& script, const Game& game) {
    // The two crates, which start 3 m apart, end up against the wall at x = 42.
    run_to(script, game, 39.9f);
    jump_to(script, game, {41.3f, 4});
    script.expect("it pushed the crates to the wall, and stands on one",
                  [&game] { return stands_on(game, Kind::Crate); });
    jump_to(script, game, {43, 6});
}

/// Waits at `from` for a mover to come, walks on, and stands still until it has gone all the way.
void ride(Script& script, const Game& game, const Mover& mover, float from, const std::string& name) {
    const auto is_at = [&game, &mover](const Position2& end) {
        return distance(game.world().body(mover.body).position(), end) < 0.05f;
    };
    run_to(script, game, from);
    script.play("see the " + name + " away", wait, [=, &mover] { return !is_at(mover.start); });
    script.play("see the " + name + " come", wait, [=, &mover] { return is_at(mover.start); });
    run_to(script, game, mover.start.x);
    script.play("ride the " + name, wait, [=, &mover] { return is_at(mover.start + mover.travel); });
    script.expect("the " + name + " carried it", [&game, &mover] {
        return stands_on(game, Kind::Mover) && distance(game.hero().position(), mover.start + mover.travel) < 1;
    });
}

void cross_the_bridge(Script& script, const Game& game) {
    const ConstBody2 plank = game.world().body(game.level().planks.at(4));
    const auto unloaded = std::make_shared<float>();
    run_to(script, game, 63);
    script.note([=] { *unloaded = plank.position().y; });
    run_to(script, game, plank.position().x);
    script.play("weigh the bridge down", wait, [=] { return plank.position().y < *unloaded - 0.1f; });
    script.expect("the rope bridge sags under it", [&game] { return stands_on(game, Kind::Plank); });
    run_to(script, game, 69);
    jump_to(script, game, {71, 4.5f});
    script.play(
        "jump off the bridge",
        [&game] {
            return Input{.run = run_toward(game, 78), .jump = {game.hero().wall().has_value(), true}};
        },
        [&game] { return stands_at(game, 78); });
}

void fetch_the_key(Script& script, const Game& game) {
    struct Moment {
        int steps = 0;
        std::uint64_t hash = 0;
    };
    const auto before = std::make_shared<Moment>();
    script.note([=, &game] { *before = {game.state().steps, game.world().state_hash()}; });
    script.play(
        "dive for the key", [&game] { return Input{.run = run_toward(game, 81.5f)}; },
        [&game] { return game.state().hurt; });
    script.expect("it took the key, and fell on the spikes", [&game] { return game.has_key(); });
    script.play(
        "rewind", [] { return Input{.rewind = true}; }, [=, &game] { return game.state().steps == before->steps; });
    script.expect("a rewind brought back the same world, bit for bit",
                  [=, &game] { return game.world().state_hash() == before->hash && !game.state().hurt; });
    run_to(script, game, 79.6f);
    jump_to(script, game, {83.7f, 6});
}

}  // namespace

Script walkthrough(const Game& game) {
    Script script;
    break_a_brick(script, game);
    cross_the_tiles(script, game);
    use_the_one_way_platforms(script, game);
    climb_the_crates(script, game);
    ride(script, game, game.level().movers.at(0), 47.4f, "ferry");
    cross_the_bridge(script, game);
    fetch_the_key(script, game);
    ride(script, game, game.level().movers.at(1), 85.3f, "lift");
    script.play(
        "reach the flag", [] { return Input{.run = 1}; }, [&game] { return game.is_won(); });
    script.expect("it has every coin", [&game] { return game.state().coins == game.level().coin_count; });
    return script;
}

}  // namespace strobe::platformer
