#include "collision/casts/ray_cast.hpp"

#include "collision/proximity.hpp"
#include "shapes/composites/convex_parts.hpp"
#include "shapes/kinds.hpp"

namespace strobe::detail {
namespace {

/// Crosses a ray with four parts at once, after Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection". Space
/// is sheared so that the ray is an axis. Parts that share an edge then find the same bits for the side on which it
/// passes, so it cannot slip between them.
template <int D>
class ShearedRay {
public:
    ShearedRay(const Vector<D>& origin, const Vector<D>& translation) : origin_(spread(origin)) {
        along_ = translation.cwiseAbs().max_axis();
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

/// The nearest part that a ray has crossed so far.
template <int D>
struct NearestCrossing {
    float limit = 1;
    std::optional<Part<D>> part;

    void cross(const ShearedRay<D>& ray, const PartQuad<D>& quad) {
        const Quad fractions = ray.fractions(quad);
        for_each_lane(bit_mask(fractions <= limit) & quad.lanes, [&](int lane) {
            if (lane_of(fractions, lane) > limit) return;
            limit = lane_of(fractions, lane);
            part = quad.part(lane);
        });
    }
    [[nodiscard]] std::optional<RayHit<D>> hit() const {
        if (!part) return std::nullopt;
        return RayHit<D>{limit, part->normal(), part->index};
    }
};

template <int D>
STROBE_NOINLINE std::optional<RayHit<D>> cast_ray_at_level(const Geometry<D>& geometry, const Segment<D>& ray,
                                                           float max_fraction) {
    if (!(length_squared(ray.span) > 0)) return std::nullopt;
    const ShearedRay<D> sheared(ray.start, ray.span);
    NearestCrossing<D> nearest{min(max_fraction, -lowest_float), {}};
    sweep_quads(geometry, Aabb<D>{ray.start, ray.start}, ray.span, nearest.limit,
                [&](const PartQuad<D>& quad) { nearest.cross(sheared, quad); });
    return nearest.hit();
}

template <int D>
std::optional<RayHit<D>> cast_ray_at_parts(const Geometry<D>& geometry, const Segment<D>& ray, float limit) {
    const bool starts_inside = contains_point(geometry, ray.start);
    const Vector<D> step_back = direction_or(ray.span, Vector<D>::Zero()) * (inner_ball(geometry).radius / 16);
    std::optional<RayHit<D>> first;
    sweep_convex_parts(geometry, {ray.start, ray.start}, ray.span, limit, [&](const ConvexPart<D>& part) {
        const auto hit =
            cast_ray(part.geometry, part.pose.to_local(ray.start), part.pose.rotation.inverse() * ray.span, limit);
        if (!hit || (starts_inside && contains_point<D>(geometry, ray.at(hit->fraction) - step_back))) return;
        limit = hit->fraction;
        first = {limit, part.pose.rotation * hit->normal, part.numbers.first};
    });
    return first;
}

template <int D>
STROBE_NOINLINE std::optional<RayHit<D>> cast_ray_at_composite(const Geometry<D>& geometry, const Segment<D>& ray,
                                                               float max_fraction) {
    return visit_composite(geometry, [&](const auto& shape) {
        if constexpr (requires { shape.first_hit(ray, max_fraction); }) {
            return shape.first_hit(ray, max_fraction);
        } else {
            return cast_ray_at_parts(geometry, ray, max_fraction);
        }
    });
}

}  // namespace

template <int D>
std::optional<RayHit<D>> cast_ray(const Geometry<D>& geometry, const Vector<D>& origin, const Vector<D>& translation,
                                  float max_fraction) {
    const Segment<D> ray{origin, translation};
    if (is_level(geometry)) return cast_ray_at_level(geometry, ray, max_fraction);
    if (is_composite(geometry)) return cast_ray_at_composite(geometry, ray, max_fraction);
    RayPassage<D> passage(ray);
    visit_convex(geometry, [&](const auto& shape) { shape.cast_ray(passage); });
    return passage.hit(max_fraction);
}

template <int D>
std::array<std::optional<RayHit<D>>, 4> cast_short_rays(const Geometry<D>& geometry, std::span<const Segment<D>> rays) {
    std::array<std::optional<RayHit<D>>, 4> hits;
    if (!is_level(geometry)) {
        for (std::size_t i = 0; i < rays.size(); ++i) hits[i] = cast_ray(geometry, rays[i].start, rays[i].span, 1);
        return hits;
    }
    std::array<Aabb<D>, 4> boxes;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const Vector<D> end = rays[i].at(1);
        boxes[i] = in_tree_space(geometry, Aabb<D>{rays[i].start, rays[i].start}.merged({end, end}));
    }
    std::array<NearestCrossing<D>, 4> nearest;
    const LevelData<D>& level = *geometry.level();
    level.tree.query_by_turns(
        std::span(boxes).first(rays.size()), [&](Index leaf) { level.prefetch_quad(leaf); },
        [&](Index leaf, std::size_t i) {
            if (length_squared(rays[i].span) > 0)
                nearest[i].cross({rays[i].start, rays[i].span}, level.scaled_quad(leaf, geometry.a));
        });
    for (std::size_t i = 0; i < rays.size(); ++i) hits[i] = nearest[i].hit();
    return hits;
}

template std::array<std::optional<RayHit<2>>, 4> cast_short_rays(const Geometry<2>&, std::span<const Segment<2>>);
template std::array<std::optional<RayHit<3>>, 4> cast_short_rays(const Geometry<3>&, std::span<const Segment<3>>);
template std::optional<RayHit<2>> cast_ray(const Geometry<2>&, const Vector2&, const Vector2&, float);
template std::optional<RayHit<3>> cast_ray(const Geometry<3>&, const Vector3&, const Vector3&, float);

}  // namespace strobe::detail
