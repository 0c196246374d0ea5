#include "character/recovery.hpp"

#include "collision/segment.hpp"

namespace strobe::detail {
namespace {

constexpr int max_pushes = 8;
/// As a share of the radius.
constexpr float crushing_depth = 0.1f;
/// The search for room goes out in this many rings, each half as far again: from a quarter of a radius to 550.
constexpr int ring_count = 20;

/// Looks at `distance` from `center`, in the directions that rise or are level if `vertical` is 1, and sink if it is
/// -1.
template <int D>
std::optional<Vector<D>> find_room_at(Mover<D>& mover, const Vector<D>& center, float distance, float vertical) {
    const Vector<D> up = mover.figure.up * vertical;
    const Matrix<D, D - 1> tangents = tangents_of(mover.figure.up);
    const auto is_free = [&](const Vector<D>& direction) {
        return !mover.obstacles.deepest_overlap(center + direction * distance);
    };
    if (is_free(up)) return center + up * distance;
    for (const float rise : {0.0f, 1.0f}) {
        for (int side = 0; side < 2 * (D - 1); ++side) {
            const Vector<D> outward = tangents.col(side / 2) * (side % 2 == 0 ? 1.0f : -1.0f);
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
        float distance = mover.figure.radius / 4;
        for (int ring = 0; ring < ring_count; ++ring, distance *= 1.5f) {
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

}  // namespace

template <int D>
void push_out(Mover<D>& mover, const Vector<D>& normal, float depth, const Exemption& exemption) {
    const Figure<D>& figure = mover.figure;
    const Vector<D> push = figure.can_stand_on(normal) ? Vector<D>(figure.up * (depth / normal.dot(figure.up)))
                                                       : Vector<D>(normal * depth);
    mover.slide(push, exemption);
}

template <int D>
void recover(Mover<D>& mover) {
    const Vector<D> start = mover.feet;
    std::optional<Overlapping<D>> overlap = mover.obstacles.deepest_overlap(mover.feet);
    for (int i = 0; overlap && i < max_pushes; ++i) {
        const Vector<D> before = mover.feet;
        // What cannot yield pushes the character into what can.
        push_out(mover, overlap->touch.normal, overlap->excess, {.yielding = overlap->firmness < Firmness::Loose});
        if (length(mover.feet - before) < mover.clearances.graze) break;
        overlap = mover.obstacles.deepest_overlap(mover.feet);
    }

    Stance<D>& stance = mover.stance;
    stance.is_crushed = overlap && overlap->excess > crushing_depth * mover.figure.radius;
    const bool is_buried =
        overlap && stance.is_crushed &&
        (overlap->firmness == Firmness::Fixed || (overlap->firmness == Firmness::Driven && stance.is_just_placed));
    if (is_buried && escape(mover, start)) stance.is_crushed = false;
    stance.is_just_placed = false;
}

template void push_out(Mover<2>&, const Vector2&, float, const Exemption&);
template void push_out(Mover<3>&, const Vector3&, float, const Exemption&);
template void recover(Mover<2>&);
template void recover(Mover<3>&);

}  // namespace strobe::detail
