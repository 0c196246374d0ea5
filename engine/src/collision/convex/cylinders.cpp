// A true round cylinder against a capsule, box, hull or cylinder, in the cylinder's frame.
//
// The normals on which things rest and roll are found exactly: those of caps, faces and round sides. Only a contact on
// a rim needs a search.

#include <optional>

#include "collision/convex/cylinder_patch.hpp"
#include "collision/convex/face_search.hpp"
#include "collision/convex/pairs.hpp"
#include "collision/distance.hpp"
#include "core/tuning.hpp"

namespace strobe::detail {
namespace {

class CylinderPair {
public:
    CylinderPair(const CylinderShape& a, const Geometry<3>& b, const Placement<3>& b_in_a, const Margins& margins)
        : cylinder_(a),
          proxy_a_(ConvexProxy<3>::of(a.geometry())),
          b_(b),
          proxy_b_(ConvexProxy<3>::of(b)),
          b_in_a_(b_in_a),
          margins_(margins) {}

    Manifold<3> collide() {
        try_flat_normals();
        if (separation_ > -margins_.shallow()) {
            if (const std::optional<Manifold<3>> manifold = settle(); manifold && is_firm(*manifold)) return *manifold;
        }
        try_side_normals();
        if (const std::optional<Manifold<3>> manifold = settle(); manifold && is_firm(*manifold)) return *manifold;

        const Vector3 closest = refine_normal();
        if (const std::optional<Manifold<3>> manifold = settle()) return *manifold;
        CylinderPatch patch(cylinder_, b_in_a_, normal_, margins_);
        fill(patch);
        patch.add_closest(closest + normal_ * (separation_ / 2), separation_);
        return patch.to_manifold();
    }

private:
    [[nodiscard]] float measure(const Vector3& normal) const {
        return separation_along(normal, cylinder_, proxy_b_, b_in_a_) - b_.rounding;
    }

    /// Takes `normal` if it is better by more than `handicap`.
    void try_normal(const Vector3& normal, float handicap) {
        const float separation = measure(normal);
        if (separation <= separation_ + handicap) return;
        normal_ = normal;
        separation_ = separation;
    }

    template <class Polyhedron>
    void try_faces(const Polyhedron& shape) {
        const Greatest face = most_separating_face(shape, cylinder_, b_in_a_.inverse(), margins_.speculative);
        try_normal(-b_in_a_.rotate(shape.plane(face.index).normal), margins_.tie);
    }

    void try_flat_normals() {
        visit_faces(
            b_, [&](const auto& faces) { try_faces(faces); }, [] {});
        try_normal(Vector3::UnitY(), margins_.tie);
        try_normal(-Vector3::UnitY(), margins_.tie);
        if (b_.kind == ShapeKind::Cylinder) {
            const Vector3 axis = b_in_a_.axes.col(1);
            try_normal(axis * std::copysign(1.0f, axis.dot(b_in_a_.origin)), margins_.tie);
        }
    }

    /// A round side's normal points from the axis to whatever is nearest to it.
    void try_side_normals() {
        const auto axis_of = [](float half) { return ConvexProxy<3>::segment({0, -half, 0}, {0, half, 0}); };
        const bool two_cylinders = b_.kind == ShapeKind::Cylinder;
        const ClosestPoints<3> closest =
            closest_points(axis_of(cylinder_.half_height),
                           two_cylinders ? axis_of(CylinderShape::of(b_).half_height) : proxy_b_, b_in_a_, normal_);
        const auto try_across = [&](const Vector3& axis, const Vector3& direction) {
            const Vector3 across = direction - axis * axis.dot(direction);
            if (length_squared(across) > 1e-4f * length_squared(direction))
                try_normal(direction_or(across, normal_), 0.1f * margins_.noise());
        };
        try_across(Vector3::UnitY(), closest.normal);
        if (two_cylinders) try_across(b_in_a_.axes.col(1), closest.normal);
        if (!closest.cores_overlap) return;

        // The axis itself is inside, and gives no direction. These are only starts for the search.
        try_across(Vector3::UnitY(), b_in_a_ * inner_ball(b_).center);
        try_normal(Vector3::UnitX(), margins_.tie);
        const Vector3 long_axis =
            b_in_a_.rotate(b_.kind == ShapeKind::Capsule ? CapsuleShape<3>::of(b_).core().span : Vector3::UnitY());
        try_across(Vector3::UnitY(), cross(Vector3::UnitY(), long_axis));
    }

    /// Climbs to the best normal near the present one, and returns the contact's place on the cylinder. Shapes that
    /// overlap are first moved just apart along the normal: the direction between them is then a better one.
    Vector3 refine_normal() {
        Vector3 on_a = Vector3::Zero();
        for (int round = 0; round < tuning::normal_search_rounds; ++round) {
            const float shift = max(margins_.slop - separation_ - b_.rounding, 0.0f);
            const Placement<3> apart{b_in_a_.axes, b_in_a_.origin + normal_ * shift};
            const ClosestPoints<3> closest = closest_points(proxy_a_, proxy_b_, apart, normal_, margins_.noise() / 2);
            on_a = closest.on_a;
            const float separation = measure(closest.normal);
            const float gain = separation - separation_;
            // An exact normal is not given up for rounding.
            if (gain <= 0.02f * margins_.noise()) break;
            normal_ = closest.normal;
            separation_ = separation;
            if (shift == 0 || gain < margins_.noise() / 2 || separation > margins_.speculative) break;
        }
        return on_a;
    }

    void fill(CylinderPatch& patch) const {
        if (b_.kind == ShapeKind::Capsule) patch.add_capsule(CapsuleShape<3>::of(b_).core(), b_.rounding);
        if (b_.kind == ShapeKind::Cylinder) patch.add_cylinder(CylinderShape::of(b_));
        visit_faces(
            b_, [&](const auto& faces) { patch.add_polyhedron(faces); }, [] {});
    }

    /// The manifold, if the present normal shows that the shapes are apart or is where they meet.
    [[nodiscard]] STROBE_NOINLINE std::optional<Manifold<3>> settle() const {
        if (separation_ > margins_.speculative) return empty_manifold(normal_, separation_);
        CylinderPatch patch(cylinder_, b_in_a_, normal_, margins_);
        fill(patch);
        Manifold<3> manifold = patch.to_manifold();
        if (!reaches(manifold, separation_, margins_)) return std::nullopt;
        return manifold;
    }

    /// Whether an overlap is real. Faces clip with a margin, so a shape just beside one can seem to be under it.
    [[nodiscard]] bool is_firm(const Manifold<3>& manifold) const {
        if (separation_ > -margins_.tie) return true;
        Vector3 middle = Vector3::Zero();
        float total_depth = 0;
        for (const ManifoldPoint<3>& point : points_of(manifold)) {
            const float depth = max(-point.separation, 0.0f);
            middle += point.position * depth;
            total_depth += depth;
        }
        middle *= inverse_or_zero(total_depth);
        return abs(middle[1]) <= cylinder_.half_height && length(seen_along_axis(middle)) <= cylinder_.radius &&
               closest_points(ConvexProxy<3>::segment(middle, middle), proxy_b_, b_in_a_, normal_).distance <= 0;
    }

    CylinderShape cylinder_;
    ConvexProxy<3> proxy_a_;
    const Geometry<3>& b_;
    ConvexProxy<3> proxy_b_;
    const Placement<3>& b_in_a_;
    const Margins& margins_;
    Vector3 normal_ = Vector3::UnitY();
    float separation_ = lowest_float;
};

}  // namespace

Manifold<3> collide_cylinder(const CylinderShape& cylinder, const Geometry<3>& b, const Placement<3>& b_in_a,
                             const Margins& margins) {
    return CylinderPair(cylinder, b, b_in_a, margins).collide();
}

}  // namespace strobe::detail
