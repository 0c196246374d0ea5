#pragma once

// Places in the world are doubles, and all else is floats. The difference of two places is a float vector, which is
// precise whenever they are near each other, however far out they are.

#include <cmath>

#include "math/aabb.hpp"
#include "math/transform.hpp"

namespace strobe::detail {

/// Measured from the world's true zero.
template <int D>
struct WorldPoint {
    Vector<D, double> coordinates;

    static WorldPoint zero() { return {Vector<D, double>::Zero()}; }

    WorldPoint operator+(const Vector<D>& offset) const { return {coordinates + offset.template cast<double>()}; }
    WorldPoint operator-(const Vector<D>& offset) const { return {coordinates - offset.template cast<double>()}; }
    Vector<D> operator-(const WorldPoint& other) const {
        return (coordinates - other.coordinates).template cast<float>();
    }
    bool operator==(const WorldPoint& other) const { return coordinates == other.coordinates; }

    /// Along every axis. False if it is not finite.
    [[nodiscard]] bool is_within(float extent) const {
        bool is_inside = true;
        for (int i = 0; i < D; ++i) is_inside &= std::abs(coordinates[i]) <= static_cast<double>(extent);
        return is_inside;
    }
};

/// A `WorldPoint` as the sum of two floats, for the kernels, whose lanes hold no doubles. It keeps 48 bits: 0.03
/// micrometres at 10,000 km.
template <int D, class T = float>
struct SplitPoint {
    Vector<D, T> high;
    Vector<D, T> low;

    static SplitPoint of(const WorldPoint<D>& point) {
        const Vector<D> nearest = point.coordinates.template cast<float>();
        return {nearest, (point - nearest).coordinates.template cast<float>()};
    }
    [[nodiscard]] WorldPoint<D> joined() const { return WorldPoint<D>{high.template cast<double>()} + low; }

    /// The high parts of two near points cancel exactly.
    Vector<D, T> operator-(const SplitPoint& other) const { return (high - other.high) + (low - other.low); }
};

/// A `Transform` whose parent is the world.
template <int D>
struct WorldTransform {
    WorldPoint<D> position;
    Rotor<D> rotation;

    static WorldTransform identity() { return {WorldPoint<D>::zero(), Rotor<D>::identity()}; }
    /// `transform` is measured from `base`, in the world's axes.
    static WorldTransform at(const WorldPoint<D>& base, const Transform<D>& transform) {
        return {base + transform.position, transform.rotation};
    }
    /// The reverse of `at`.
    [[nodiscard]] Transform<D> from(const WorldPoint<D>& base) const { return {position - base, rotation}; }
    [[nodiscard]] Transform<D> turn_alone() const { return {Vector<D>::Zero(), rotation}; }

    WorldPoint<D> operator*(const Vector<D>& local) const { return position + rotation * local; }
    WorldTransform operator*(const Transform<D>& local) const {
        return {*this * local.position, rotation * local.rotation};
    }
    [[nodiscard]] Vector<D> to_local(const WorldPoint<D>& point) const {
        return rotation.inverse() * (point - position);
    }
    [[nodiscard]] Transform<D> to_local(const WorldTransform& other) const {
        return {to_local(other.position), rotation.inverse() * other.rotation};
    }
};

/// A box for the broad phase, whose coordinates are floats, around one that is measured from `base`. Rounding to a
/// float moves a number by at most 2^-24 of itself, so each side is first moved out by that much.
template <int D>
Aabb<D> world_box(const WorldPoint<D>& base, const Aabb<D>& box) {
    const Vector<D, double> low = (base + box.low).coordinates;
    const Vector<D, double> high = (base + box.high).coordinates;
    return {(low - low.cwiseAbs() * 0x1p-24).template cast<float>(),
            (high + high.cwiseAbs() * 0x1p-24).template cast<float>()};
}
template <int D>
Aabb<D> world_box(const WorldPoint<D>& center, float reach = 0) {
    return world_box(center, Aabb<D>::around(Vector<D>::Zero(), Vector<D>::Constant(reach)));
}

/// A box of the broad phase, measured from `base`.
template <int D>
Aabb<D> box_from(const WorldPoint<D>& base, const Aabb<D>& box) {
    return {WorldPoint<D>::zero() + box.low - base, WorldPoint<D>::zero() + box.high - base};
}

}  // namespace strobe::detail
