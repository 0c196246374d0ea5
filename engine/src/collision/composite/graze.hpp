#pragma once

#include "collision/composite/surroundings.hpp"
#include "collision/distance.hpp"

namespace strobe::detail {

/// Whether `b`, going on by `travel`, passes `a` although the contact's `normal` opposes it. All is in one frame.
///
/// A contact is a plane, and goes on past the edge of the face that it comes from. A box that slides level with the top
/// of a chamfer would be thrown up by that plane. But any axis that separates the shapes keeps them apart as well, and
/// if one lies across the path, nothing is in the way.
template <int D>
STROBE_NOINLINE bool clears_on_its_way(const ConvexProxy<D>& a, const Geometry<D>& b, const Placement<D>& b_in_a,
                                       const Vector<D>& normal, const Vector<D>& travel, const Tolerances& tolerances) {
    const Vector<D> heading = travel * (1 / length(travel));
    const float distance = max(length(travel), tolerances.recycle_distance);
    const float allowance = min(seam_width(Margins(tolerances)), inner_ball(b).radius / 8);
    const ConvexProxy<D> proxy = ConvexProxy<D>::of(b);
    const auto separates = [&](const Vector<D>& axis) {
        const float approach = max(-axis.dot(heading), 0.0f) * distance;
        return approach < tolerances.speculative_distance && abs(axis.dot(heading)) < tuning::graze_sine &&
               separation_along(axis, a, proxy, b_in_a) - a.rounding - b.rounding - approach > -allowance;
    };
    const auto by_a_face = [](const Geometry<D>& geometry, const auto& test) {
        const auto any_face = [&](const auto& faces) {
            for (int face = 0; face < faces.face_count(); ++face) {
                if (test(faces.plane(face).normal)) return true;
            }
            return false;
        };
        // The caps of a cylinder or a cone.
        const auto either_cap = [&] { return test(Vector<D>::UnitY()) || test(-Vector<D>::UnitY()); };
        return visit_faces(geometry, any_face, either_cap);
    };
    return separates(direction_or<D>(normal - heading * normal.dot(heading), heading)) ||
           by_a_face(b, [&](const Vector<D>& face) { return separates(-b_in_a.rotate(face)); }) ||
           by_a_face(a, separates);
}

/// Whether the contact is one that `b` only grazes. `travel` is zero for a shape that is slow or turns, which grazes
/// nothing.
template <int D>
bool is_grazed(const ConvexProxy<D>& a, const Geometry<D>& b, const Placement<D>& b_in_a, const Vector<D>& normal,
               const Vector<D>& travel, const Tolerances& tolerances) {
    const float approach = -normal.dot(travel);
    return approach > 0 && square(approach) > square(tuning::graze_sine) * length_squared(travel) &&
           clears_on_its_way(a, b, b_in_a, normal, travel, tolerances);
}

/// `travel`, or zero if turning moves the shape's core by `swing`, and so off a straight path.
template <int D>
Vector<D> steady_travel(const Vector<D>& travel, float swing, const Tolerances& tolerances) {
    return swing < seam_width(Margins(tolerances)) ? travel : Vector<D>::Zero();
}

}  // namespace strobe::detail
