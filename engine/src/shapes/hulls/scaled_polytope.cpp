// A rounded polytope is its core, a prism on each face, a wedge of a cylinder on each edge, and a sector of a ball at
// each vertex (Steiner).

#include "shapes/hulls/scaled_polytope.hpp"

#include "shapes/kinds/capsule.hpp"

namespace strobe::detail {
namespace {

template <int D>
double angle_between(const Vector<D, double>& a, const Vector<D, double>& b) {
    return 2 * static_cast<double>(arc_tangent(static_cast<float>((b - a).norm()), static_cast<float>((a + b).norm())));
}

/// The sector of a disc of radius r between two unit vectors that are an angle w apart. With b their bisector and t
/// across it, its moments are w r^2 / 2, 2 sin(w / 2) r^3 / 3 b, and ((w + sin w) b b^T + (w - sin w) t t^T) r^4 / 8.
template <int D>
Moments<D> sector_between(const Vector<D, double>& from, const Vector<D, double>& to, double r) {
    const double angle = angle_between(from, to);
    const double sine = (to - from).norm() * (to + from).norm() / 2;
    const Vector<D, double> bisector = (from + to).normalized();
    return {
        angle * r * r / 2, bisector * ((to - from).norm() * r * r * r / 3),
        (Moments<D>::outer(bisector) * (angle + sine) + Moments<D>::outer((to - from).normalized()) * (angle - sine)) *
            (square(r * r) / 8)};
}

/// A prism is as many simplices as its base has corners.
template <int D>
void add_prism(Moments<D>& total, std::array<Vector<D, double>, static_cast<std::size_t>(D)> base,
               const Vector<D, double>& rise) {
    for (Vector<D, double>& corner : base) {
        total.add_simplex(corner + rise, base);
        corner += rise;
    }
}

}  // namespace

template <int D, class Polytope>
HalfSpace<D> ScaledPolytope<D, Polytope>::plane(int face) const {
    const HalfSpace<D> unscaled = base.plane(face);
    const Vector<D> normal = unscaled.normal.cwiseQuotient(scale);
    const float inverse = 1 / length(normal);
    return {normal * inverse, unscaled.offset * inverse};
}

template <int D, class Polytope>
template <class Visit>
void ScaledPolytope<D, Polytope>::for_each_ridge(const Visit& visit) const {
    if constexpr (D == 2) {
        for (int i = 0, before = base.vertex_count() - 1; i < base.vertex_count(); before = i++)
            visit(vertex(i), vertex(i), plane(before).normal, plane(i).normal);
    } else {
        for (int i = 0; i < base.edge_count(); ++i) {
            const Edge edge = base.edge(i);
            visit(vertex(edge.from), vertex(edge.to), plane(edge.left).normal, plane(edge.right).normal);
        }
    }
}

/// In 3D a vertex's sector has the solid angle 2 pi less its faces' angles. The integral of its unit vectors is half
/// the sum, over its edges, of their angles times their directions towards it. Together the sectors make one ball.
template <int D, class Polytope>
Moments<D> ScaledPolytope<D, Polytope>::moments() const {
    using Real = Vector<D, double>;
    const auto real = [](const Vector<D>& v) { return v.template cast<double>(); };
    const auto r = static_cast<double>(rounding);
    const Real center = real(base.inner().center.cwiseProduct(scale));
    Moments<D> total;
    for (int face = 0; face < base.face_count(); ++face) {
        const auto add_facet = [&](const auto&... corners) {
            total.add_simplex(center, {corners...});
            add_prism<D>(total, {corners...}, real(plane(face).normal) * r);
        };
        if constexpr (D == 2) {
            add_facet(real(vertex(face)), real(vertex((face + 1) % base.vertex_count())));
        } else {
            const auto corners = base.corners(face);
            const auto corner = [&](std::size_t i) {
                return real(vertex(static_cast<int>(corners[i % corners.size()])));
            };
            for (std::size_t i = 1; i <= corners.size(); ++i) {
                if (i + 1 < corners.size()) add_facet(corner(0), corner(i), corner(i + 1));
                const double angle =
                    angle_between((corner(i - 1) - corner(i)).normalized(), (corner(i + 1) - corner(i)).normalized());
                total.add(corner(i), {-angle * r * r * r / 3});
            }
        }
    }
    for_each_ridge([&](const Vector<D>& from, const Vector<D>& to, const Vector<D>& left, const Vector<D>& right) {
        const Moments<D> sector = sector_between(real(left), real(right), r);
        const Real span = real(to) - real(from);
        const double size = D == 2 ? 1 : span.norm();
        total.add(real(from) + span / 2, {sector.volume * size, sector.first * size,
                                          (sector.second + Moments<D>::outer(span) * (sector.volume / 12)) * size});
        const Real pull = span.normalized() * (sector.volume * r * r / 4);
        total.add(real(to), {0, pull});
        total.add(real(from), {0, -pull});
    });
    if constexpr (D == 3) {
        const double half_ball = 2 * static_cast<double>(pi) * r * r * r / 3;
        for (int i = 0; i < base.vertex_count(); ++i) total.add(real(vertex(i)), {half_ball});
        total.second = total.second + Moments<D>::Second::diagonal(Real::Constant(2 * half_ball * r * r / 5));
    }
    return total;
}

/// The faces' planes, moved out by the rounding, hold the shape. A ray that enters them beside a face can only meet the
/// capsule of an edge.
template <int D, class Polytope>
void ScaledPolytope<D, Polytope>::cast_ray(RayPassage<D>& passage) const {
    for (int face = 0; face < base.face_count() && !passage.is_empty(); ++face) {
        const HalfSpace<D> own = plane(face);
        passage.clip_to_plane({own.normal, own.offset + rounding});
    }
    if (rounding == 0 || passage.is_empty()) return;

    const Vector<D> foot = passage.ray().at(passage.entry().fraction) - passage.entry().normal * rounding;
    const float noise = 1e-6f * (length(passage.ray().start) + length(foot));
    bool is_over_face = true;
    for (int face = 0; face < base.face_count(); ++face) is_over_face &= plane(face).height_of(foot) <= noise;
    if (is_over_face) return;

    passage.miss();
    for (int i = 0; i < (D == 2 ? base.vertex_count() : 0); ++i)
        passage.merge(
            CapsuleShape<D>{vertex(i), vertex((i + 1) % base.vertex_count()), rounding}.passage_of(passage.ray()));
    if constexpr (D == 3) {
        for_each_ridge([&](const Vector<D>& from, const Vector<D>& to, const Vector<D>&, const Vector<D>&) {
            passage.merge(CapsuleShape<D>{from, to, rounding}.passage_of(passage.ray()));
        });
    }
}

template <int D, class Polytope>
void ScaledPolytope<D, Polytope>::outline(const Pen<D>& pen) const {
    for (int i = 0; i < (D == 2 ? base.vertex_count() : 0); ++i) {
        const Vector<D> rise = plane(i).normal * rounding;
        pen.line(vertex(i) + rise, vertex((i + 1) % base.vertex_count()) + rise);
    }
    for_each_ridge([&](const Vector<D>& from, const Vector<D>& to, const Vector<D>& left, const Vector<D>& right) {
        if (D == 3) pen.line(from + left * rounding, to + left * rounding);
        if (rounding == 0) return;
        const Vector<D> middle = direction_or(left + right, left) * rounding;
        for (const Vector<D>& side : {left, right}) pen.line(from + side * rounding, from + middle);
        if (D == 2) return;
        for (const Vector<D>& side : {left, right}) pen.line(to + side * rounding, to + middle);
        pen.line(from + right * rounding, to + right * rounding);
    });
}

template struct ScaledPolytope<3, BoxPolyhedron>;
template struct ScaledPolytope<3, HullData<3>>;
// Member by member in 2D, where Clang 14 would also instantiate `corners`.
template HalfSpace<2> ScaledPolytope<2, BoxPolygon>::plane(int) const;
template Moments<2> ScaledPolytope<2, BoxPolygon>::moments() const;
template void ScaledPolytope<2, BoxPolygon>::cast_ray(RayPassage<2>&) const;
template void ScaledPolytope<2, BoxPolygon>::outline(const Pen<2>&) const;
template HalfSpace<2> ScaledPolytope<2, HullData<2>>::plane(int) const;
template Moments<2> ScaledPolytope<2, HullData<2>>::moments() const;
template void ScaledPolytope<2, HullData<2>>::cast_ray(RayPassage<2>&) const;
template void ScaledPolytope<2, HullData<2>>::outline(const Pen<2>&) const;

}  // namespace strobe::detail
