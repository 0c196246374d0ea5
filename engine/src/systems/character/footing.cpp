#include "systems/character/footing.hpp"

#include "core/tuning/characters.hpp"
#include "shapes/segment.hpp"

namespace strobe::detail {
namespace {

/// Whether the `ledge` whose edge is at `touch` has a floor, or the next tread, a step below it.
template <int D>
bool has_floor_below(Mover<D>& mover, const Touch<D>& touch, const Touch<D>& ledge) {
    const CharacterShape<D>& shape = mover.shape;
    const float drop = max(shape.step_height, shape.snap_distance);
    const float outset = min(shape.radius, drop) / 2;
    const Vector<D> outward = direction_or<D>(shape.horizontal(touch.normal), Vector<D>::Zero());
    const float reach = max(drop + outset - shape.up.dot(ledge.point - touch.point), 0.0f);
    std::optional<Touch<D>> floor = mover.obstacles.floor_below(touch.point + outward * outset, reach);
    // The far side of a crack that is too narrow to fall through will do.
    const Vector<D> beyond = touch.point + outward * (2 * shape.radius) + shape.up * outset;
    if (!floor) floor = mover.obstacles.floor_below(beyond, 2 * outset);
    // One that lands on the floor and brushes the edge stands on the floor.
    return floor && (mover.stance.ground || abs(shape.up.dot(mover.feet - floor->point)) > 2 * mover.clearances.skin);
}

/// `touch` as ground, if it can be that.
///
/// On stairs the capsule's round end rests on edges, at any angle. So a steep contact is ground too if it is the edge
/// of a ledge and there is a floor a step below. At the top of a cliff there is none, and the character slides off.
template <int D>
std::optional<Touch<D>> as_ground(Mover<D>& mover, Touch<D> touch) {
    const CharacterShape<D>& shape = mover.shape;
    const bool is_gentle = shape.can_stand_on(touch.surface);
    if (is_gentle && !touch.is_on_edge) return touch;
    if (touch.normal.dot(shape.up) < tuning::least_edge_cosine) return std::nullopt;

    // Part of the way up a riser that leans, the top may be farther above than it is from an edge.
    const float rest_of_step = mover.stance.ground && !is_gentle ? shape.step_height : 0;
    const std::optional<Touch<D>> ledge = find_ledge(mover, touch, max(shape.radius / 2, rest_of_step));
    if (!is_gentle && !(ledge && has_floor_below(mover, touch, *ledge))) return std::nullopt;
    Touch<D> ground = ledge.value_or(touch);
    ground.normal = touch.normal;
    ground.is_on_edge = true;
    return is_too_high(mover, ground) ? std::nullopt : std::optional(ground);
}

}  // namespace

template <int D>
std::optional<Touch<D>> find_ledge(Mover<D>& mover, const Touch<D>& touch, float most_rise) {
    const CharacterShape<D>& shape = mover.shape;
    const float skin = mover.clearances.skin;
    const Vector<D> inward = -direction_or<D>(shape.horizontal(touch.normal), Vector<D>::Zero());
    // Against the capsule's straight side, the point may be anywhere along it.
    const float down_to_round_end = max(shape.up.dot(touch.point - mover.feet) - shape.radius, 0.0f);
    const float reach = most_rise + down_to_round_end + 2 * skin;
    if (reach <= 0) return std::nullopt;
    // The second look is for an edge that is bevelled or round.
    for (const float inset : {skin, shape.radius / 2}) {
        const Vector<D> above = touch.point + inward * inset + shape.up * most_rise;
        const std::optional<Touch<D>> top = mover.obstacles.floor_below(above, reach);
        if (top && (inset == skin || top->collider == touch.collider)) return top;
    }
    return std::nullopt;
}

template <int D>
bool fall(Mover<D>& mover, float distance) {
    const CharacterShape<D>& shape = mover.shape;
    const Vector<D> start = mover.feet;
    std::optional<Touch<D>> ground;
    Planes<D> sides;
    const Slide<D> slide = mover.slide_until(-shape.up * distance, [&](const Touch<D>& touch) {
        ground = as_ground(mover, touch);
        if (!shape.can_stand_on(touch.surface)) sides.add(touch.surface);
        return ground.has_value();
    });
    // Two steep sides hold it as well as a floor does, if it could stand on the crease between them.
    if (!ground && slide.last && length_squared(sides.allowed(-shape.up)) < 1 - square(shape.least_cosine)) {
        ground = slide.last;
        ground->normal = ground->surface = shape.up;
        ground->point = mover.feet;
    }
    if (!ground && slide.last) mover.stance.wall = slide.last;
    mover.stance.ground = ground.value_or(Touch<D>{});
    // Settling by less than this would be noise, and would keep the character awake.
    if (ground && length(mover.feet - start) < mover.clearances.graze / 2) mover.feet = start;
    return ground.has_value();
}

template <int D>
bool snap_to_ground(Mover<D>& mover, float distance) {
    const Vector<D> start = mover.feet;
    const Touch<D> wall = mover.stance.wall;
    if (fall(mover, distance + mover.clearances.skin)) return true;
    mover.feet = start;
    mover.stance.wall = wall;
    return false;
}

template std::optional<Touch<2>> find_ledge(Mover<2>&, const Touch<2>&, float);
template std::optional<Touch<3>> find_ledge(Mover<3>&, const Touch<3>&, float);
template bool fall(Mover<2>&, float);
template bool fall(Mover<3>&, float);
template bool snap_to_ground(Mover<2>&, float);
template bool snap_to_ground(Mover<3>&, float);

}  // namespace strobe::detail
