#include "games/platformer/looks.hpp"

#include "games/common/brush.hpp"
#include "games/platformer/kind.hpp"

#include <array>
#include <cmath>

namespace strobe::platformer {
namespace {

using Brush = games::Brush<2>;

constexpr Color white{255, 255, 255};
constexpr Color black{20, 22, 30};
constexpr Color earth{104, 80, 70};
constexpr Color grass{104, 204, 96};
constexpr Color brick{200, 96, 64};
constexpr Color blue{90, 180, 255};
constexpr Color violet{190, 130, 255};
constexpr Color wood{226, 150, 72};
constexpr Color rope{226, 204, 160};
constexpr Color red{255, 84, 92};
constexpr Color gold{255, 220, 60};
constexpr Color mint{70, 255, 210};
constexpr Color pink{255, 130, 170};
constexpr Color tower{44, 58, 104};
constexpr Color bedrock{66, 52, 50};

const Hull2& spike() {
    static const Hull2 hull = *Hull2::from_points(std::array<Vec2, 3>{{{-0.25f, -0.25f}, {0.25f, -0.25f}, {0, 0.45f}}});
    return hull;
}

const Hull2& pennant() {
    static const Hull2 hull = *Hull2::from_points(std::array<Vec2, 3>{{{0, 0}, {1.4f, 0.45f}, {0, 0.9f}}});
    return hull;
}

/// Fills the width of a box with copies of `piece`, each `width` wide.
void repeat(const Brush& brush, const Shape2& box, const Shape2& piece, float width, Color color) {
    const float half = box.get_if<Box2>()->half_extents.x;
    for (long index = 0; index < std::lround(2 * half / width); ++index) {
        brush(piece, color, {{width * (static_cast<float>(index) + 0.5f) - half, 0}});
    }
}

void draw_tiles(DebugDraw2& renderer, const Grid2& tiles) {
    for (int row = 0; row < tiles.size()[1]; ++row) {
        for (int column = 0; column < tiles.size()[0]; ++column) {
            const Brush brush{&renderer, {{static_cast<float>(column) + 0.5f, static_cast<float>(row) + 0.5f}}};
            const auto tile = static_cast<Tile>(tiles.cell({column, row}));
            if (tile == Tile::Earth || tile == Tile::Grass) brush(Box2{{0.5f, 0.5f}}, earth);
            if (tile == Tile::Grass) brush(Box2{{0.5f, 0.13f}}, grass, {{0, 0.37f}});
            if (tile != Tile::Brick) continue;
            brush(Box2{{0.5f, 0.25f}}, brick, {{0, -0.25f}});
            for (const float x : {-0.25f, 0.25f}) brush(Box2{{0.25f, 0.25f}}, brick, {{x, 0.25f}});
        }
    }
}

void draw_key(const Brush& brush) {
    brush(Circle{0.2f}, mint, {{-0.25f, 0}});
    brush(Box2{{0.3f, 0.06f}}, mint, {{0.15f, 0}});
    for (const float x : {0.2f, 0.39f}) brush(Box2{{0.055f, 0.08f}}, mint, {{x, -0.12f}});
}

void draw_hero(const Brush& brush, const Game& game, const Shape2& capsule) {
    const float facing = game.state().facing;
    brush(capsule, game.state().hurt ? red : pink);
    for (const float x : {-0.02f, 0.2f}) {
        brush(Circle{0.105f}, white, {{facing * x, 0.86f}});
        brush(Circle{0.05f}, black, {{facing * (x + 0.035f), 0.86f}});
    }
    if (game.has_key()) draw_key({brush.renderer, brush.frame * Pose2{{0, 1.6f}}});
}

}  // namespace

void draw_backdrop(DebugDraw2& renderer, float camera_x) {
    constexpr float parallax = 0.6f;
    for (int index = -6; index < 24; ++index) {
        const auto place = static_cast<float>(index);
        const Brush brush{&renderer, {{3.1f * place + parallax * camera_x, 0}}};
        brush(Box2{{1.3f, 7.5f + 3 * std::sin(2.4f * place)}}, tower);
    }
    Brush{&renderer, {{camera_x, -5}}}(Box2{{100, 5}}, bedrock);
}

void draw_ropes(DebugDraw2& renderer, const Game& game, float fraction) {
    constexpr Vec2 rail{0, 0.9f};
    std::optional<Position2> previous;
    for (const BodyId plank : game.level().planks) {
        const Position2 foot = game.world().body(plank).interpolated_pose(fraction).position;
        renderer.line(foot, foot + rail, rope);
        if (previous) renderer.line(*previous + rail, foot + rail, rope);
        previous = foot;
    }
}

void draw_thing(DebugDraw2& renderer, const Game& game, const DrawnShape2& drawn) {
    const Brush brush{&renderer, drawn.pose};
    const float bob = 0.07f * std::sin(4 * games::seconds_of(game.state().steps) + drawn.pose.position.x);
    switch (kind_of(drawn.user_data)) {
        case Kind::Hero: return draw_hero(brush, game, drawn.shape);
        case Kind::Tiles: return draw_tiles(renderer, *drawn.shape.get_if<Grid2>());
        case Kind::OneWay: return brush(drawn.shape, blue);
        case Kind::Mover: return brush(drawn.shape, violet);
        case Kind::Plank: return brush(drawn.shape, rope);
        case Kind::Gate: return brush(drawn.shape, mint);
        case Kind::Coin: return brush(drawn.shape, gold, {{0, bob}});
        case Kind::Lock: return;
        case Kind::Crate: brush(drawn.shape, wood); return brush(Box2{{0.32f, 0.32f}}, wood);
        case Kind::Spikes: return repeat(brush, drawn.shape, spike(), 0.5f, red);
        case Kind::Key:
            if (!game.has_key()) draw_key({&renderer, drawn.pose * Pose2{{0, bob}}});
            return;
        case Kind::Flag: brush(Box2{{0.06f, 1.5f}}, white); return brush(pennant(), gold, {{0.06f, 0.55f}});
    }
}

}  // namespace strobe::platformer
