#include "shapes/facets.hpp"

#include "shapes/kinds.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {
namespace {

/// A chord over the angle a lies a^2 / 12 of the radius within its arc, on average.
constexpr float chord_growth(float angle) {
    return 1 + angle * angle / 12;
}

constexpr std::size_t circle_steps = 24;

/// The cosine and sine of each step around a circle.
Vector2 circle_point(std::size_t step) {
    constexpr std::array<float, 7> cosines{1, 0.96592583f, 0.8660254f, 0.70710678f, 0.5f, 0.25881905f, 0};
    const auto cosine = [&](std::size_t i) {
        i = std::min(i % circle_steps, circle_steps - i % circle_steps);
        return i < cosines.size() ? cosines[i] : -cosines[circle_steps / 2 - i];
    };
    return {cosine(step), cosine(step + 3 * circle_steps / 4)};
}

template <int D>
class FacetLister {
public:
    FacetLister(const Geometry<D>& shape, const Transform<D>& pose, FacetSink<D>& sink)
        : placement_(Placement<D>::of(pose)),
          inside_(pose * inner_ball(shape).center),
          rounding_(shape.rounding),
          sink_(sink) {}

    template <class Polytope>
    void add_polytope(const Polytope& base, const Vector<D>& scale) const {
        const ScaledPolytope<D, Polytope> core{base, scale, rounding_};
        const auto normal_of = [&](int face) {
            return rounding_ > 0 ? core.plane(face).normal : Vector<D>(Vector<D>::Zero());
        };
        const auto at = [&](auto vertex, const Vector<D>& normal) {
            return placement_ * Vector<D>(core.vertex(static_cast<int>(vertex)) + normal * rounding_);
        };
        for (int face = 0; face < base.face_count(); ++face) {
            const Vector<D> normal = normal_of(face);
            if constexpr (D == 2) {
                const int next = (face + 1) % base.face_count();
                add({at(face, normal), at(next, normal)});
                for_each_arc_step(normal, normal_of(next), [&](const Vector2& from, const Vector2& to) {
                    add({at(next, from), at(next, to)});
                });
            } else {
                const auto corners = base.corners(face);
                for (std::size_t i = 2; i < corners.size(); ++i)
                    add({at(corners[0], normal), at(corners[i - 1], normal), at(corners[i], normal)});
            }
        }
        if constexpr (D == 3) {
            if (rounding_ > 0) add_rounded_edges(base, normal_of, at);
        }
    }

    /// Any shape that is round about `axis`, which passes through `origin`. Its profile is traced by its support
    /// points, and its widest part is taken from both sides, for a shaft that lies between them.
    template <class Kind>
    void add_revolution(const Kind& shape, const Vector<D>& origin, const Vector<D>& axis, const Vector<D>& up,
                        std::size_t stride) const {
        const Vector<D> across = tangents_of(axis).col(0);
        const Vector<D> spoke = D == 3 ? direction_or<D>(up - axis * axis.dot(up), across) : across;
        const Vector<D> level_spoke = direction_or<D>(spoke - axis * axis.dot(spoke), across);
        const Ring ring{placement_ * origin, placement_.rotate(axis), placement_.rotate(level_spoke), stride};
        const auto profile_at = [&](const Vector2& normal) {
            const Vector<D> outward = level_spoke * normal[0] + axis * normal[1];
            const Vector<D> point =
                shape.support(outward) - origin + outward * (rounding_ * chord_growth(2 * pi / circle_steps));
            return Vector2(level_spoke.dot(point), axis.dot(point));
        };
        Vector2 last(0, profile_at({0, -1})[1]);
        const auto go_to = [&](const Vector2& next) {
            if (length_squared(next - last) > 1e-8f * length_squared(next))
                add_band(ring, std::exchange(last, next), next);
        };
        for (std::size_t step = 3 * circle_steps / 4 + 1; step < 5 * circle_steps / 4; ++step) {
            if (step == circle_steps) go_to(profile_at({1, -1e-5f}));
            go_to(profile_at(step == circle_steps ? Vector2(1, 1e-5f) : circle_point(step)));
        }
        add_band(ring, last, {0, profile_at({0, 1})[1]});
    }

private:
    struct Ring {
        Vector<D> origin;
        Vector<D> axis;
        Vector<D> spoke;
        std::size_t stride;  ///< In steps of the circle.
    };

    /// Its corners may be in either order.
    void add(FacetCorners<D> corners) const {
        const float facing = facet_area(corners).dot(corners[0] - inside_);
        if (facing < 0) std::swap(corners[0], corners[1]);
        if (facing != 0) sink_.add(corners);
    }

    /// Between two points of a profile, each a radius and a height.
    void add_band(const Ring& ring, const Vector2& from, const Vector2& to) const {
        const auto at = [&](const Vector2& point, const Vector<D>& spoke) -> Vector<D> {
            return ring.origin + spoke * point[0] + ring.axis * point[1];
        };
        if constexpr (D == 2) {
            for (const Vector2& spoke : {ring.spoke, Vector2(-ring.spoke)}) add({at(from, spoke), at(to, spoke)});
        } else {
            const Vector3 side = cross(ring.axis, ring.spoke);
            const float growth = chord_growth(2 * pi / circle_steps * static_cast<float>(ring.stride));
            Vector3 spoke = ring.spoke * growth;
            for (std::size_t step = ring.stride; step <= circle_steps; step += ring.stride) {
                const Vector2 turn = circle_point(step) * growth;
                const Vector3 before = std::exchange(spoke, ring.spoke * turn[0] + side * turn[1]);
                if (from[0] > 0) add({at(from, before), at(from, spoke), at(to, spoke)});
                if (to[0] > 0) add({at(from, before), at(to, spoke), at(to, before)});
            }
        }
    }

    /// Calls `visit(from, to)` with the normals of each step from one face's to the next's.
    template <class Visit>
    void for_each_arc_step(const Vector<D>& first, const Vector<D>& last, const Visit& visit) const {
        constexpr int steps = 4;
        Vector<D> from = first;
        for (int i = 1; i <= steps && rounding_ > 0; ++i) {
            const float share = static_cast<float>(i) / steps;
            const Vector<D> to = i < steps ? direction_or<D>(first * (1 - share) + last * share, first) : last;
            visit(std::exchange(from, to), to);
        }
    }

    /// A strip along each edge, and from each of its ends a fan to the middle of that corner.
    template <class Polytope, class NormalOf, class At>
    void add_rounded_edges(const Polytope& base, const NormalOf& normal_of, const At& at) const {
        std::array<Vector<D>, std::size_t{max_hull_vertices}> corner_normals;
        corner_normals.fill(Vector<D>::Zero());
        for (int face = 0; face < base.face_count(); ++face) {
            for (const std::uint32_t vertex : base.corners(face)) corner_normals[vertex] += normal_of(face);
        }
        for (int index = 0; index < base.edge_count(); ++index) {
            const Edge edge = base.edge(index);
            for_each_arc_step(
                normal_of(edge.left), normal_of(edge.right), [&](const Vector<D>& from, const Vector<D>& to) {
                    add({at(edge.from, from), at(edge.to, from), at(edge.to, to)});
                    add({at(edge.from, from), at(edge.to, to), at(edge.from, to)});
                    for (const std::uint8_t end : {edge.from, edge.to})
                        add({at(end, direction_or(corner_normals[end], from)), at(end, from), at(end, to)});
                });
        }
    }

    Placement<D> placement_;
    Vector<D> inside_;
    float rounding_;
    FacetSink<D>& sink_;
};

}  // namespace

template <int D>
void list_facets(const Geometry<D>& shape, const Transform<D>& pose, const Vector<D>& up, FacetSink<D>& sink) {
    const FacetLister<D> lister(shape, pose, sink);
    const Vector<D> own_up = pose.rotation.inverse() * up;
    visit_convex(shape, [&]<class Kind>(const Kind& own) {
        if constexpr (HasFaces<Kind>) {
            lister.add_polytope(own.faces(), Vector<D>::Constant(1));
        } else if constexpr (requires { own.plain; }) {
            lister.add_polytope(own.plain.faces(), own.scale);
        } else if constexpr (Kind::kind == ShapeKind::Ball) {
            // Level water cuts it into rings, of which only the area matters.
            lister.add_revolution(own, Vector<D>::Zero(), own_up, own_up, 3);
        } else if constexpr (Kind::kind == ShapeKind::Capsule) {
            lister.add_revolution(own, own.a, direction_or<D>(own.b - own.a, own_up), own_up, 2);
        } else {
            lister.add_revolution(own, Vector<D>::Zero(), Vector<D>::UnitY(), own_up, 1);
        }
    });
}

template void list_facets(const Geometry<2>&, const Transform<2>&, const Vector2&, FacetSink<2>&);
template void list_facets(const Geometry<3>&, const Transform<3>&, const Vector3&, FacetSink<3>&);

}  // namespace strobe::detail
