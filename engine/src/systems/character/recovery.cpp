#include "systems/character/recovery.hpp"

#include <array>

#include "core/tuning/characters.hpp"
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

/// Looks at `distance` from `center`, in the directions that rise or are level if `vertical` is 1, and sink if it is
/// -1.
template <int D>
std::optional<Vector<D>> find_room_at(Mover<D>& mover, const Vector<D>& center, float distance, float vertical,
                                      bool may_cross) {
    const Vector<D> middle = center + mover.shape.up * (mover.shape.height / 2);
    const Vector<D> up = mover.shape.up * vertical;
    const auto is_free = [&](const Vector<D>& direction) {
        return has_room_at<D>(mover, center + direction * distance) &&
               (may_cross || mover.obstacles.is_line_clear(middle, middle + direction * distance));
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

/// Jumps to the nearest room that it finds. Under a floor there is always room, so it looks down last. It passes no
/// wall or ceiling unless its middle is buried, and so on neither side.
template <int D>
bool escape(Mover<D>& mover, const Vector<D>& buried) {
    const bool may_cross = mover.obstacles.is_inside(buried + mover.shape.up * (mover.shape.height / 2));
    for (const float vertical : {1.0f, -1.0f}) {
        float distance = mover.shape.radius / 4;
        for (int ring = 0; ring < tuning::recovery_rings; ++ring, distance *= 1.5f) {
            const std::optional<Vector<D>> room = find_room_at(mover, buried, distance, vertical, may_cross);
            if (!room) continue;
            mover.feet = *room;
            mover.advance(buried - *room);
            mover.stance.ground = {};
            return true;
        }
    }
    return false;
}

/// Place `index` of a spiral of unit squares on the ground, which starts with 0 at the origin.
template <int D>
Vector<D> spiral_place(const Vector<D>& up, int index) {
    const auto directions = level_directions(up);
    if constexpr (D == 2) {
        const int ring = (index + 1) / 2;
        return directions[index % 2 == 1 ? 0 : 1] * static_cast<float>(ring);
    } else {
        int ring = 1;
        while ((2 * ring + 1) * (2 * ring + 1) <= index) ++ring;
        const int along = index - (2 * ring - 1) * (2 * ring - 1);
        const Vector<D> outward = directions[static_cast<std::size_t>(along / (2 * ring))];
        const int aside = along % (2 * ring) - ring + 1;
        return outward * static_cast<float>(ring) + cross(up, outward) * static_cast<float>(aside);
    }
}

/// Walks through other characters to some room, for when several have been put in one place. Each takes the place in a
/// spiral that leaves one for each of the `arrivals` still to move, which spares a crowd any search.
template <int D>
bool step_aside(Mover<D>& mover, int arrivals) {
    const float width = tuning::arrival_spacing * mover.shape.radius;
    const Vector<D> own_place = spiral_place(mover.shape.up, std::max(arrivals, 1)) * width;
    const auto moves_to_room = [&](const Vector<D>& way) {
        if (!has_room_at<D>(mover, mover.feet + way)) return false;
        mover.feet += way;
        return true;
    };
    const std::optional<Obstruction<D>> wall = mover.obstacles.sweep_far(mover.feet, own_place);
    if (!wall && moves_to_room(own_place)) return true;

    const auto directions = level_directions(mover.shape.up);
    std::array<bool, std::tuple_size_v<decltype(directions)>> is_walled{};
    for (int ring = 1; ring <= tuning::recovery_rings && arrivals < tuning::recovery_rings; ++ring) {
        for (std::size_t i = 0; i < directions.size(); ++i) {
            const Vector<D> way = directions[i] * (width * static_cast<float>(ring));
            is_walled[i] = is_walled[i] || mover.obstacles.sweep_far(mover.feet, way);
            if (!is_walled[i] && moves_to_room(way)) return true;
        }
    }
    // There is too little room. Spread out, they can at least push each other apart.
    mover.feet += own_place * (wall ? square(wall->fraction) : 1);
    return false;
}

}  // namespace

/// Feet that were put exactly on a floor are in it by the skin, which the next push cures.
template <int D>
bool has_room_at(Mover<D>& mover, const Vector<D>& feet) {
    const std::optional<Overlapping<D>> overlap = mover.obstacles.deepest_overlap(feet);
    return !overlap || overlap->excess < 2 * mover.clearances.skin;
}

template <int D>
void push_out(Mover<D>& mover, const Vector<D>& normal, float depth, const Exemption& exemption) {
    const CharacterShape<D>& shape = mover.shape;
    const Vector<D> push =
        shape.can_stand_on(normal) ? Vector<D>(shape.up * (depth / normal.dot(shape.up))) : Vector<D>(normal * depth);
    mover.slide(push, exemption);
}

template <int D>
void recover(Mover<D>& mover) {
    Stance<D>& stance = mover.stance;
    const Vector<D> start = mover.feet;
    std::optional<Overlapping<D>> overlap = mover.obstacles.deepest_overlap(mover.feet);
    for (int i = 0; overlap && i < tuning::max_recovery_pushes; ++i) {
        const Vector<D> before = mover.feet;
        // What cannot yield pushes the character into what can.
        push_out(mover, overlap->touch.normal, overlap->excess, {.yielding = overlap->firmness < Firmness::Loose});
        const Vector<D> moved = mover.feet - before;
        if (moved.dot(overlap->touch.normal) < tuning::jamming_sine * length(moved)) mover.feet = before;
        if (length(mover.feet - before) < mover.clearances.graze) break;
        const bool was_in_character = overlap->firmness == Firmness::Character;
        overlap = mover.obstacles.deepest_overlap(mover.feet);
        // Pushed from one character into another, it leaves the rest to their moves. A heap may have no way out.
        if (was_in_character && overlap && overlap->firmness == Firmness::Character) break;
    }

    stance.is_crushed = overlap && overlap->excess > tuning::crushing_depth * mover.shape.radius;
    const Firmness firmness = overlap ? overlap->firmness : Firmness::Loose;
    const bool is_buried = stance.is_crushed && firmness == Firmness::Fixed && overlap->excess > 2 * mover.shape.radius;
    if (is_buried || (stance.is_crushed && firmness < Firmness::Loose && stance.is_just_placed)) {
        stance.is_crushed = !escape(mover, start);
    } else if (stance.is_just_placed) {
        const int arrivals = mover.obstacles.count_arrivals();
        if (arrivals > 0 || (stance.is_crushed && firmness == Firmness::Character))
            stance.is_crushed = !step_aside(mover, arrivals);
    }

    if (!overlap || stance.is_just_placed) {
        stance.crusher = {};
    } else if (firmness == Firmness::Driven && overlap->touch.collider != stance.crusher.collider) {
        stance.crusher = overlap->touch;
    }
    stance.is_just_placed = false;
}

template bool has_room_at(Mover<2>&, const Vector2&);
template bool has_room_at(Mover<3>&, const Vector3&);
template void push_out(Mover<2>&, const Vector2&, float, const Exemption&);
template void push_out(Mover<3>&, const Vector3&, float, const Exemption&);
template void recover(Mover<2>&);
template void recover(Mover<3>&);

}  // namespace strobe::detail
