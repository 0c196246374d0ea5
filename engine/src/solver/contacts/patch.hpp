#pragma once

// A patch is a manifold as the solver keeps it: one normal, a centre, and points placed about that centre.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "collision/manifold.hpp"
#include "core/index.hpp"
#include "math/record.hpp"
#include "math/rotor.hpp"
#include "solver/body_data.hpp"
#include "solver/softness.hpp"

namespace strobe::detail {

template <int D>
inline constexpr auto patch_points = static_cast<std::size_t>(max_manifold_points<D>);

/// The parts of `spin` that tip a patch: about its two tangents in 3D, and all of it in 2D.
template <int D, class T>
Vector<D - 1, T> tilt_of(const Spin<D, T>& spin, const Matrix<D, D - 1, T>& tangents) {
    if constexpr (D == 2) {
        return spin;
    } else {
        return {tangents.col(0).dot(spin), tangents.col(1).dot(spin)};
    }
}

/// In body a's axes, so that a recycled patch stays true however the two bodies move together.
template <int D, class T = float>
struct alignas(record_alignment<T>) PatchGeometry {
    Rotor<D, T> rotation_b;  ///< When the manifold was computed.
    Vector<D, T> normal;     ///< From a to b.
    Vector<D, T> arm_a;      ///< From each centre of mass to the centre of the patch.
    Vector<D, T> arm_b;

    T rounding_b;
    T friction;
    T restitution;
    T rolling_radius;                ///< The most torque against rolling, per unit of load.
    Vector<D - 1, T> surface_speed;  ///< Along the tangents: that at which friction carries b along a.

    struct Point {
        Vector<D - 1, T> lever;  ///< The tilt of (offset from the centre) x normal.
        T separation;            ///< `unused_separation` in a slot with no point.
    };
    std::array<Point, patch_points<D>> points;

    /// How far a recycled patch has opened at its centre, and how it has tilted. Turning by q has moved a point r of b
    /// along the normal n by n . (q r - r). That is (q^-1 n - n) . r, so turning the normal once serves every point.
    [[nodiscard]] Vector<D, T> opening(const Matrix<D, D - 1, T>& tangents, const RelativeFrame<D, T>& b_in_a) const {
        const Vector<D, T> swing = (rotation_b * b_in_a.rotation.inverse()) * normal - normal;
        // It is a round shape's core that turns with it, not the point of its surface.
        const Vector<D, T> core = arm_b + normal * rounding_b;

        Vector<D, T> rows;
        rows[0] = normal.dot(b_in_a.center - (arm_a - arm_b)) + swing.dot(core);
        rows.set_tail(tilt_of<D, T>(cross(swing, normal), tangents));
        return rows;
    }
};

/// So far away that the point never acts, which spares the kernels a count.
inline constexpr float unused_separation = 1e20f;

/// What acted on body b in the last substep. They are kept as forces, which stay right when the substep changes length.
template <int D, class T = float>
struct alignas(record_alignment<T>) PatchForces {
    std::array<T, patch_points<D>> normal;
    Vector<D, T> friction;  ///< In world axes, so that it survives a change of tangents.
    T twist;
    Spin<D, T> rolling;
    Vector<D, T> step_impulse;  ///< Summed over the whole step, bounce included.

    static PatchForces zero() {
        PatchForces forces{{}, Vector<D, T>::Zero(), T(0), Spin<D, T>::Zero(), Vector<D, T>::Zero()};
        forces.normal.fill(T(0));
        return forces;
    }
    void blend_with(const PatchForces& before, const T& share) {
        for (std::size_t i = 0; i < normal.size(); ++i) blend(normal[i], before.normal[i], share);
        blend(friction, before.friction, share);
        blend(twist, before.twist, share);
        blend(rolling, before.rolling, share);
    }
    void zero_tiny(float unit) {
        for (T& force : normal) zero_tiny_forces(unit, force);
        zero_tiny_forces(unit, friction);
        zero_tiny_forces(square(unit), twist, rolling);
    }
};

template <int D>
struct Patch {
    PatchGeometry<D> geometry;
    PatchForces<D> forces;
    std::array<std::uint32_t, patch_points<D>> feature_ids;
    Index point_count;
    PartPair parts;            ///< At the deepest point.
    std::uint32_t material_a;  ///< The `Material::id` of collider a there.

    /// Makes it the patch of a pair that has not touched.
    void reset() {
        forces = PatchForces<D>::zero();
        feature_ids = {};
        point_count = 0;
    }

    /// In every direction. A rectangle w wide has a least variance of (w / 2)^2, which is at most twice the determinant
    /// of its points' covariance over the trace.
    [[nodiscard]] bool is_wider_than(float width) const {
        const auto covariance = Symmetric<D - 1>::from([&](int i, int j) {
            float sum = 0;
            for (const auto& point : std::span(geometry.points).first(point_count))
                sum += point.lever[i] * point.lever[j] / static_cast<float>(point_count);
            return sum;
        });
        if constexpr (D == 2) {
            return covariance(0, 0) > square(width / 2);
        } else {
            const float determinant = covariance(0, 0) * covariance(1, 1) - square(covariance(0, 1));
            return 2 * determinant > covariance.trace() * square(width / 2);
        }
    }

    /// From body a's centre of mass to a point, whose offset from the patch's centre is normal x lever.
    [[nodiscard]] Vector<D> arm_a_to(Index point) const {
        const Vector<D - 1>& lever = geometry.points[point].lever;
        if constexpr (D == 2) {
            return geometry.arm_a - cross(lever, geometry.normal);
        } else {
            return geometry.arm_a + cross(geometry.normal, tangents_of(geometry.normal) * lever);
        }
    }

    void fields(auto& archive) const {
        archive("normal forces", forces.normal);
        archive("friction", forces.friction, forces.twist, forces.rolling);
        archive("impulse", forces.step_impulse);
        archive("normal", geometry.normal);
        archive("place", geometry.rotation_b, geometry.arm_a, geometry.arm_b, geometry.rounding_b);
        archive("surface", geometry.friction, geometry.restitution, geometry.rolling_radius, geometry.surface_speed);
        archive("points", geometry.points);
        archive("features", point_count, feature_ids);
        archive("parts", parts.a, parts.b, material_a);
    }
};

}  // namespace strobe::detail
