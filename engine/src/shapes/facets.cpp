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

    /// A circle that is drawn about an axis, in the world's axes.
    struct Ring {
        Vector<D> origin;
        Vector<D> axis;
        Vector<D> spoke;     ///< To its first corner.
        std::size_t stride;  ///< In steps of the circle.
    };

    [[nodiscard]] Ring ring_about(const Vector<D>& origin, const Vector<D>& axis, const Vector<D>& up,
                                  std::size_t stride) const {
        const Vector<D> across = tangents_of(axis).col(0);
        const Vector<D> spoke = D == 3 ? direction_or<D>(up - axis * axis.dot(up), across) : across;
        const Vector<D> level_spoke = direction_or<D>(spoke - axis * axis.dot(spoke), across);
        return {placement_ * origin, placement_.rotate(axis), placement_.rotate(level_spoke), stride};
    }

    /// The hull of two balls, each a radius and a height on the ring's axis.
    void add_balls(const Ring& ring, const Vector2& bottom, const Vector2& top) const {
        const float slope = clamp((bottom[0] - top[0]) * inverse_or_zero(top[1] - bottom[1]), -1.0f, 1.0f);
        const Vector2 side(sqrt(1 - square(slope)), slope);
        const Vector2 low = add_cap(ring, bottom, -1, side);
        const Vector2 high = add_cap(ring, top, 1, side);
        if (low != high) add_band(ring, low, high);
    }

    /// Between two rims, each a radius and a height.
    void add_frustum(const Ring& ring, const Vector2& low, const Vector2& high) const {
        add_band(ring, {0, low[1]}, low);
        add_band(ring, low, high);
        add_band(ring, high, {0, high[1]});
    }

private:
    /// From the pole at that `end` of the axis to where the normal is `side`. Returns the latter point of the profile.
    [[nodiscard]] Vector2 add_cap(const Ring& ring, const Vector2& ball, float end, const Vector2& side) const {
        const float arc = arc_tangent(side[0], end * side[1]);
        const int chords = std::max(static_cast<int>(arc * (circle_steps / (2 * pi)) + 0.9f), 2);
        const float angle = arc / static_cast<float>(chords);
        const SineCosine turn = sine_cosine(angle);
        const float grown =
            ball[0] * (1 + square(angle) / 12 * static_cast<float>(chords) / (static_cast<float>(chords) - 0.5f));
        Vector2 normal(0, 1);
        Vector2 last(0, ball[1] + end * grown);
        for (int i = 1; i <= chords; ++i) {
            normal = Vector2(normal[0] * turn.cosine + normal[1] * turn.sine,
                             normal[1] * turn.cosine - normal[0] * turn.sine);
            const Vector2 offset =
                i < chords ? Vector2(Vector2(normal[0], end * normal[1]) * grown) : Vector2(side * ball[0]);
            const Vector2 next(offset[0], ball[1] + offset[1]);
            add_band(ring, std::exchange(last, next), next);
        }
        return last;
    }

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

    /// Halfway along the arc between two unit vectors.
    static Vector<D> halfway(const Vector<D>& a, const Vector<D>& b) { return direction_or<D>(a + b, a); }

    /// Calls `visit(from, to)` with the normals of each step from one face's to the next's. The inner ones are longer
    /// than 1, and make up for all four chords, since the ends must stay on the faces.
    template <class Visit>
    void for_each_arc_step(const Vector<D>& first, const Vector<D>& last, const Visit& visit) const {
        if (rounding_ == 0) return;
        const Vector<D> middle = halfway(first, last);
        const Vector<D> quarter = halfway(first, middle);
        const float growth = 1 + length_squared(quarter - first) / 9;
        Vector<D> from = first;
        for (const Vector<D>& inner : {quarter, middle, halfway(middle, last)}) {
            const Vector<D> to = inner * growth;
            visit(std::exchange(from, to), to);
        }
        visit(from, last);
    }

    /// A strip along each edge, and from each of its ends a fan in two tiers to the middle of that corner.
    template <class Polytope, class NormalOf, class At>
    void add_rounded_edges(const Polytope& base, const NormalOf& normal_of, const At& at) const {
        std::array<Vector<D>, std::size_t{max_hull_vertices}> corner_normals;
        corner_normals.fill(Vector<D>::Zero());
        for (int face = 0; face < base.face_count(); ++face) {
            for (const std::uint32_t vertex : base.corners(face)) corner_normals[vertex] += normal_of(face);
        }
        for (int index = 0; index < base.edge_count(); ++index) {
            const Edge edge = base.edge(index);
            for_each_arc_step(normal_of(edge.left), normal_of(edge.right),
                              [&](const Vector<D>& from, const Vector<D>& to) {
                                  add({at(edge.from, from), at(edge.to, from), at(edge.to, to)});
                                  add({at(edge.from, from), at(edge.to, to), at(edge.from, to)});
                                  for (const std::uint8_t end : {edge.from, edge.to}) {
                                      const Vector<D> tip = direction_or(corner_normals[end], from);
                                      const auto tier = [&](const Vector<D>& rim) {
                                          const Vector<D> normal = halfway(rim, tip);
                                          return at(end, normal * (1 + length_squared(normal - tip) / 6));
                                      };
                                      add({at(end, tip), tier(from), tier(to)});
                                      add({tier(from), at(end, from), at(end, to)});
                                      add({tier(from), at(end, to), tier(to)});
                                  }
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
            const Vector2 ball(shape.rounding, 0);
            lister.add_balls(lister.ring_about(Vector<D>::Zero(), own_up, own_up, 3), ball, ball);
        } else if constexpr (Kind::kind == ShapeKind::Capsule) {
            lister.add_balls(lister.ring_about(own.a, direction_or<D>(own.b - own.a, own_up), own_up, 1),
                             {shape.rounding, 0}, {shape.rounding, length(own.b - own.a)});
        } else {
            const auto ring = lister.ring_about(Vector<D>::Zero(), Vector<D>::UnitY(), own_up, 1);
            if constexpr (Kind::kind == ShapeKind::TaperedCapsule) {
                lister.add_balls(ring, {own.bottom_radius, -own.half_height}, {own.top_radius, own.half_height});
            } else if constexpr (Kind::kind == ShapeKind::Cylinder) {
                lister.add_frustum(ring, {own.radius, -own.half_height}, {own.radius, own.half_height});
            } else {
                lister.add_frustum(ring, {own.bottom_radius, -own.half_height}, {own.top_radius, own.half_height});
            }
        }
    });
}

template void list_facets(const Geometry<2>&, const Transform<2>&, const Vector2&, FacetSink<2>&);
template void list_facets(const Geometry<3>&, const Transform<3>&, const Vector3&, FacetSink<3>&);

}  // namespace strobe::detail
