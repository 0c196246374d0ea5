#include "games/platformer/bridge.hpp"

#include "games/platformer/kind.hpp"

namespace strobe::platformer {

std::vector<BodyId> add_bridge(World2& world, BodyId cliffs, const Position2& edge, float span) {
    constexpr int plank_count = 16;
    constexpr float half_thickness = 0.1f;
    constexpr float sag = 0.8f;  // In metres. A straight bridge would need an infinite tension.
    const auto knot = [&](int index) {
        const float along = static_cast<float>(index) / plank_count;
        return edge + Vec2{span * along, -half_thickness - 4 * sag * along * (1 - along)};
    };

    std::vector<BodyId> planks;
    BodyId previous = cliffs;  // Jointed bodies do not collide, so the end planks swing freely.
    for (int index = 0; index < plank_count; ++index) {
        const Vec2 half = (knot(index + 1) - knot(index)) / 2;
        const Vec2 along = half.normalized();
        const BodyId plank = world.create_body(
            {.position = knot(index) + half, .rotation = {along.x, along.y}, .linear_damping = 1, .name = "plank"});
        world.create_collider(plank, Box2{{length(half), half_thickness}},
                              {.density = 2, .user_data = user_data(Kind::Plank)});
        world.create_joint(HingeJointDef2{.body_a = previous, .body_b = plank}, knot(index));
        planks.push_back(plank);
        previous = plank;
    }
    world.create_joint(HingeJointDef2{.body_a = previous, .body_b = cliffs}, knot(plank_count));
    return planks;
}

}  // namespace strobe::platformer
