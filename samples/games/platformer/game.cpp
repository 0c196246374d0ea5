#include "games/platformer/game.hpp"

#include "games/platformer/kind.hpp"

namespace strobe::platformer {
namespace {

constexpr Vec2 gravity{0, -25};  // On Earth's, crates would seem to float beside so quick a jump.
constexpr games::Gait gait{
    .speed = 7, .ground_acceleration = 70, .air_acceleration = 45, .jump_height = 2.3f, .rise_seconds = 0.38f};
constexpr std::size_t history_steps = 360;

}  // namespace

Game::Game()
    : world_({.gravity = gravity}),
      level_(build_level(world_)),
      hero_(world_.create_character({.position = level_.start,
                                     .radius = 0.35f,
                                     .height = 1.2f,
                                     .step_height = 0.25f,
                                     .mass = 2,
                                     .max_push_force = 45,  // Enough for two crates.
                                     .name = "hero",
                                     .user_data = user_data(Kind::Hero)})),
      history_(history_steps) {}

void Game::step(const Input& input) {
    use_saved_game(input);
    rewinding_ = input.rewind && !state_.won;
    if (rewinding_) return history_.pop(world_, state_);
    if (state_.hurt) return;
    history_.push(world_, state_);

    if (!state_.won) ++state_.steps;
    for (const Mover& mover : level_.movers) {
        world_.body(mover.body).set_kinematic_target({mover.position_at(games::seconds_of(state_.steps))});
    }
    move_hero(state_.won ? Input{} : input);
    world_.step(games::step_seconds);

    for (const ColliderPair& sensed : world_.events().sensor_begin) {
        if (kind_of(sensed.user_data_b) == Kind::Hero) touch(sensed);
    }
    if (hero().is_crushed()) state_.hurt = true;
}

void Game::move_hero(const Input& input) {
    const Character2 character = world_.character(hero_);
    if (input.drop) character.drop_through();
    if (input.run != 0) state_.facing = input.run > 0 ? 1 : -1;
    state_.walker.move(character, gait, {input.run, 0}, input.jump);
    if (const std::optional<CharacterContact2> ceiling = character.ceiling()) break_brick(*ceiling);
}

// The cells belong to the world, so a rewind brings the brick back.
void Game::break_brick(const CharacterContact2& ceiling) {
    if (ceiling.collider != level_.tile_map) return;
    const GridCell2 cell = tile_map().cell_of_part(ceiling.part);
    if (static_cast<Tile>(tile_map().cell(cell)) == Tile::Brick) world_.collider(level_.tile_map).set_cell(cell, 0);
}

// The sensor is always `a`. Destroying bodies while reading events is safe.
void Game::touch(const ColliderPair& sensed) {
    switch (kind_of(sensed.user_data_a)) {
        case Kind::Coin:
            world_.destroy(sensed.body_a);
            ++state_.coins;
            break;
        case Kind::Lock:
            if (has_key_) world_.destroy(sensed.body_a);
            break;
        case Kind::Key: has_key_ = true; break;
        case Kind::Spikes: state_.hurt = true; break;
        case Kind::Flag: state_.won = true; break;
        default: break;
    }
}

}  // namespace strobe::platformer
