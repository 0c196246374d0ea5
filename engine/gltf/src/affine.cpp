#include "affine.hpp"

#include <algorithm>
#include <cmath>

namespace strobe::gltf::detail {
namespace {

/// The matrix of the products q_i q_j, times 4, is linear in the axes. Its row with the greatest diagonal is the most
/// precise multiple of q (Shepperd).
Rotation3 rotation_of(const std::array<Vec3, 3>& axes) {
    const auto& [x, y, z] = axes;
    const std::array<std::array<float, 4>, 4> products{{{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                                                        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                                        {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                                        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
    std::size_t best = 3;
    for (std::size_t i = 0; i < 3; ++i) best = products[i][i] > products[best][best] ? i : best;
    const std::array<float, 4>& q = products[best];
    const float size = std::copysign(2 * std::sqrt(q[best]), q[3]);
    return {q[0] / size, q[1] / size, q[2] / size, q[3] / size};
}

}  // namespace

Affine Affine::of(const Pose3& pose, const Vec3& scale) {
    return {
        {pose.rotation * Vec3{scale.x, 0, 0}, pose.rotation * Vec3{0, scale.y, 0}, pose.rotation * Vec3{0, 0, scale.z}},
        pose.position};
}

Affine Affine::inverse() const {
    const float volume = determinant();
    const std::array rows{cross(axes[1], axes[2]) / volume, cross(axes[2], axes[0]) / volume,
                          cross(axes[0], axes[1]) / volume};
    const auto column = [&](int i) { return Vec3{rows[0][i], rows[1][i], rows[2][i]}; };
    Affine result{{column(0), column(1), column(2)}, {}};
    result.origin = -result.along(origin);
    return result;
}

/// Gram-Schmidt keeps y, about which the round shapes are made, and then z. An axis that is scaled to nothing is taken
/// last.
Factored::Factored(const Affine& whole) {
    std::size_t last = 0;
    for (std::size_t i = 1; i < 3; ++i) last = whole.axes[i] == Vec3{} ? i : last;
    const std::size_t first = (last + 1) % 3;
    const std::size_t second = (last + 2) % 3;
    std::array<Vec3, 3> axes;
    axes[first] = normalized(whole.axes[first]);
    axes[last] = normalized(cross(axes[first], normalized(whole.axes[second])));
    axes[second] = cross(axes[last], axes[first]);
    if (axes[last] == Vec3{}) axes = Affine{}.axes;
    pose = {whole.origin, rotation_of(axes)};

    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3& own = whole.axes[i];
        stretch.axes[i] = {dot(axes[0], own), dot(axes[1], own), dot(axes[2], own)};
        const float along = scale[static_cast<int>(i)] = dot(axes[i], own);
        is_sheared = is_sheared || length(own - axes[i] * along) > 1e-4f * std::abs(along);
    }
}

}  // namespace strobe::gltf::detail
