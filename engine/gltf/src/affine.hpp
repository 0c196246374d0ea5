#pragma once

#include <strobe/math.hpp>

#include <array>
#include <span>

namespace strobe::gltf::detail {

/// A node's transform, which may scale, mirror and shear.
struct Affine {
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Vec3 origin{};

    static Affine of(const Pose3& pose, const Vec3& scale = {1, 1, 1});
    /// From the columns of a 4 by 4 matrix.
    template <class Number>
    static Affine of(std::span<const Number> m) {
        const auto column = [&](std::size_t i) {
            return Vec3{static_cast<float>(m[4 * i]), static_cast<float>(m[4 * i + 1]),
                        static_cast<float>(m[4 * i + 2])};
        };
        return {{column(0), column(1), column(2)}, column(3)};
    }

    [[nodiscard]] Vec3 along(const Vec3& v) const { return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z; }
    Vec3 operator*(const Vec3& point) const { return along(point) + origin; }
    Affine operator*(const Affine& local) const {
        return {{along(local.axes[0]), along(local.axes[1]), along(local.axes[2])}, *this * local.origin};
    }
    /// Negative if it mirrors.
    [[nodiscard]] float determinant() const { return dot(axes[0], cross(axes[1], axes[2])); }
    [[nodiscard]] Affine inverse() const;
};

/// A transform as a rigid pose, after a stretch.
struct Factored {
    explicit Factored(const Affine& whole);

    Pose3 pose;
    Affine stretch;
    Vec3 scale;  ///< The diagonal of the stretch. At most one factor is negative.
    bool is_sheared = false;
};

}  // namespace strobe::gltf::detail
