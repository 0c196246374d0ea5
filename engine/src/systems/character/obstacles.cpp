#include "systems/character/obstacles.hpp"

#include <algorithm>

#include "collision/casts/ray_cast.hpp"
#include "collision/convex/collide.hpp"
#include "collision/proximity.hpp"
#include "core/tuning/characters.hpp"
#include "shapes/levels/part_distance.hpp"
#include "shapes/segment.hpp"

namespace strobe::detail {
namespace {

/// The normal of the face that is most like `normal`, at a point on a convex shape. A curved surface has `normal`.
template <int D>
Vector<D> nearest_face(const Geometry<D>& geometry, const Vector<D>& point, const Vector<D>& normal, float reach) {
    return visit_convex(geometry, [&]<class Kind>(const Kind& shape) {
        if constexpr (HasFaces<Kind>) {
            return shape.face_normal_near(point + normal * reach, normal);
        } else {
            return normal;
        }
    });
}

/// The closest points of a part and a capsule, in the usual case that the capsule's first end is the nearest of it.
/// That is much quicker than the general method.
template <int D>
std::optional<ClosestPoints<D>> closest_to_foot(const Obstacle<D>& part, const ConvexProxy<D>& capsule,
                                                const Vector<D>& place) {
    std::array<Vector<D>, Part<D>::corner_count> corners;
    corners.back() = part.proxy.c;
    corners[0] = part.proxy.a;
    corners[1] = part.proxy.b;
    // In single precision, only a part that is neither huge nor a sliver gives a true normal.
    const float span = length_squared(corners[1] - corners[0]) + length_squared(corners.back() - corners[0]);
    if (span > square(50 * capsule.rounding) || (D == 3 && length_squared(area_vector(corners)) < square(span / 50)))
        return std::nullopt;

    // From the feet, so that the rounding of a far place does not tilt the normal.
    for (Vector<D>& corner : corners) corner -= place;
    const Vector<D> offset = offset_from_part(corners, capsule.a);
    const float distance = length(offset);
    if (offset.dot(capsule.b - capsule.a) < 0 || distance < capsule.rounding / 2) return std::nullopt;
    const Vector<D> normal = offset / distance;
    return ClosestPoints<D>{distance - capsule.rounding, false, normal, place + capsule.a - offset,
                            place + capsule.a - normal * capsule.rounding};
}

}  // namespace

template <int D>
void Obstacles<D>::cover(const Aabb<D>& box) {
    if (!covered_.contains(box.grown(2 * clearances_.skin))) gather(box, true);
}

template <int D>
void Obstacles<D>::gather(const Aabb<D>& box, bool yielding) {
    const Aabb<D> wider = box.grown(clearances_.one_way + 2 * clearances_.skin);
    covered_ = yielding ? wider : Aabb<D>::empty();
    scratch_.solids.clear();
    scratch_.frames.clear();
    scratch_.obstacles.clear();
    nearby_.gather(wider, yielding, scratch_.solids);
    for (Index solid = 0; solid < scratch_.solids.size(); ++solid) {
        const Geometry<D>& geometry = scratch_.solids[solid].geometry;
        const Placement<D> frame = Placement<D>::of(scratch_.solids[solid].pose);
        scratch_.frames.push_back(frame);
        if (is_level(geometry)) {
            for_each_part(geometry, moved(wider, frame.inverse()), [&](const Part<D>& part) {
                if (part.has_area()) add(solid, ConvexProxy<D>::of(part), part.normal(), part.index);
            });
        } else {
            add(solid, ConvexProxy<D>::of(geometry), Vector<D>::Zero(), no_index);
        }
    }
    scratch_.gathered_count += scratch_.obstacles.size();
}

template <int D>
void Obstacles<D>::add(Index solid, const ConvexProxy<D>& proxy, const Vector<D>& face, Index part) {
    const Vector<D> guess = part == no_index ? shape_.up : scratch_.frames[solid].rotate(face);
    scratch_.obstacles.push_back({proxy, face, solid, part, guess, -infinity});
}

template <int D>
Touch<D> Obstacles<D>::measure(Obstacle<D>& obstacle, const Vector<D>& feet) {
    const Solid<D>& solid = scratch_.solids[obstacle.solid];
    const Placement<D>& frame = scratch_.frames[obstacle.solid];
    const float radius = shape_.radius + clearances_.skin;
    const ConvexProxy<D> capsule =
        ConvexProxy<D>::segment(frame.unrotate(shape_.low_center()), frame.unrotate(shape_.high_center()), radius);
    const Placement<D> place{Matrix<D, D>::identity(), frame.to_local(feet)};
    const auto quick = obstacle.part == no_index ? std::nullopt : closest_to_foot(obstacle, capsule, place.origin);
    ClosestPoints<D> closest =
        quick ? *quick : closest_points(obstacle.proxy, capsule, place, frame.unrotate(obstacle.normal));
    if (closest.cores_overlap) {
        closest.normal = obstacle.face;
        if (obstacle.part == no_index) {
            FeatureCache features;
            const Manifold<D> manifold =
                collide<D>(solid.geometry, CapsuleShape<D>{capsule.a, capsule.b, radius}.geometry(),
                           {place.origin, Rotor<D>::identity()}, Tolerances{radius}, features);
            closest.normal = manifold.count > 0 ? manifold.normal : frame.unrotate(shape_.up);
        }
        closest.distance =
            separation_along(closest.normal, obstacle.proxy, capsule, place) - radius - obstacle.proxy.rounding;
    }
    // The shortest way out of a press soon leads to its far side.
    if (is_crusher(obstacle) && closest.distance < 0 &&
        frame.rotate(closest.normal).dot(stance_.crusher.normal) < tuning::backward_cosine) {
        closest.normal = frame.unrotate(stance_.crusher.normal);
        closest.distance =
            separation_along(closest.normal, obstacle.proxy, capsule, place) - radius - obstacle.proxy.rounding;
    }

    obstacle.normal = frame.rotate(closest.normal);
    obstacle.offset = closest.distance - obstacle.normal.dot(feet);
    return {frame * closest.on_a,
            obstacle.normal,
            obstacle.normal,
            closest.distance,
            solid.collider,
            solid.generation,
            solid.part_at(obstacle.part, closest.on_a)};
}

template <int D>
void Obstacles<D>::find_surface(const Obstacle<D>& obstacle, Touch<D>& touch) const {
    const Placement<D>& frame = scratch_.frames[obstacle.solid];
    const Vector<D> face = frame.rotate(
        obstacle.part != no_index ? obstacle.face
                                  : nearest_face(scratch_.solids[obstacle.solid].geometry, frame.to_local(touch.point),
                                                 frame.unrotate(touch.normal), shape_.radius));
    touch.is_on_edge = face.dot(touch.normal) < tuning::face_cosine;
    if (!touch.is_on_edge) touch.surface = face;
}

/// Whether a capsule that starts at `touch` is already on its way through.
template <int D>
bool Obstacles<D>::is_passing_through(const Obstacle<D>& obstacle, const Touch<D>& touch, const Vector<D>& feet) const {
    if (scratch_.solids[obstacle.solid].is_one_way()) {
        return touch.separation < (stance_.is_dropping ? clearances_.one_way : -clearances_.one_way);
    }
    if (obstacle.part != no_index && is_crusher(obstacle))
        return scratch_.frames[obstacle.solid].rotate(obstacle.face).dot(stance_.crusher.normal) <
               tuning::backward_cosine;
    if (obstacle.part == no_index || touch.separation > -shape_.radius || stance_.is_just_placed) return false;
    // The part runs through the core. As for bodies, the side that the centre is on decides.
    const Vector<D> center = feet + shape_.up * (shape_.height / 2);
    return obstacle.face.dot(scratch_.frames[obstacle.solid].to_local(center) - obstacle.proxy.a) < 0;
}

template <int D>
bool Obstacles<D>::is_on_open_side(const Obstacle<D>& obstacle, const Touch<D>& touch) const {
    const Solid<D>& solid = scratch_.solids[obstacle.solid];
    if (solid.is_one_way() && touch.normal.dot(solid.one_way) <= tuning::one_way_cosine) return false;
    // A part's rim, met exactly edge-on, counts. The face of a convex shape is zero, and so passes.
    return touch.normal.dot(scratch_.frames[obstacle.solid].rotate(obstacle.face)) > -10 * tuning::tolerated_lean &&
           (!solid.is_edited || nearby_.holds(touch));
}

/// Whether a motion only lifts a dynamic body that lies on the head. That is left to the solver: a push before each
/// move would have to lift it clear of the skin, and it would drop back in between.
template <int D>
bool Obstacles<D>::brushes_head(const Obstacle<D>& obstacle, const Touch<D>& touch,
                                const Vector<D>& displacement) const {
    return scratch_.solids[obstacle.solid].firmness == Firmness::Loose &&
           -touch.normal.dot(shape_.up) > tuning::brushing_cosine &&
           length(shape_.horizontal(displacement)) > tuning::brushing_cosine * length(displacement) &&
           touch.separation > -tuning::crushing_depth * shape_.radius;
}

/// Newton's method on the separation, which is convex along the path, so that no step overshoots. It looks for the
/// place where the path is clearly in, and backs off from there to the surface. `limit` becomes that place.
template <int D>
std::optional<Obstruction<D>> Obstacles<D>::advance(Obstacle<D>& obstacle, const Vector<D>& feet,
                                                    const Vector<D>& displacement, float& limit) {
    Touch<D> touch = measure(obstacle, feet);
    if (is_passing_through(obstacle, touch, feet)) return std::nullopt;
    const float lean = min(tuning::tolerated_lean * length(displacement), clearances_.skin);
    const float goal = min(-clearances_.graze, touch.separation - lean);
    float fraction = 0;
    for (int i = 0;; ++i) {
        const float closing = -touch.normal.dot(displacement);
        const float room = touch.separation - goal;
        if (closing <= 0 || room >= closing * (limit - fraction)) return std::nullopt;
        if (room <= clearances_.graze / 4 || i == tuning::max_character_advances) {
            if (brushes_head(obstacle, touch, displacement) || !is_on_open_side(obstacle, touch)) return std::nullopt;
            // Another obstacle that is as near as rounding can tell must still get its turn.
            limit = min(limit, fraction + (max(room, 0.0f) + clearances_.graze) / closing);
            find_surface(obstacle, touch);
            return Obstruction<D>{max(fraction + min(touch.separation, 0.0f) / closing, 0.0f), touch};
        }
        fraction += room / closing;
        touch = measure(obstacle, feet + displacement * fraction);
    }
}

template <int D>
template <class Admits>
std::optional<Obstruction<D>> Obstacles<D>::first_impact(const Vector<D>& feet, const Vector<D>& displacement,
                                                         const Admits& admits) {
    std::optional<Obstruction<D>> first;
    float limit = 1;
    for (Obstacle<D>& obstacle : scratch_.obstacles) {
        const float least = obstacle.least_separation(feet) + min(obstacle.normal.dot(displacement) * limit, 0.0f);
        if (least > -clearances_.graze || !admits(scratch_.solids[obstacle.solid])) continue;
        const std::optional<Obstruction<D>> impact = advance(obstacle, feet, displacement, limit);
        if (!impact) continue;
        // Of two that are in touch from the start, the one that is nearer has the truer normal.
        const auto rank = [](const Obstruction<D>& i) { return std::pair(i.fraction, i.touch.is_on_edge); };
        if (!first || rank(*impact) < rank(*first)) first = impact;
    }
    return first;
}

template <int D>
std::optional<Obstruction<D>> Obstacles<D>::sweep(const Vector<D>& feet, const Vector<D>& displacement,
                                                  const Exemption& exemption) {
    cover(shape_.bounds(feet).merged(shape_.bounds(feet + displacement)));
    return first_impact(feet, displacement,
                        [&](const Solid<D>& solid) { return !exemption.applies_to(solid, displacement); });
}

template <int D>
std::optional<Obstruction<D>> Obstacles<D>::sweep_far(const Vector<D>& feet, const Vector<D>& displacement) {
    gather(shape_.bounds(feet).merged(shape_.bounds(feet + displacement)), false);
    return first_impact(feet, displacement, [](const Solid<D>&) { return true; });
}

template <int D>
bool Obstacles<D>::is_line_clear(const Vector<D>& from, const Vector<D>& to) {
    gather(Aabb<D>{from, from}.merged({to, to}), false);
    for (Index i = 0; i < scratch_.solids.size(); ++i) {
        const Solid<D>& solid = scratch_.solids[i];
        const Placement<D>& frame = scratch_.frames[i];
        if (!solid.is_one_way() &&
            cast_ray<D>(solid.geometry, frame.to_local(from), frame.unrotate(Vector<D>(to - from)), 1))
            return false;
    }
    return true;
}

template <int D>
bool Obstacles<D>::is_inside(const Vector<D>& point) {
    cover({point, point});
    return std::ranges::any_of(scratch_.solids, [&](const Solid<D>& solid) {
        return !solid.yields() && contains_point(solid.geometry, solid.pose.to_local(point));
    });
}

template <int D>
std::optional<Obstruction<D>> Obstacles<D>::sweep_against(Index collider, const Vector<D>& feet,
                                                          const Vector<D>& displacement) {
    return first_impact(feet, displacement, [&](const Solid<D>& solid) { return solid.collider == collider; });
}

template <int D>
std::optional<Overlapping<D>> Obstacles<D>::deepest_overlap(const Vector<D>& feet) {
    cover(shape_.bounds(feet));
    std::optional<Overlapping<D>> deepest;
    float most = clearances_.overlap;
    for (Obstacle<D>& obstacle : scratch_.obstacles) {
        if (-obstacle.least_separation(feet) <= most) continue;
        const Touch<D> touch = measure(obstacle, feet);
        const Firmness firmness = scratch_.solids[obstacle.solid].firmness;
        const bool is_left_to_solver =
            firmness == Firmness::Loose && !shape_.can_stand_on(touch.normal) && !stance_.is_just_placed;
        const float excess = -touch.separation - (is_left_to_solver ? tuning::loose_allowance * shape_.radius : 0);
        if (excess <= most || is_passing_through(obstacle, touch, feet) || !is_on_open_side(obstacle, touch)) continue;
        most = excess;
        deepest = {touch, firmness, excess};
    }
    return deepest;
}

template <int D>
std::optional<Touch<D>> Obstacles<D>::floor_below(const Vector<D>& origin, float distance) {
    const Vector<D> end = origin - shape_.up * distance;
    const Aabb<D> box = Aabb<D>{origin, origin}.merged({end, end});
    if (!covered_.contains(box)) cover(covered_.merged(box));
    std::optional<Touch<D>> first;
    float limit = 1;
    for (Index i = 0; i < scratch_.solids.size(); ++i) {
        const Solid<D>& solid = scratch_.solids[i];
        const Placement<D>& frame = scratch_.frames[i];
        const std::optional<RayHit<D>> hit =
            cast_ray<D>(solid.geometry, frame.to_local(origin), frame.unrotate(Vector<D>(end - origin)), limit);
        if (!hit) continue;
        const Vector<D> normal = frame.rotate(hit->normal);
        const Vector<D> point = origin + (end - origin) * hit->fraction;
        const Touch<D> touch{point,
                             normal,
                             normal,
                             0,
                             solid.collider,
                             solid.generation,
                             solid.part_at(hit->part, frame.to_local(point))};
        if (solid.is_edited && !nearby_.holds(touch)) continue;
        limit = hit->fraction;
        first = touch;
    }
    return first && shape_.can_stand_on(first->surface) ? first : std::nullopt;
}

template <int D>
bool Obstacles<D>::touches_one_way(const Vector<D>& feet) {
    cover(shape_.bounds(feet));
    return std::ranges::any_of(scratch_.obstacles, [&](Obstacle<D>& obstacle) {
        return scratch_.solids[obstacle.solid].is_one_way() &&
               abs(measure(obstacle, feet).separation) <= clearances_.one_way;
    });
}

template class Obstacles<2>;
template class Obstacles<3>;

}  // namespace strobe::detail
