#include "games/platformer/level.hpp"

#include "games/platformer/bridge.hpp"
#include "games/platformer/kind.hpp"
#include "games/platformer/map.hpp"

#include <algorithm>
#include <cmath>

namespace strobe::platformer {
namespace {

using constants::pi;

constexpr Vec2 to_floor{0, -0.5f};  // From the middle of a cell.
constexpr float slab_half_height = 0.15f;
constexpr Vec2 to_slab{0, 0.5f - slab_half_height};  // A slab's top is its cell's.

BodyId add_fixed(World2& world, const Position2& position, const Shape2& shape, const ColliderDef2& def) {
    const BodyId body = world.create_body({.type = BodyType::Static, .position = position});
    world.create_collider(body, shape, def);
    return body;
}

void add_sensor(World2& world, const Position2& position, const Shape2& shape, Kind kind) {
    add_fixed(world, position, shape, {.sensor = true, .user_data = user_data(kind)});
}

void add_crate(World2& world, const Position2& position) {
    const BodyId crate = world.create_body({.position = position, .name = "crate"});
    world.create_collider(crate, Box2{{0.48f, 0.48f}}, {.user_data = user_data(Kind::Crate)});
}

Mover add_mover(World2& world, const Position2& start, const Vec2& travel, float period) {
    const BodyId body = world.create_body({.type = BodyType::Kinematic, .position = start, .name = "platform"});
    world.create_collider(body, Box2{{1.45f, slab_half_height}}, {.user_data = user_data(Kind::Mover)});
    return {body, start, travel, period};
}

/// A solid bar, inside a wider sensor that notices who comes with the key.
void add_gate(World2& world, const Position2& foot) {
    const BodyId gate =
        add_fixed(world, foot + Vec2{0, 1.5f}, Box2{{0.3f, 1.5f}}, {.user_data = user_data(Kind::Gate)});
    world.create_collider(gate, Box2{{1.2f, 1.5f}}, {.sensor = true, .user_data = user_data(Kind::Lock)});
}

/// Adds what a row of `length` like cells stands for. `middle` is that of them all.
void add_run(World2& world, Level& level, char cell, const Position2& middle, float length) {
    const float half = length / 2;
    switch (cell) {
        case '=':
            add_fixed(world, middle + to_slab, Box2{{half, slab_half_height}},
                      {.one_way = Vec2{0, 1}, .user_data = user_data(Kind::OneWay)});
            break;
        case 'o':
            add_sensor(world, middle, Circle{0.3f}, Kind::Coin);
            ++level.coin_count;
            break;
        case '~': level.planks = add_bridge(world, level.tiles, middle + Vec2{-half, 0.5f}, length); break;
        case '^': add_sensor(world, middle + to_floor / 2, Box2{{half, 0.25f}}, Kind::Spikes); break;
        case 'K': add_sensor(world, middle, Circle{0.5f}, Kind::Key); break;
        case '!': add_sensor(world, middle + Vec2{0, 1}, Box2{{0.2f, 1.5f}}, Kind::Flag); break;
        case 'G': add_gate(world, middle + to_floor); break;
        case 'C': add_crate(world, middle); break;
        case 'F': level.movers.push_back(add_mover(world, middle + to_slab, {9, 0}, 7)); break;
        case 'L': level.movers.push_back(add_mover(world, middle + to_slab, {0, 6}, 6)); break;
        case '@': level.start = middle + to_floor; break;
        default: break;
    }
}

Grid2 tile_map() {
    constexpr std::string_view symbols = " :#B";  // By `Tile`.
    std::vector<std::uint8_t> cells;
    for (int row = 0; row < map_height; ++row) {
        for (int column = 0; column < map_width; ++column) {
            const std::size_t tile = symbols.find(cell_at(column, row));
            cells.push_back(static_cast<std::uint8_t>(tile != std::string_view::npos ? tile : 0));
        }
    }
    return *Grid2::from_cells({map_width, map_height}, cells, 1);
}

/// How many cells from this one to the right make one thing.
int run_length(int column, int row) {
    constexpr std::string_view joined = "=~^";
    const char cell = cell_at(column, row);
    int length = 1;
    while (joined.find(cell) != std::string_view::npos && cell_at(column + length, row) == cell) ++length;
    return length;
}

}  // namespace

Position2 Mover::position_at(float seconds) const {
    // The wave is too tall, and clipping it makes a pause at each end.
    return start + travel * std::clamp(0.5f - 0.56f * std::cos(2 * pi * seconds / period), 0.0f, 1.0f);
}

Level build_level(World2& world) {
    Level level;
    level.tiles = world.create_body({.type = BodyType::Static, .name = "tiles"});
    level.tile_map = world.create_collider(level.tiles, tile_map(), {.user_data = user_data(Kind::Tiles)});
    for (int row = 0; row < map_height; ++row) {
        for (int column = 0; column < map_width; column += run_length(column, row)) {
            const auto length = static_cast<float>(run_length(column, row));
            const Position2 middle{static_cast<float>(column) + length / 2, static_cast<float>(row) + 0.5f};
            add_run(world, level, cell_at(column, row), middle, length);
        }
    }
    return level;
}

}  // namespace strobe::platformer
