#pragma once

#include "shapes/kinds.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {

/// Any convex shape, or one part of a level shape, as the algorithms on support points see it.
template <int D>
struct ConvexProxy : Geometry<D> {
    bool is_triangle = false;  ///< If so, it is stored as the segment from `a` to `b`, and a third corner.
    Vector<D> c = Vector<D>::Zero();

    static ConvexProxy segment(const Vector<D>& from, const Vector<D>& to, float radius = 0) {
        return {CapsuleShape<D>{from, to, radius}.geometry()};
    }
    static ConvexProxy of(const BoxBase<D>& box) { return {BoxShape<D>{box.half}.geometry()}; }
    static ConvexProxy of(const HullData<D>& data) { return {HullShape<D>{&data}.geometry()}; }
    static ConvexProxy of(const Part<D>& part) {
        return {CapsuleShape<D>{part.corners[0], part.corners[1], 0}.geometry(), D == 3, part.corners.back()};
    }
    /// Of no use for a level shape, whose parts must be taken one by one.
    static ConvexProxy of(const Geometry<D>& geometry) { return {geometry}; }

    /// The core's farthest point along `direction`, which may have any length.
    [[nodiscard]] Vector<D> support(const Vector<D>& direction) const {
        const Vector<D> point = visit_convex(*this, [&](const auto& shape) { return shape.support(direction); });
        return is_triangle && direction.dot(c - point) > 0 ? c : point;
    }
    /// How far the core reaches along `direction`.
    [[nodiscard]] float extent(const Vector<D>& direction) const { return direction.dot(support(direction)); }
    /// Adds the core's face, edge or point that lies towards the unit vector `direction`.
    void support_face(const Vector<D>& direction, Outline<D>& face) const {
        visit_convex(*this, [&](const auto& shape) { shape.support_face(direction, face); });
        if (is_triangle) face.add(c, 2);
    }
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
