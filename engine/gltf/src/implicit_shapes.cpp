#include "implicit_shapes.hpp"

namespace strobe::gltf::detail {
namespace {

/// The solid between two discs or balls on the y axis. A sphere is a capsule of no height.
struct Revolved {
    float half_height;
    float top_radius;
    float bottom_radius;
    bool has_round_ends;
};

float size_in(const Field& field, float otherwise, bool may_be_zero = false) {
    const float size = field.number(otherwise);
    if (size < 0 || (size == 0 && !may_be_zero)) field.fail("must be positive");
    return size;
}

bool are_equal(float a, float b) {
    return std::abs(std::abs(a) - std::abs(b)) <= 1e-3f * std::abs(a);
}

Shape3 stretched_hull(std::vector<Vec3> points, const Factored& placed, const std::string& user) {
    for (Vec3& point : points) point = placed.stretch * point;
    return built_for(user, Hull3::from_points(points));
}

/// The hull keeps those that stand out most.
std::vector<Vec3> points_on(const Revolved& solid) {
    constexpr int sides = 32;
    std::vector<Vec3> points;
    for (int side = 0; side < sides; ++side) {
        const Rotation2 around = Rotation2::from_angle(2 * constants::pi * static_cast<float>(side) / sides);
        for (int band = 0; band <= (solid.has_round_ends ? sides / 2 : 0); ++band) {
            const Rotation2 up = Rotation2::from_angle(
                solid.has_round_ends ? constants::pi * (2.0f * static_cast<float>(band) / sides - 0.5f) : 0);
            const Vec3 outward{around.cos * up.cos, up.sin, around.sin * up.cos};
            points.push_back(outward * solid.top_radius + Vec3{0, solid.half_height, 0});
            points.push_back(outward * solid.bottom_radius - Vec3{0, solid.half_height, 0});
        }
    }
    return points;
}

Shape3 revolved_shape(const Revolved& solid, const Factored& placed, const std::string& user) {
    const Vec3& scale = placed.scale;
    if (placed.is_sheared || !are_equal(scale.x, scale.z) || (solid.has_round_ends && !are_equal(scale.x, scale.y)))
        return stretched_hull(points_on(solid), placed, user);
    const float half_height = solid.half_height * scale.y;
    const float top = solid.top_radius * std::abs(scale.x);
    const float bottom = solid.bottom_radius * std::abs(scale.x);
    if (!solid.has_round_ends)
        return top == bottom ? Shape3(Cylinder{half_height, top}) : TaperedCylinder{half_height, top, bottom};
    if (half_height == 0) return Sphere{std::max(top, bottom)};
    if (top == bottom) return Capsule3{{0, -half_height, 0}, {0, half_height, 0}, top};
    // An end that is a point gets a radius that a world accepts.
    const float least = std::max(2e-4f, 1e-3f * std::max(top, bottom));
    return TaperedCapsule3{half_height, std::max(top, least), std::max(bottom, least)};
}

Shape3 box_shape(const Vec3& half, const Factored& placed, const std::string& user) {
    const Vec3 scaled{half.x * std::abs(placed.scale.x), half.y * std::abs(placed.scale.y),
                      half.z * std::abs(placed.scale.z)};
    // A cube that is squashed into a sheet gets a thickness that a world accepts.
    const float least = std::min(1e-4f, std::max({scaled.x, scaled.y, scaled.z}));
    if (!placed.is_sheared && std::min({scaled.x, scaled.y, scaled.z}) > 0)
        return Box3{{std::max(scaled.x, least), std::max(scaled.y, least), std::max(scaled.z, least)}};
    std::vector<Vec3> corners;
    corners.reserve(8);
    for (int i = 0; i < 8; ++i)
        corners.emplace_back((i & 1) != 0 ? half.x : -half.x, (i & 2) != 0 ? half.y : -half.y,
                             (i & 4) != 0 ? half.z : -half.z);
    return stretched_hull(corners, placed, user);
}

Shape3 plane_shape(const Field& plane, const Factored& placed, bool needs_inside, const std::string& user) {
    const bool is_two_sided = plane["doubleSided"].flag();
    const Vec3 normal = cross(placed.stretch.axes[2], placed.stretch.axes[0]);
    if (!plane["sizeX"] && !plane["sizeZ"] && !is_two_sided) return Plane3{normal.y < 0 ? -normal : normal};
    constexpr float endless = 2000;  // Wider triangles would lose precision.
    const Vec3 half{size_in(plane["sizeX"], endless) / 2, 0, size_in(plane["sizeZ"], endless) / 2};
    if (needs_inside) return box_shape(half, placed, user);
    const float x = normal.y < 0 ? -half.x : half.x;
    const Affine& stretch = placed.stretch;
    const std::array corners{stretch * Vec3{-x, 0, -half.z}, stretch * Vec3{-x, 0, half.z},
                             stretch * Vec3{x, 0, half.z}, stretch * Vec3{x, 0, -half.z}};
    return built_for(user, Mesh::from_triangles(corners, std::array<std::uint32_t, 6>{0, 1, 2, 0, 2, 3},
                                                {.two_sided = is_two_sided}));
}

}  // namespace

Shape3 implicit_shape(const Field& shape, const Factored& placed, bool needs_inside, const std::string& user) {
    const std::string type = shape["type"].text();
    const Field own = shape[type];
    if (type == "plane") return plane_shape(own, placed, needs_inside, user);
    if (type == "box") {
        const Vec3 size = own["size"].vector({1, 1, 1});
        if (std::min({size.x, size.y, size.z}) <= 0) own["size"].fail("must be positive");
        return box_shape(size / 2, placed, user);
    }
    if (type == "sphere") {
        const float radius = size_in(own["radius"], 0.5f);
        return revolved_shape({0, radius, radius, true}, placed, user);
    }
    if (type != "capsule" && type != "cylinder")
        shape["type"].fail("is \"" + type.substr(0, 80) + "\", which is no known shape");
    const bool is_capsule = type == "capsule";
    const float top = size_in(own["radiusTop"], 0.25f, true);
    return revolved_shape(
        {size_in(own["height"], 0.5f, is_capsule) / 2, top, size_in(own["radiusBottom"], 0.25f, top > 0), is_capsule},
        placed, user);
}

}  // namespace strobe::gltf::detail
