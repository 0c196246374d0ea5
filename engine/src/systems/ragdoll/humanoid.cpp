// Lengths are shares of the height, after Drillis and Contini, and masses shares of the whole, after Winter's
// "Biomechanics and Motor Control of Human Movement". A forearm has its hand.

#include <strobe/ragdoll.hpp>

#include <algorithm>

#include "core/float_mode.hpp"
#include "math/convert.hpp"

namespace strobe {
namespace {

/// In degrees. A bend is about z, so it is positive for a limb that swings forwards.
struct Mobility {
    Range bend{};
    Range outward{0, 0};  ///< Away from the middle of the body. With none, the joint is a hinge.
    float twist = 0;
};

/// A capsule, or with no radius a box. All places are (forward, up, outward).
struct HumanPart {
    std::array<std::string_view, 2> names;  ///< Of the left and the right one.
    int parent;                             ///< In this list.
    Vec3 joint;
    Vec3 from;  ///< From the joint.
    Vec3 to;
    float radius;
    float mass;
    Mobility mobility;
};

constexpr std::size_t trunk_parts = 4;
constexpr std::size_t first_leg_part = 6;
constexpr std::array<HumanPart, 9> human_parts{{
    {{"pelvis"}, -1, {0, 0.55f, 0}, {0, 0, -0.04f}, {0, 0, 0.04f}, 0.06f, 0.142f, {}},
    {{"belly"}, 0, {0, 0.6f, 0}, {0, 0.055f, -0.03f}, {0, 0.055f, 0.03f}, 0.057f, 0.139f, {{-40, 20}, {-20, 20}, 20}},
    {{"chest"}, 1, {0, 0.71f, 0}, {0, 0.07f, -0.038f}, {0, 0.07f, 0.038f}, 0.066f, 0.216f, {{-35, 20}, {-20, 20}, 25}},
    {{"head"}, 2, {0, 0.85f, 0}, {0, 0.075f, 0}, {0, 0.092f, 0}, 0.058f, 0.081f, {{-55, 45}, {-35, 35}, 60}},
    {{"left upper arm", "right upper arm"},
     2,
     {0, 0.81f, 0.142f},
     {0, -0.005f, 0},
     {0, -0.155f, 0},
     0.03f,
     0.028f,
     {{-65, 145}, {-35, 110}, 60}},
    {{"left forearm", "right forearm"},
     4,
     {0, 0.635f, 0.142f},
     {0, -0.015f, 0},
     {0, -0.205f, 0},
     0.027f,
     0.022f,
     {{-2, 140}}},
    {{"left thigh", "right thigh"},
     0,
     {0, 0.52f, 0.055f},
     {0, -0.02f, 0},
     {0, -0.21f, 0},
     0.042f,
     0.1f,
     {{-40, 115}, {-28, 45}, 35}},
    {{"left shin", "right shin"},
     6,
     {0, 0.285f, 0.055f},
     {0, -0.015f, 0},
     {0, -0.21f, 0},
     0.033f,
     0.0465f,
     {{-140, 2}}},
    {{"left foot", "right foot"},
     7,
     {0, 0.045f, 0.055f},
     {-0.035f, -0.045f, -0.028f},
     {0.105f, -0.003f, 0.028f},
     0,
     0.0145f,
     {{-45, 30}}},
}};

constexpr float degree = constants::pi / 180;

/// `side` is -1 on the left, where z is negative, and 1 on the right.
template <int D>
BoneDef<D> human_bone(const HumanPart& part, float side, float height, float mass) {
    const auto place = [&](const Vec3& share) {
        Vec<D> point{share.x * height, share.y * height};
        if constexpr (D == 3) point.z = share.z * height * side;
        return point;
    };
    const auto& [bend, outward, twist] = part.mobility;
    BoneDef<D> bone{.name = part.names[side > 0 ? 1 : 0], .pose = {place(part.joint)}, .mass = part.mass * mass};
    if (part.radius == 0) {
        bone.shape = Box<D>{detail::to_public(detail::to_engine(place(part.to - part.from) / 2).cwiseAbs())};
        bone.shape_pose = {place(part.from + part.to) / 2};
    } else {
        bone.shape = Capsule<D>{place(part.from), place(part.to), part.radius * height};
    }
    if (part.parent >= 0) bone.limit = {bend.min * degree, bend.max * degree};
    if constexpr (D == 3) {
        if (outward.min == outward.max) return bone;
        // The joint's z runs along the bone, down or up, and its x forwards. Its y is then the ragdoll's z or -z.
        const float down = part.to.y < 0 ? 1 : -1;
        bone.joint_frame = Rotation3::from_axis_angle({1, 0, 0}, down * constants::pi / 2);
        bone.limit = {-twist * degree, twist * degree};
        bone.swing_limit = Vec2{outward.max - outward.min, bend.max - bend.min} * (degree / 2);
        bone.swing_center = Vec2{-side * (outward.min + outward.max), down * (bend.min + bend.max)} * (degree / 2);
    }
    return bone;
}

/// Seen from the side, each limb has a layer of its own, and the trunk is in those of the legs.
std::uint32_t side_view_layers(std::size_t part, float side) {
    if (part < trunk_parts) return 0b11;
    return (part < first_leg_part ? 4U : 1U) << (side > 0 ? 1U : 0U);
}

}  // namespace

template <int D>
RagdollDef<D> RagdollDef<D>::humanoid(float height, float mass) {
    return detail::in_engine_mode([&] {
        RagdollDef def;
        for (const float side : {-1.0f, 1.0f}) {
            for (std::size_t i = side < 0 ? 0 : trunk_parts; i < human_parts.size(); ++i) {
                const int parent = human_parts[i].parent;
                const bool is_on_right = side > 0 && parent >= int{trunk_parts};
                def.bones.push_back(human_bone<D>(human_parts[i], side, height, mass));
                def.bones.back().parent = parent + (is_on_right ? int{human_parts.size() - trunk_parts} : 0);
                if (D == 2) def.bones.back().layers = side_view_layers(i, side);
            }
        }
        return def;
    });
}

template <int D>
int RagdollDef<D>::find_bone(std::string_view name) const {
    const auto found = std::ranges::find(bones, name, &BoneDef<D>::name);
    return found != bones.end() ? static_cast<int>(found - bones.begin()) : -1;
}

template struct RagdollDef<2>;
template struct RagdollDef<3>;

}  // namespace strobe
