#include "games/playground/looks.hpp"

#include "games/common/brush.hpp"
#include "games/playground/directions.hpp"
#include "games/playground/kind.hpp"
#include "games/playground/terrain.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

namespace strobe::playground {
namespace {

using Brush = games::Brush<3>;

constexpr Color grass{104, 160, 84};
constexpr Color long_grass{97, 152, 80};
constexpr Color dirt{178, 150, 108};
constexpr Color bark{110, 78, 56};
constexpr Color leaves{52, 128, 78};
constexpr Color sand{226, 204, 160};
constexpr Color stone{168, 172, 186};
constexpr Color charcoal{48, 50, 60};
constexpr Color white{245, 245, 245};
constexpr Color pink{255, 120, 165};
constexpr Color red{235, 60, 56};
constexpr Color wood{214, 140, 66};
constexpr Color violet{170, 116, 240};
constexpr Color blue{44, 112, 235};
constexpr Color ice{190, 226, 250};
constexpr Color gold{255, 212, 40};
constexpr Color gold_glass{255, 212, 40, 70};
constexpr Color water{50, 140, 220, 150};
constexpr Color mint{70, 235, 170};

/// The triangles of `field` that are of one colour: the road's, or those of a chequered lawn.
Mesh patch_of(const HeightField& field, Color color) {
    std::vector<Vec3> corners;
    for (int part = 0; part < field.part_count(); ++part) {
        const int cell = part / 2;
        const bool is_long = (cell + cell / (field.columns() - 1)) % 2 == 1;
        const bool is_road = static_cast<Surface>(field.material_index(part)) == Surface::Road;
        const Color lawn = is_long ? long_grass : grass;
        if (const auto triangle = field.part(part); triangle && color == (is_road ? dirt : lawn)) {
            corners.insert(corners.end(), triangle->begin(), triangle->end());
        }
    }
    std::vector<std::uint32_t> indices(corners.size());
    std::iota(indices.begin(), indices.end(), 0u);
    return *Mesh::from_triangles(corners, indices);
}

/// The terrain is the same in every game, so its patches are cut once.
void draw_terrain(const Brush& brush, const HeightField& field) {
    static const std::array patches{patch_of(field, grass), patch_of(field, long_grass), patch_of(field, dirt)};
    brush(patches[0], grass);
    brush(patches[1], long_grass);
    brush(patches[2], dirt);
}

void draw_hero(const Brush& brush, const Shape3& capsule) {
    brush(capsule, pink);
    brush(Box3{{0.22f, 0.07f, 0.12f}}, charcoal, {{0, 1.5f, -0.2f}});
    brush(Box3{{0.2f, 0.25f, 0.1f}}, white, {{0, 1.1f, 0.32f}});
    brush(Capsule3{{0.34f, Game::gun_height, 0}, {0.3f, Game::gun_height, -0.6f}, 0.09f}, charcoal);
}

/// Five diamonds about its middle.
void draw_star(const Brush& brush) {
    static const Hull3 arm = *Hull3::from_points(
        std::vector<Vec3>{{0, 0.75f}, {-0.19f, 0.26f}, {0.19f, 0.26f}, {0, 0, 0.16f}, {0, 0, -0.16f}});
    for (const float fifths : {0.0f, 1.0f, 2.0f, 3.0f, 4.0f}) {
        brush(arm, gold, {.rotation = Rotation3::from_axis_angle(ahead, fifths * 2 * pi / 5)});
    }
}

void draw_wheel(const Brush& brush, const Shape3& tyre) {
    brush(tyre, charcoal);
    brush(Box3{{0.28f, 0.15f, 0.07f}}, white);  // A spoke, which shows it turn.
}

Color gate_color(const Game& game, BodyId gate) {
    if (gate == game.next_gate()) return gold;
    const std::vector<BodyId>& gates = game.level().gates;
    return std::ranges::find(gates, gate) - gates.begin() < game.score().gates ? mint : white;
}

}  // namespace

void draw_thing(DebugDraw3& renderer, const Game& game, const DrawnShape3& drawn) {
    const Brush brush{&renderer, drawn.pose};
    if (!drawn.collider) return draw_wheel(brush, drawn.shape);
    switch (kind_of(drawn.user_data)) {
        case Kind::Hero: return draw_hero({&renderer, {drawn.pose.position, turn_to(game.heading())}}, drawn.shape);
        case Kind::Star:
            return draw_star({&renderer, {drawn.pose.position, turn_to(2 * games::seconds_of(game.score().steps))}});
        case Kind::Terrain: return draw_terrain(brush, *drawn.shape.get_if<HeightField>());
        case Kind::Trunk: return brush(drawn.shape, bark);
        case Kind::Leaves: return brush(drawn.shape, leaves);
        case Kind::Stair: return brush(drawn.shape, sand);
        case Kind::Stone: return brush(drawn.shape, stone);
        case Kind::Post: return brush(drawn.shape, gate_color(game, drawn.body));
        case Kind::Can: return brush(drawn.shape, red);
        case Kind::Crate: return brush(drawn.shape, wood);
        case Kind::Tub: return brush(drawn.shape, mint);
        case Kind::Dummy: return brush(drawn.shape, violet);
        case Kind::Ball: return brush(drawn.shape, white);
        case Kind::Cabin: return brush(drawn.shape, ice);
        case Kind::Water: return brush(drawn.shape, water);
        case Kind::Shelf:
        case Kind::Fence: return;
        case Kind::Gate:
            if (drawn.body == game.next_gate()) brush(drawn.shape, gold_glass);
            return;
        case Kind::Chassis:
            for (const float z : {-0.55f, 0.55f}) {
                brush(Box3{{0.03f, 0.08f, 0.16f}}, gold, {{1.9f, 0.08f, z}});
                brush(Box3{{0.03f, 0.08f, 0.16f}}, red, {{-1.9f, 0.08f, z}});
            }
            return brush(drawn.shape, blue);
    }
}

}  // namespace strobe::playground
