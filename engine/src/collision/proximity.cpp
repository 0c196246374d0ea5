#include "collision/proximity.hpp"

#include "collision/distance.hpp"
#include "shapes/composites/convex_parts.hpp"
#include "shapes/levels/part_distance.hpp"

namespace strobe::detail {
namespace {

template <int D>
std::optional<NearestPoint<D>> closest_on_level(const Geometry<D>& level, const Vector<D>& point, float max_distance) {
    const Vector<D, Quad> points = spread(point);
    const auto squared_distances = [&](const Aabb<D, Quad>& unscaled) {
        const Aabb<D, Quad> boxes = scaled(unscaled, spread(level.a));
        Quad sum = 0.0f;
        for (int i = 0; i < D; ++i)
            sum += square(max(max(boxes.low[i] - points[i], points[i] - boxes.high[i]), Quad(0.0f)));
        return sum;
    };
    float limit = square(max_distance);
    std::optional<Part<D>> nearest;
    Vector<D> offset = Vector<D>::Zero();
    level.level()->tree.visit_by_distance(squared_distances, limit, [&](Index leaf) {
        const PartQuad<D> quad = level.level()->scaled_quad(leaf, level.a);
        const Vector<D, Quad> offsets = offset_from_part(quad.corners, points);
        for_each_lane(bit_mask(length_squared(offsets) <= limit) & quad.lanes, [&](int lane) {
            const Vector<D> candidate = lane_of(offsets, lane);
            if (length_squared(candidate) > limit) return;
            limit = length_squared(candidate);
            offset = candidate;
            nearest = quad.part(lane);
        });
    });
    if (!nearest) return std::nullopt;
    return NearestPoint<D>{sqrt(limit), point - offset, direction_or(offset, nearest->normal()), nearest->index};
}

/// Looks in ever larger boxes, until one is wider than the distance to the nearest part in it.
template <int D>
std::optional<NearestPoint<D>> closest_on_composite(const Geometry<D>& shape, const Vector<D>& point,
                                                    float max_distance) {
    const Aabb<D> bounds = bounds_of(shape, Transform<D>::identity());
    const float outside = length(point - point.cwiseMax(bounds.low).cwiseMin(bounds.high));
    std::optional<NearestPoint<D>> nearest;
    float limit = min(max_distance, 2 * reach_of(bounds, point));
    for (float stride = min(inner_ball(shape).radius, 1.0f);; stride *= 4) {
        const float reach = min(outside + stride, limit);
        for_each_convex_part(shape, Aabb<D>{point, point}.grown(reach), [&](const ConvexPart<D>& part) {
            const auto own = closest_point(part.geometry, part.pose.to_local(point), limit);
            if (!own || (nearest && own->distance >= nearest->distance)) return;
            nearest = {own->distance, own->distance > 0 ? part.pose * own->point : point,
                       part.pose.rotation * own->normal, part.number_at(own->point)};
            limit = own->distance;
        });
        if (reach >= limit) return nearest;
    }
}

/// From the nearest point of a convex shape's core to `point`. A kind may give that as a closed form.
template <int D>
Vector<D> offset_from_core(const Geometry<D>& geometry, const Vector<D>& point) {
    return visit_convex(geometry, [&]<class Kind>(const Kind& shape) {
        if constexpr (requires { shape.offset_from_core(point); }) {
            return shape.offset_from_core(point);
        } else {
            Vector<D> guess = direction_or(point, Vector<D>::UnitY());
            if constexpr (HasFaces<Kind>) {
                const Greatest face = highest_face(shape.faces(), point);
                if (face.value <= 0) return Vector<D>::Zero();
                guess = shape.faces().plane(face.index).normal;
            }
            const ClosestPoints<D> closest = closest_points(
                ConvexProxy<D>::of(geometry), ConvexProxy<D>::segment(point, point), Placement<D>::identity(), guess);
            return closest.normal * (closest.distance + geometry.rounding);
        }
    });
}

/// The number of the place in `part` that `b` overlaps.
template <int D>
Index number_touched(const ConvexPart<D>& part, const Geometry<D>& b, const Transform<D>& pose) {
    if (part.numbers.cell_size == 0) return part.numbers.first;
    return part.number_at(closest_points(ConvexProxy<D>::of(part.geometry), ConvexProxy<D>::of(b),
                                         Placement<D>::of(pose), Vector<D>::UnitY())
                              .on_a);
}

}  // namespace

template <int D>
std::optional<NearestPoint<D>> closest_point(const Geometry<D>& geometry, const Vector<D>& point, float max_distance) {
    if (is_level(geometry)) return closest_on_level(geometry, point, max_distance);
    if (is_composite(geometry)) return closest_on_composite(geometry, point, max_distance);
    const Vector<D> offset = offset_from_core(geometry, point);
    const float from_core = length(offset);
    const float distance = from_core - geometry.rounding;
    if (distance <= 0) return NearestPoint<D>{0, point, Vector<D>::Zero(), no_index};
    if (distance > max_distance) return std::nullopt;
    const Vector<D> normal = offset / from_core;
    return NearestPoint<D>{distance, point - normal * distance, normal, no_index};
}

template <int D>
std::optional<Index> part_containing(const Geometry<D>& geometry, const Vector<D>& point, float margin) {
    std::optional<Index> found;
    if (is_level(geometry)) return found;
    for_each_convex_part(geometry, Aabb<D>{point, point}.grown(margin), [&](const ConvexPart<D>& part) {
        const Vector<D> local = part.pose.to_local(point);
        const auto is_under = [&](const auto& faces) { return highest_face(faces, local).value <= margin; };
        const auto is_near = [&] {
            return length(offset_from_core(part.geometry, local)) <= part.geometry.rounding + margin;
        };
        if (!found && visit_faces(part.geometry, is_under, is_near)) found = part.number_at(local);
    });
    return found;
}

template <int D>
std::optional<Index> overlapped_part(const Geometry<D>& a, const Geometry<D>& b, const Transform<D>& b_in_a) {
    std::optional<Index> found;
    // A plane's part is made to fit the other shape's box, so it must not be the first to be taken apart.
    if (b.kind == ShapeKind::Plane && a.kind != ShapeKind::Plane && !is_level(a))
        return overlaps(b, a, b_in_a.inverse()) ? std::optional(no_index) : std::nullopt;
    if (is_composite(b)) {
        for_each_convex_part(b, bounds_of(a, b_in_a.inverse()), [&](const ConvexPart<D>& part) {
            if (!found) found = overlapped_part(a, part.geometry, b_in_a * part.pose);
        });
        return found;
    }
    if (is_composite(a)) {
        for_each_convex_part(a, bounds_of(b, b_in_a), [&](const ConvexPart<D>& part) {
            const Transform<D> pose = part.pose.to_local(b_in_a);
            if (!found && overlaps(part.geometry, b, pose)) found = number_touched(part, b, pose);
        });
        return found;
    }

    const ConvexProxy<D> proxy = ConvexProxy<D>::of(b);
    const Placement<D> frame = Placement<D>::of(b_in_a);
    const auto touches = [&](const ConvexProxy<D>& other, const Vector<D>& guess) {
        return closest_points(other, proxy, frame, guess).distance <= 0;
    };
    if (is_level(a)) {
        for_each_part(a, bounds_of(b, b_in_a), [&](const Part<D>& part) {
            if (!found && touches(ConvexProxy<D>::of(part), part.normal())) found = part.index;
        });
    } else if (touches(ConvexProxy<D>::of(a), direction_or<D>(b_in_a.position, Vector<D>::UnitY()))) {
        found = no_index;
    }
    return found;
}

template std::optional<NearestPoint<2>> closest_point(const Geometry<2>&, const Vector2&, float);
template std::optional<NearestPoint<3>> closest_point(const Geometry<3>&, const Vector3&, float);
template std::optional<Index> part_containing(const Geometry<2>&, const Vector2&, float);
template std::optional<Index> part_containing(const Geometry<3>&, const Vector3&, float);
template std::optional<Index> overlapped_part(const Geometry<2>&, const Geometry<2>&, const Transform<2>&);
template std::optional<Index> overlapped_part(const Geometry<3>&, const Geometry<3>&, const Transform<3>&);

}  // namespace strobe::detail
