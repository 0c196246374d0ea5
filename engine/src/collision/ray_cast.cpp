#include "collision/ray_cast.hpp"

#include "collision/segment.hpp"
#include "shapes/level.hpp"

namespace strobe::detail {
namespace {

/// The stretch of a line that is inside every region that it has been clipped to.
template <int D>
class Passage {
public:
    explicit Passage(const Segment<D>& ray) : ray_(ray) {}

    void clip_to_plane(const Plane<D>& plane) {
        const float height = plane.height_of(ray_.start);
        const float descent = -plane.normal.dot(ray_.span);
        if (descent > 0) {
            enter(height / descent, plane.normal);
        } else if (descent < 0) {
            leave_ = min(leave_, height / descent);
        } else if (height > 0) {
            leave_ = -infinity;
        }
    }

    /// Keeps what is within `radius` of `center`, not counting distance along `axis`, which is a unit vector or zero.
    void clip_to_round(const Vector<D>& center, const Vector<D>& axis, float radius) {
        const auto flatten = [&](const Vector<D>& v) { return Vector<D>(v - axis * axis.dot(v)); };
        const Segment<D> flat{flatten(ray_.start - center), flatten(ray_.span)};
        const float span_squared = length_squared(flat.span);
        if (span_squared <= 1e-12f * length_squared(ray_.span)) {
            if (length_squared(flat.start) > radius * radius) leave_ = -infinity;
            return;
        }
        // Working from the nearest point, rather than by the quadratic formula, stays precise from far away.
        const float middle = flat.project(Vector<D>::Zero());
        const Vector<D> nearest = flat.at(middle);
        const float room = radius * radius - length_squared(nearest);
        if (room < 0) {
            leave_ = -infinity;
            return;
        }
        const float half = sqrt(room / span_squared);
        enter(middle - half, direction_or<D>(nearest - flat.span * half, Vector<D>::UnitY()));
        leave_ = min(leave_, middle + half);
    }

    void clip_to_tube(const Vector<D>& from, const Vector<D>& to, float radius) {
        const Vector<D> axis = direction_or<D>(to - from, Vector<D>::UnitY());
        clip_to_round(from, axis, radius);
        clip_to_plane({-axis, -axis.dot(from)});
        clip_to_plane({axis, axis.dot(to)});
    }

    template <class Polytope>
    void clip_to_faces(const Polytope& polytope) {
        for (int face = 0; face < polytope.face_count() && !is_empty(); ++face) clip_to_plane(polytope.plane(face));
    }

    /// Widens to the passage through the union, which must be convex.
    void merge(const Passage& other) {
        if (other.is_empty()) return;
        if (is_empty()) {
            *this = other;
            return;
        }
        if (other.entry_.fraction < entry_.fraction) entry_ = other.entry_;
        leave_ = max(leave_, other.leave_);
    }

    [[nodiscard]] std::optional<RayHit<D>> hit(float max_fraction) const {
        if (is_empty() || !(entry_.fraction >= 0 && entry_.fraction <= max_fraction)) return std::nullopt;
        return entry_;
    }

private:
    [[nodiscard]] bool is_empty() const { return leave_ < entry_.fraction; }

    void enter(float fraction, const Vector<D>& normal) {
        if (fraction > entry_.fraction) entry_ = {fraction, normal};
    }

    Segment<D> ray_;
    RayHit<D> entry_{lowest_float, Vector<D>::Zero()};
    float leave_ = infinity;
};

/// Crosses a ray with four parts at once, after Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection". Space
/// is sheared so that the ray is an axis. Parts that share an edge then find the same bits for the side on which it
/// passes, so it cannot slip between them.
template <int D>
class ShearedRay {
public:
    ShearedRay(const Vector<D>& origin, const Vector<D>& translation) : origin_(spread(origin)) {
        translation.cwiseAbs().maxCoeff(&along_);
        const float inverse = 1 / translation[along_];
        shear_ = spread<D>(translation * inverse);
        fraction_per_length_ = inverse;
        // In 2D, the axis after x is a quarter turn to the left of it, but that after y is to the right.
        facing_ = (inverse > 0) == (D == 2 && along_ == 0) ? 1.0f : -1.0f;
    }

    /// Infinite in the lanes that it misses or meets from behind.
    [[nodiscard]] Quad fractions(const PartQuad<D>& quad) const {
        std::array<Vector<D, Quad>, Part<D>::corner_count> corners;
        STROBE_UNROLL
        for (std::size_t i = 0; i < D; ++i) corners[i] = sheared(quad.corners[i]);

        Quad total = 0.0f;
        Quad depth = 0.0f;
        Quad least = infinity;
        STROBE_UNROLL
        for (std::size_t i = 0; i < D; ++i) {
            const Vector<D, Quad>& next = corners[(i + 1) % D];
            Quad weight = i == 0 ? next[1] : -next[1];
            if constexpr (D == 3) weight = next[1] * corners[(i + 2) % D][2] - next[2] * corners[(i + 2) % D][1];
            weight *= facing_;
            total += weight;
            depth += weight * corners[i][0];
            least = min(least, weight);
        }
        const Quad fraction = depth / total * fraction_per_length_;
        return select(both(both(least >= 0.0f, total > 0.0f), fraction >= 0.0f), fraction, Quad(infinity));
    }

private:
    /// The depth along the ray's main axis, and then the offsets from the ray.
    [[nodiscard]] Vector<D, Quad> sheared(const Vector<D, Quad>& point) const {
        Vector<D, Quad> result;
        result[0] = point[along_] - origin_[along_];
        STROBE_UNROLL
        for (int i = 1; i < D; ++i) {
            const int axis = (along_ + i) % D;
            result[i] = point[axis] - origin_[axis] - shear_[axis] * result[0];
        }
        return result;
    }

    Vector<D, Quad> origin_;
    Vector<D, Quad> shear_;
    Quad fraction_per_length_;
    Quad facing_;
    int along_ = 0;
};

template <int D>
STROBE_NOINLINE std::optional<RayHit<D>> cast_ray_at_level(const Geometry<D>& geometry, const Segment<D>& ray,
                                                           float max_fraction) {
    if (!(length_squared(ray.span) > 0)) return std::nullopt;
    const ShearedRay<D> sheared(ray.start, ray.span);
    std::optional<Part<D>> nearest;
    float limit = min(max_fraction, -lowest_float);
    sweep_quads(geometry, Aabb<D>{ray.start, ray.start}, ray.span, limit, [&](const PartQuad<D>& quad) {
        const Quad fractions = sheared.fractions(quad);
        for_each_lane(bit_mask(fractions <= limit) & quad.lanes, [&](int lane) {
            if (lane_of(fractions, lane) > limit) return;
            limit = lane_of(fractions, lane);
            nearest = quad.part(lane);
        });
    });
    if (!nearest) return std::nullopt;
    return RayHit<D>{limit, nearest->normal(), nearest->index};
}

}  // namespace

template <int D>
std::optional<RayHit<D>> cast_ray(const Geometry<D>& geometry, const Vector<D>& origin, const Vector<D>& translation,
                                  float max_fraction) {
    const Segment<D> ray{origin, translation};
    Passage<D> passage(ray);
    switch (geometry.kind) {
        case ShapeKind::Ball: passage.clip_to_round(geometry.a, Vector<D>::Zero(), geometry.rounding); break;
        case ShapeKind::Box: passage.clip_to_faces(BoxPolytope<D>{{geometry.a}}); break;
        case ShapeKind::Hull: passage.clip_to_faces(*geometry.hull); break;
        case ShapeKind::Cylinder: {
            const Vector<D> top = Vector<D>::UnitY() * geometry.a[1];
            passage.clip_to_tube(-top, top, geometry.a[0]);
            break;
        }
        case ShapeKind::Mesh:
        case ShapeKind::HeightField:
        case ShapeKind::Chain: return cast_ray_at_level(geometry, ray, max_fraction);
        case ShapeKind::Capsule:
            passage.clip_to_tube(geometry.a, geometry.b, geometry.rounding);
            for (const Vector<D>& end : {geometry.a, geometry.b}) {
                Passage<D> through_end(ray);
                through_end.clip_to_round(end, Vector<D>::Zero(), geometry.rounding);
                passage.merge(through_end);
            }
            break;
    }
    return passage.hit(max_fraction);
}

template std::optional<RayHit<2>> cast_ray(const Geometry<2>&, const Vector2&, const Vector2&, float);
template std::optional<RayHit<3>> cast_ray(const Geometry<3>&, const Vector3&, const Vector3&, float);

}  // namespace strobe::detail
