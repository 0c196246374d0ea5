#include "collision/casts/shape_cast.hpp"

#include "collision/composite/level_contacts.hpp"
#include "collision/composite/part_seams.hpp"
#include "collision/convex/collide.hpp"
#include "collision/distance.hpp"
#include "core/tuning.hpp"
#include "shapes/segment.hpp"

namespace strobe::detail {
namespace {

template <int D>
class Cast {
public:
    Cast(const ShapePath<D>& path, const Tolerances& tolerances)
        : path_(path),
          proxy_(ConvexProxy<D>::of(path.geometry)),
          start_(Placement<D>::of(path.start)),
          touch_(0.02f * tolerances.slop),
          least_closing_(tuning::least_lean * length(path.translation)) {}

    /// Steps to the plane between the closest points, again and again (Gino van den Bergen, "Ray Casting against
    /// General Convex Objects"). A shape that starts in touch gives fraction 0 and no reliable normal.
    [[nodiscard]] STROBE_NOINLINE std::optional<ShapeCastHit<D>> arrive(const ConvexProxy<D>& target,
                                                                        const Vector<D>& guess, float limit) const {
        ShapeCastHit<D> hit{0, Vector<D>::Zero(), guess, no_index};
        Placement<D> placement = start_;
        for (int i = 0; i < tuning::max_cast_steps; ++i) {
            placement.origin = start_.origin + path_.translation * hit.fraction;
            const ClosestPoints<D> closest = closest_points(target, proxy_, placement, hit.normal);
            hit.point = closest.on_a;
            if (closest.distance <= touch_ && i == 0) return hit;
            // Between cores that all but touch, the last normal is the better one.
            if (closest.distance + target.rounding + proxy_.rounding > touch_ / 4) hit.normal = closest.normal;
            const float closing = -hit.normal.dot(path_.translation);
            if (closing <= 0) return std::nullopt;
            const bool has_arrived = closest.distance <= touch_;
            const float next =
                hit.fraction + (has_arrived ? max(closest.distance, 0.0f) : closest.distance - touch_ / 2) / closing;
            if (next > limit) return std::nullopt;
            if (std::exchange(hit.fraction, next) == next || has_arrived) break;
        }
        return hit;
    }

    /// How far the shape's core reaches along `direction`, at the start.
    [[nodiscard]] float top_along(const Vector<D>& direction) const {
        return direction.dot(start_.origin) + proxy_.extent(start_.unrotate(direction));
    }

    [[nodiscard]] Transform<D> pose_at(float fraction) const {
        return {path_.start.position + path_.translation * fraction, path_.start.rotation};
    }

    /// `hit` with the normal and the deepest point of a contact, if the path heads into that.
    [[nodiscard]] std::optional<ShapeCastHit<D>> into(const Manifold<D>& manifold, const ShapeCastHit<D>& hit) const {
        if (manifold.count == 0 || -manifold.normal.dot(path_.translation) <= least_closing_) return std::nullopt;
        const ManifoldPoint<D>& deepest = deepest_point(manifold);
        return ShapeCastHit<D>{hit.fraction, deepest.position - manifold.normal * (deepest.separation / 2),
                               manifold.normal, hit.part};
    }

private:
    const ShapePath<D>& path_;
    ConvexProxy<D> proxy_;
    Placement<D> start_;
    float touch_;
    float least_closing_;
};

template <int D>
std::optional<ShapeCastHit<D>> cast_at_level(const Geometry<D>& level, const ShapePath<D>& path, float limit,
                                             const Tolerances& tolerances, const Surroundings<D>* surroundings) {
    const Cast<D> cast(path, tolerances);
    const Aabb<D> box = bounds_of(path.geometry, path.start).grown(tolerances.slop);
    const Vector<D> middle = path.start * inner_ball(path.geometry).center;
    std::optional<ShapeCastHit<D>> first;
    const auto try_part = [&](const Part<D>& part) {
        const Vector<D> normal = part.normal();
        const float rise = max(normal.dot(path.translation) * limit, 0.0f);
        // With its middle behind the part's plane, a long shape may still come down on the part's rim.
        if (normal.dot(middle - part.corners[0]) + rise <= 0 &&
            cast.top_along(normal) + rise <= normal.dot(part.corners[0]))
            return;
        std::optional<ShapeCastHit<D>> hit = cast.arrive(ConvexProxy<D>::of(part), normal, limit);
        if (!hit) return;
        hit->part = part.index;
        // The contact there knows which side is open and which edges are real.
        const std::optional<Manifold<D>> contact =
            collide_level_part(level, part.index, path.geometry, cast.pose_at(hit->fraction), tolerances, surroundings);
        if (!contact) return;
        const std::optional<ShapeCastHit<D>> real = cast.into(*contact, *hit);
        if (!real) return;
        first = hit->fraction > 0 ? ShapeCastHit<D>{hit->fraction, hit->point, real->normal, part.index} : real;
        limit = hit->fraction;
    };
    sweep_quads(level, box, path.translation, limit, [&](const PartQuad<D>& quad) {
        for_each_lane(quad.lanes, [&](int lane) { try_part(quad.part(lane)); });
    });
    return first;
}

template <int D>
std::optional<ShapeCastHit<D>> cast_at_convex(const Geometry<D>& target, const ShapePath<D>& path, float max_fraction,
                                              const Tolerances& tolerances, const Surroundings<D>* surroundings) {
    const Cast<D> cast(path, tolerances);
    const Vector<D> guess = direction_or<D>(path.start.position, Vector<D>::UnitY());
    const std::optional<ShapeCastHit<D>> hit = cast.arrive(ConvexProxy<D>::of(target), guess, max_fraction);
    if (!hit || (hit->fraction > 0 && surroundings == nullptr)) return hit;

    const Transform<D> pose = cast.pose_at(hit->fraction);
    FeatureCache features;
    Manifold<D> manifold = collide(target, path.geometry, pose, tolerances, features);
    const bool is_ghost = surroundings != nullptr && manifold.count > 0 &&
                          remove_ghost(manifold, target, path.geometry, pose, tolerances, *surroundings);
    if (is_ghost || hit->fraction == 0) return cast.into(manifold, *hit);
    // Flush with a face, the closest points may have been those of the edge that it starts at.
    const bool grazes =
        manifold.count > 0 && !cast.into(manifold, *hit) &&
        surroundings->covers({hit->point, seam_width(Margins(tolerances)), hit->point, tolerances.slop});
    return grazes ? std::nullopt : hit;
}

/// Of hits at the very start, the deepest is kept.
template <int D>
STROBE_NOINLINE std::optional<ShapeCastHit<D>> cast_parts(const Geometry<D>& target, const ShapePath<D>& path,
                                                          float limit, const Tolerances& tolerances,
                                                          const Surroundings<D>* surroundings) {
    std::optional<ShapeCastHit<D>> first;
    for_each_convex_part(path.geometry, [&](const ConvexPart<D>& moving) {
        const Transform<D> start = path.start * moving.pose;
        const Aabb<D> box = bounds_of(moving.geometry, start).grown(tolerances.speculative_distance);
        sweep_convex_parts(target, box, path.translation, limit, [&](const ConvexPart<D>& part) {
            const ShapePath<D> local{moving.geometry, part.pose.to_local(start),
                                     part.pose.rotation.inverse() * path.translation};
            const PartSeams<D> seams(target, part, surroundings);
            const auto hit = cast_shape(part.geometry, local, limit, tolerances, seams.get());
            if (!hit || (first && hit->fraction == first->fraction && hit->depth <= first->depth)) return;
            limit = hit->fraction;
            first = {limit, part.pose * hit->point, part.pose.rotation * hit->normal,
                     is_composite(target) ? part.number_at(hit->point) : hit->part, hit->depth};
        });
    });
    return first;
}

}  // namespace

template <int D>
std::optional<ShapeCastHit<D>> cast_shape(const Geometry<D>& target, const ShapePath<D>& path, float max_fraction,
                                          const Tolerances& tolerances, const Surroundings<D>* surroundings) {
    if (is_composite(target) || is_composite(path.geometry))
        return cast_parts(target, path, max_fraction, tolerances, surroundings);
    std::optional<ShapeCastHit<D>> hit = is_level(target)
                                             ? cast_at_level(target, path, max_fraction, tolerances, surroundings)
                                             : cast_at_convex(target, path, max_fraction, tolerances, surroundings);
    if (hit && hit->fraction == 0) {
        const Vector<D> inward = path.start.rotation.inverse() * Vector<D>(-hit->normal);
        const float reach = ConvexProxy<D>::of(path.geometry).extent(inward) + path.geometry.rounding;
        hit->depth = max(reach - hit->normal.dot(path.start.position - hit->point), 0.0f);
    }
    return hit;
}

template std::optional<ShapeCastHit<2>> cast_shape(const Geometry<2>&, const ShapePath<2>&, float, const Tolerances&,
                                                   const Surroundings<2>*);
template std::optional<ShapeCastHit<3>> cast_shape(const Geometry<3>&, const ShapePath<3>&, float, const Tolerances&,
                                                   const Surroundings<3>*);

}  // namespace strobe::detail
