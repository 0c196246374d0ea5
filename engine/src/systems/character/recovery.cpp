#include "systems/character/recovery.hpp"

#include <array>

#include "shapes/segment.hpp"

namespace strobe::detail {
namespace {

template <int D>
std::array<Vector<D>, 2 * Part<D>::corner_count - 2> level_directions(const Vector<D>& up) {
    const Matrix<D, D - 1> tangents = tangents_of(up);
    if constexpr (D == 2) {
        return {tangents.col(0), -tangents.col(0)};
    } else {
        return {tangents.col(0), -tangents.col(0), tangents.col(1), -tangents.col(1)};
    }
}

/// Feet that were put exactly on a floor are in it by the skin, which the next push cures.
template <int D>
bool has_room_at(Mover<D>& mover, const Vector<D>& feet) {
    const std::optional<Overlapping<D>> overlap = mover.obstacles.deepest_overlap(feet);
    return !overlap || overlap->excess < 2 * mover.clearances.skin;
}

/// Looks at `distance` from `center`, in the directions that rise or are level if `vertical` is 1, and sink if it is
/// -1.
template <int D>
std::optional<Vector<D>> find_room_at(Mover<D>& mover, const Vector<D>& center, float distance, float vertical) {
    const Vector<D> up = mover.shape.up * vertical;
    const auto is_free = [&](const Vector<D>& direction) {
        return has_room_at<D>(mover, center + direction * distance);
    };
    if (is_free(up)) return center + up * distance;
    for (const float rise : {0.0f, 1.0f}) {
        for (const Vector<D>& outward : level_directions(mover.shape.up)) {
            const Vector<D> direction = direction_or<D>(outward + up * rise, up);
            if (is_free(direction)) return center + direction * distance;
        }
    }
    return std::nullopt;
}

/// Jumps to the nearest room that it finds. Under a floor there is always room, so it looks down last.
template <int D>
bool escape(Mover<D>& mover, const Vector<D>& buried) {
    for (const float vertical : {1.0f, -1.0f}) {
        float distance = mover.shape.radius / 4;
        for (int ring = 0; ring < tuning::recovery_rings; ++ring, distance *= 1.5f) {
            const std::optional<Vector<D>> room = find_room_at(mover, buried, distance, vertical);
            if (!room) continue;
            mover.feet = *room;
            mover.advance(buried - *room);
            mover.stance.ground = {};
            return true;
        }
    }
    return false;
}

/// Walks through other characters to the nearest room, for when several have been put in one place.
template <int D>
bool step_aside(Mover<D>& mover) {
    const float width = 2 * (mover.shape.radius + mover.clearances.skin);
    for (int ring = 1; ring <= tuning::recovery_rings; ++ring) {
        for (const Vector<D>& outward : level_directions(mover.shape.up)) {
            const Vector<D> way = outward * (width * static_cast<float>(ring));
            if (mover.obstacles.sweep(mover.feet, way, {.yielding = true}) || !has_room_at<D>(mover, mover.feet + way))
                continue;
            mover.feet += way;
            return true;
        }
    }
    return false;
}

}  // namespace

template <int D>
void push_out(Mover<D>& mover, const Vector<D>& normal, float depth, const Exemption& exemption) {
    const CharacterShape<D>& shape = mover.shape;
    const Vector<D> push =
        shape.can_stand_on(normal) ? Vector<D>(shape.up * (depth / normal.dot(shape.up))) : Vector<D>(normal * depth);
    mover.slide(push, exemption);
}

template <int D>
void recover(Mover<D>& mover) {
    const Vector<D> start = mover.feet;
    std::optional<Overlapping<D>> overlap = mover.obstacles.deepest_overlap(mover.feet);
    for (int i = 0; overlap && i < tuning::max_recovery_pushes; ++i) {
        const Vector<D> before = mover.feet;
        // What cannot yield pushes the character into what can.
        push_out(mover, overlap->touch.normal, overlap->excess, {.yielding = overlap->firmness < Firmness::Loose});
        if (length(mover.feet - before) < mover.clearances.graze) break;
        overlap = mover.obstacles.deepest_overlap(mover.feet);
    }

    Stance<D>& stance = mover.stance;
    stance.is_crushed = overlap && overlap->excess > tuning::crushing_depth * mover.shape.radius;
    if (overlap && stance.is_crushed) {
        const Firmness firmness = overlap->firmness;
        const bool is_buried = firmness == Firmness::Fixed && overlap->excess > 2 * mover.shape.radius;
        if (is_buried || (firmness < Firmness::Loose && stance.is_just_placed)) {
            stance.is_crushed = !escape(mover, start);
        } else if (firmness == Firmness::Character && stance.is_just_placed) {
            stance.is_crushed = !step_aside(mover);
        }
    }
    stance.is_just_placed = false;
}

template void push_out(Mover<2>&, const Vector2&, float, const Exemption&);
template void push_out(Mover<3>&, const Vector3&, float, const Exemption&);
template void recover(Mover<2>&);
template void recover(Mover<3>&);

}  // namespace strobe::detail
