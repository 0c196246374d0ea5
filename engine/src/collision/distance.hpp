#pragma once

#include <cmath>

#include "shapes/geometry.hpp"
#include "shapes/level.hpp"
#include "shapes/placement.hpp"
#include "shapes/polytope.hpp"

namespace strobe::detail {

/// A cylinder along y, with the functions that separating-axis tests ask of a shape.
struct RoundCylinder {
    float radius;
    float half_height;

    [[nodiscard]] Vector3 support(const Vector3& direction) const {
        const float scale = radius * inverse_or_zero(sqrt(square(direction[0]) + square(direction[2])));
        return {direction[0] * scale, std::copysign(half_height, direction[1]), direction[2] * scale};
    }
    template <class T>
    [[nodiscard]] T extent(const Vector<3, T>& direction) const {
        return T(half_height) * abs(direction[1]) + T(radius) * sqrt(square(direction[0]) + square(direction[2]));
    }
};

/// Any convex shape, known by its farthest point in each direction: a core, and a rounding around it. Another kind of
/// core needs only a case in `support`.
template <int D>
struct ConvexProxy {
    enum class Core : std::uint8_t { Segment, Box, Hull, Cylinder, Triangle };

    Core core;
    float rounding;
    Vector<D> a;  ///< As in `Geometry`.
    Vector<D> b;
    const HullData<D>* hull;
    Vector<D> c = Vector<D>::Zero();  ///< A triangle's third corner.

    static ConvexProxy segment(const Vector<D>& from, const Vector<D>& to, float radius = 0) {
        return {Core::Segment, radius, from, to, nullptr};
    }
    static ConvexProxy of(const BoxBase<D>& box) { return {Core::Box, 0, box.half, box.half, nullptr}; }
    static ConvexProxy of(const HullData<D>& data) {
        return {Core::Hull, 0, Vector<D>::Zero(), Vector<D>::Zero(), &data};
    }
    static ConvexProxy of(const Part<D>& part) {
        return {
            D == 2 ? Core::Segment : Core::Triangle, 0, part.corners[0], part.corners[1], nullptr, part.corners.back()};
    }
    /// Of no use for a level shape, whose parts must be taken one by one.
    static ConvexProxy of(const Geometry<D>& geometry) {
        ConvexProxy proxy{Core::Segment, geometry.rounding, geometry.a, geometry.b, geometry.hull};
        if (geometry.kind == ShapeKind::Box) proxy.core = Core::Box;
        if (geometry.kind == ShapeKind::Hull) proxy.core = Core::Hull;
        if (geometry.kind == ShapeKind::Cylinder) proxy.core = Core::Cylinder;
        return proxy;
    }

    /// The core's farthest point along `direction`, which may have any length.
    [[nodiscard]] Vector<D> support(const Vector<D>& direction) const {
        if (core == Core::Box) return BoxBase<D>{a}.support(direction);
        if (core == Core::Hull) return hull->support(direction);
        if constexpr (D == 3) {
            if (core == Core::Cylinder) return RoundCylinder{a[0], a[1]}.support(direction);
        }
        const Vector<D>& end = direction.dot(b - a) > 0 ? b : a;
        return core == Core::Triangle && direction.dot(c - end) > 0 ? c : end;
    }
    /// How far the core reaches along `direction`.
    [[nodiscard]] float extent(const Vector<D>& direction) const { return direction.dot(support(direction)); }
};

/// Where two shapes are nearest, in the first one's frame.
template <int D>
struct ClosestPoints {
    /// Between the surfaces. Negative where the roundings overlap, down to minus their sum.
    float distance;
    /// If so, the depth is unknown: the normal is only the guess, and the points are near a place in both cores.
    bool cores_overlap;
    Vector<D> normal;  ///< From the first shape to the second.
    Vector<D> on_a;
    Vector<D> on_b;
};

/// By the method of Gilbert, Johnson and Keerthi. `guess` is a unit vector; the nearer to the normal, the quicker.
/// `tolerance` is an error in the distance that may be left, which saves most of the work on curved cores.
template <int D>
ClosestPoints<D> closest_points(const ConvexProxy<D>& a, const ConvexProxy<D>& b, const Placement<D>& b_in_a,
                                const Vector<D>& guess, float tolerance = 0);

/// The room between two cores along the unit vector `normal`. Never more than their distance.
template <class A, class B, int D>
float separation_along(const Vector<D>& normal, const A& a, const B& b, const Placement<D>& b_in_a) {
    return normal.dot(b_in_a.origin) - a.extent(normal) - b.extent(Vector<D>(-b_in_a.unrotate(normal)));
}

}  // namespace strobe::detail
