#pragma once

#include "shapes/describe.hpp"
#include "shapes/outline.hpp"
#include "shapes/pen.hpp"
#include "shapes/ray_passage.hpp"
#include "shapes/shape_access.hpp"

namespace strobe::detail {

template <int D>
struct HullShape {
    using Public = Hull<D>;
    static constexpr ShapeKind kind = ShapeKind::Hull;

    const HullData<D>* data;  ///< Null for an empty hull, which can only be drawn.

    static Fault validate(const Public& given, const Tolerances& tolerances) {
        const HullData<D>* hull = ShapeAccess::data(given);
        if (hull == nullptr) return "the Hull is empty: it is a default one, or comes from a failed Hull::from_points";
        for (const Vec<D>& vertex : hull->vertices) {
            if (Fault fault = point_fault("a vertex of the Hull", vertex, tolerances)) return fault;
        }
        return size_fault("half the Hull's thickness", hull->ball.radius, tolerances);
    }
    static Geometry<D> to_geometry(const Public& hull) { return HullShape{ShapeAccess::data(hull)}.geometry(); }
    static HullShape of(const Geometry<D>& geometry) { return {geometry.hull()}; }
    [[nodiscard]] Geometry<D> geometry() const { return {.kind = kind, .shared = data}; }
    [[nodiscard]] const HullData<D>& faces() const { return *data; }

    [[nodiscard]] Aabb<D> bounds(const Transform<D>& pose) const {
        const Placement<D> frame = Placement<D>::of(pose);
        const Vector<D, Quad> first = frame.rotate(data->vertex_quads.front());
        Aabb<D, Quad> lanes{first, first};
        for (const Vector<D, Quad>& quad : std::span(data->vertex_quads).subspan(1)) {
            const Vector<D, Quad> turned_quad = frame.rotate(quad);
            lanes = lanes.merged({turned_quad, turned_quad});
        }
        return {Vector<D>::from([&](int i) { return pose.position[i] - greatest_lane(-lanes.low[i]); }),
                Vector<D>::from([&](int i) { return pose.position[i] + greatest_lane(lanes.high[i]); })};
    }
    [[nodiscard]] MassData<D> mass(float density) const {
        const float total = density * data->volume;
        return {total, data->ball.center, data->inertia_per_mass * total};
    }
    [[nodiscard]] InnerBall<D> inner_ball() const { return data->ball; }
    [[nodiscard]] float core_reach(const Vector<D>& point) const {
        Quad farthest = 0.0f;
        for (const Vector<D, Quad>& quad : data->vertex_quads)
            farthest = max(farthest, length_squared(quad - spread(point)));
        return sqrt(greatest_lane(farthest));
    }
    [[nodiscard]] static float rolling_radius() { return 0; }
    [[nodiscard]] int corner_count() const { return data->vertex_count(); }

    /// The front faces cover the silhouette once, and so do the back ones. A cross product is twice a triangle's area.
    [[nodiscard]] float projected_size(const Vector<D>& view) const {
        if constexpr (D == 2) {
            return projected_width(*this, view);
        } else {
            float sum = 0;
            for (int face = 0; face < data->face_count(); ++face) {
                const std::span<const std::uint32_t> corners = data->corners(face);
                const auto spoke = [&](std::size_t i) {
                    return data->vertex(static_cast<int>(corners[i])) - data->vertex(static_cast<int>(corners[0]));
                };
                for (std::size_t i = 2; i < corners.size(); ++i) sum += abs(view.dot(cross(spoke(i - 1), spoke(i))));
            }
            return sum / 4;
        }
    }

    [[nodiscard]] Vector<D> support(const Vector<D>& direction) const { return data->support(direction); }
    void support_face(const Vector<D>& direction, Outline<D>& face) const { face.add_face(*data, direction); }
    void cast_ray(RayPassage<D>& passage) const { passage.clip_to_faces(*data); }
    void outline(const Pen<D>& pen) const {
        if (data != nullptr) pen.edges(*data);
    }

    /// The normal of the face that `point`, which is outside, is highest above.
    [[nodiscard]] Vector<D> face_normal_near(const Vector<D>& point, const Vector<D>& /*normal*/) const {
        return data->plane(highest_face(*data, point).index).normal;
    }
};

}  // namespace strobe::detail
