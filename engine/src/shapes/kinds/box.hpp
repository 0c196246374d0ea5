#pragma once

#include "shapes/describe.hpp"
#include "shapes/outline.hpp"
#include "shapes/pen.hpp"
#include "shapes/ray_passage.hpp"

namespace strobe::detail {

template <int D>
struct BoxShape {
    using Public = Box<D>;
    static constexpr ShapeKind kind = ShapeKind::Box;

    Vector<D> half;

    static Fault validate(const Public& box, const Tolerances& tolerances) {
        constexpr std::array fields{"Box::half_extents.x", "Box::half_extents.y", "Box::half_extents.z"};
        for (int i = 0; i < D; ++i) {
            if (Fault fault = size_fault(fields[static_cast<std::size_t>(i)], box.half_extents[i], tolerances))
                return fault;
        }
        return std::nullopt;
    }
    static Geometry<D> to_geometry(const Public& box) { return BoxShape{to_engine(box.half_extents)}.geometry(); }
    static BoxShape of(const Geometry<D>& geometry) { return {geometry.a}; }
    [[nodiscard]] Geometry<D> geometry() const { return {.kind = kind, .a = half}; }
    [[nodiscard]] BoxPolytope<D> faces() const { return {{half}}; }

    [[nodiscard]] Aabb<D> bounds(const Transform<D>& pose) const {
        const Placement<D> sizes{pose.rotation.matrix().cwiseAbs(), pose.position};
        return Aabb<D>::around(pose.position, sizes.rotate(half));
    }
    [[nodiscard]] MassData<D> mass(float density) const {
        return MassData<D>::axis_aligned(density * (half * 2).prod(), half.cwiseProduct(half) / 3);
    }
    [[nodiscard]] InnerBall<D> inner_ball() const { return faces().inner(); }
    [[nodiscard]] float core_reach(const Vector<D>& point) const { return length(half + point.cwiseAbs()); }
    [[nodiscard]] static float rolling_radius() { return 0; }
    [[nodiscard]] static int corner_count() { return 1 << D; }
    [[nodiscard]] float projected_size(const Vector<D>& view) const {
        if constexpr (D == 2) {
            return projected_width(*this, view);
        } else {
            return 4 * view.cwiseAbs().dot({half[1] * half[2], half[2] * half[0], half[0] * half[1]});
        }
    }

    [[nodiscard]] Vector<D> support(const Vector<D>& direction) const { return faces().support(direction); }
    void support_face(const Vector<D>& direction, Outline<D>& face) const { face.add_face(faces(), direction); }
    [[nodiscard]] Vector<D> offset_from_core(const Vector<D>& point) const {
        return point - Vector<D>::from([&](int i) { return std::clamp(point[i], -half[i], half[i]); });
    }
    void cast_ray(RayPassage<D>& passage) const { passage.clip_to_box(half); }
    void outline(const Pen<D>& pen) const { pen.edges(faces()); }

    /// The normal of the face that is most like `normal`.
    [[nodiscard]] static Vector<D> face_normal_near(const Vector<D>& /*point*/, const Vector<D>& normal) {
        int axis = 0;
        for (int i = 1; i < D; ++i) axis = abs(normal[i]) > abs(normal[axis]) ? i : axis;
        return Vector<D>::Unit(axis) * select(normal[axis] < 0, -1.0f, 1.0f);
    }
};

}  // namespace strobe::detail
