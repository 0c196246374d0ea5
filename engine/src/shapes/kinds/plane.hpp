#pragma once

#include "shapes/composites/convex_part.hpp"
#include "shapes/kinds/box.hpp"

namespace strobe::detail {

/// A half-space. Its one part is a box under whatever asks, which is wide enough for its rim to be out of reach and
/// small enough to be precise.
template <int D>
struct PlaneShape {
    using Public = Plane<D>;
    static constexpr ShapeKind kind = ShapeKind::Plane;
    /// How far it goes on from its origin, as far as the broad phase knows.
    static constexpr float extent = 1e6f;

    Vector<D> normal;

    static Fault validate(const Public& plane, const Tolerances& /*tolerances*/) {
        if (is_within(plane.normal) && length(to_engine(plane.normal)) >= 1 / greatest_coordinate) return std::nullopt;
        return "Plane::normal is " + describe_point(plane.normal) + ", but must be a finite direction";
    }
    static Geometry<D> to_geometry(const Public& plane) {
        const Vector<D> given = to_engine(plane.normal);
        return {.kind = kind, .form = Form::Composite, .a = direction_or(given, Vector<D>::UnitY()), .b = given};
    }
    static PlaneShape of(const Geometry<D>& geometry) { return {geometry.a}; }

    [[nodiscard]] Aabb<D> bounds(const Transform<D>& pose) const {
        const Vector<D> up = pose.rotation * normal;
        const Vector<D> across = Vector<D>::from([&](int i) { return length(up - Vector<D>::Unit(i) * up[i]); });
        return {pose.position - (across + up.cwiseMax(0.0f)) * extent,
                pose.position + (across - up.cwiseMin(0.0f)) * extent};
    }
    [[nodiscard]] static MassData<D> mass(float /*density*/) { return MassData<D>::axis_aligned(0, Vector<D>::Zero()); }
    [[nodiscard]] InnerBall<D> inner_ball() const { return {-normal * extent / 2, extent / 2}; }
    [[nodiscard]] static float core_reach(const Vector<D>& point) { return 2 * extent + length(point); }
    [[nodiscard]] static float rolling_radius() { return 0; }
    [[nodiscard]] static int corner_count() { return 0; }

    void for_each_part(Aabb<D> box, PartVisitor<D> visit) const {
        box = {box.low.cwiseMax(-2 * extent), box.high.cwiseMin(2 * extent)};
        const Vector<D> middle = box.center();
        const float height = normal.dot(middle);
        if (box.size().minCoeff() < 0 || height > half_height_of(box)) return;
        const float half = length(box.size()) + 2 * abs(height) + 1e-5f * length(middle) + 1e-9f;
        visit({BoxShape<D>{Vector<D>::Constant(half)}.geometry(), {middle - normal * (height + half), turn_from_y()}});
    }
    /// Only the stretch of the path on which the box is at the surface counts.
    void sweep_parts(const Aabb<D>& box, const Vector<D>& translation, const float& limit, PartVisitor<D> visit) const {
        const float height = normal.dot(box.center());
        const float rise = normal.dot(translation) * limit;
        const float reach = half_height_of(box);
        Interval near;
        near.keep_below_zero(height - reach, height + rise - reach);
        if (height > -reach) near.keep_below_zero(-height - reach, -height - rise - reach);
        if (near.is_empty()) return;
        const Vector<D> from = translation * (limit * near.low);
        const Vector<D> to = translation * (limit * near.high);
        const Aabb<D> path{box.low + from.cwiseMin(to), box.high + from.cwiseMax(to)};
        for_each_part(path.grown(1e-6f * (abs(height) + length(from))), visit);
    }
    static void for_each_neighbor(const ConvexPart<D>& /*part*/, const Aabb<D>& /*box*/, PartVisitor<D> /*visit*/) {}

    [[nodiscard]] std::optional<RayHit<D>> first_hit(const Segment<D>& ray, float max_fraction) const {
        RayPassage<D> passage(ray);
        passage.clip_to_plane({normal, 0});
        return passage.hit(max_fraction);
    }

    /// A square of lines about its origin, and the normal.
    void outline(const Pen<D>& pen) const {
        constexpr int reach = 20;
        const Matrix<D, D - 1> tangents = tangents_of(normal);
        pen.line(Vector<D>::Zero(), normal);
        for (int axis = 0; axis < D - 1; ++axis) {
            for (int line = D == 2 ? 0 : -reach; line <= (D == 2 ? 0 : reach); line += 2) {
                const Vector<D> middle = tangents.col(D - 2 - axis) * static_cast<float>(line);
                pen.line(middle - tangents.col(axis) * reach, middle + tangents.col(axis) * reach);
            }
        }
    }

private:
    [[nodiscard]] float half_height_of(const Aabb<D>& box) const { return normal.cwiseAbs().dot(box.size()) / 2; }

    /// A cube is the same upside down, so this turns y to whichever of the two normals is nearer.
    [[nodiscard]] Rotor<D> turn_from_y() const {
        const Vector<D> up = normal[1] < 0 ? -normal : normal;
        return Rotor<D>::from_half_tangent(cross(Vector<D>::UnitY(), up) / (1 + up[1])).normalized();
    }
};

}  // namespace strobe::detail
