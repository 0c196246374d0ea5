#include "collision/convex/near_vertices.hpp"

#include "collision/composite/point_clusters.hpp"
#include "shapes/kinds.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {
namespace {

/// Calls `add(point)` for each near vertex of `shape`, if that is a hull, that is over a face of `other`. `normal` runs
/// from `other` to `shape`, and `on_other` is a point of the contact. All is in the frame of `other`.
template <int D, class Add>
void find_near_vertices(const Geometry<D>& shape, const Placement<D>& frame, const Geometry<D>& other,
                        const Vector<D>& normal, const Vector<D>& on_other, const Margins& margins, const Add& add) {
    if (!is_plain_hull(shape)) return;
    const HalfSpace<D> plane{frame.unrotate(normal), normal.dot(on_other - frame.origin)};
    for_each_near_vertex(*shape.hull(), plane, margins.speculative, [&](const Vector<D>& local, std::uint32_t index) {
        const Vector<D> vertex = frame * local;
        const auto add_if_over = [&](const auto& faces) {
            const Greatest face = highest_face(faces, vertex);
            const Vector<D> up = faces.plane(face.index).normal;
            if (face.value > margins.speculative || up.dot(normal) < tuning::nearly_flat_cosine ||
                highest_face(faces, Vector<D>(vertex - up * face.value)).value > margins.tie)
                return;
            add(ManifoldPoint<D>{vertex - up * (face.value / 2), face.value,
                                 contact_id(face_feature, vertex_feature(index))});
        };
        visit_faces(other, add_if_over, [] {});
    });
}

}  // namespace

template <int D>
float add_near_vertices(Manifold<D>& manifold, const Geometry<D>& a, const Geometry<D>& b, const Transform<D>& b_in_a,
                        const Tolerances& tolerances) {
    const Margins margins(tolerances);
    PointClusters<D> cluster(nullptr, margins, min(inner_ball(a).radius, inner_ball(b).radius), 0);
    const auto add = [&](const ManifoldPoint<D>& point) {
        if (cluster.size() == 0) {
            for (const ManifoldPoint<D>& own : points_of(manifold)) cluster.add(manifold.normal, {}, 0, own);
        }
        cluster.add(manifold.normal, {}, 0, point, true);
    };

    const Placement<D> frame = Placement<D>::of(b_in_a);
    const ManifoldPoint<D>& deepest = deepest_point(manifold);
    const Vector<D> half_gap = manifold.normal * (deepest.separation / 2);
    find_near_vertices<D>(b, frame, a, manifold.normal, deepest.position - half_gap, margins, add);
    find_near_vertices<D>(a, frame.inverse(), b, -frame.unrotate(manifold.normal),
                          frame.to_local(deepest.position + half_gap), margins, [&](const ManifoldPoint<D>& point) {
                              add({frame * point.position, point.separation, std::rotl(point.id, 16)});
                          });
    if (cluster.size() == 0) return margins.speculative;
    manifold = cluster.finish(0, Placement<D>::identity()).manifold;
    return cluster.is_partial() ? 0 : margins.speculative;
}

template float add_near_vertices(Manifold<2>&, const Geometry<2>&, const Geometry<2>&, const Transform<2>&,
                                 const Tolerances&);
template float add_near_vertices(Manifold<3>&, const Geometry<3>&, const Geometry<3>&, const Transform<3>&,
                                 const Tolerances&);

}  // namespace strobe::detail
