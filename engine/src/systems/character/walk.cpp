// A move is cut into pieces of half a radius, and each piece into a horizontal and a vertical part. Kept apart, the two
// cannot turn into each other: pushing against a steep slope climbs nothing, and gravity on a gentle one moves nothing.

#include "systems/character/walk.hpp"

#include <cmath>

#include "core/tuning/characters.hpp"
#include "shapes/segment.hpp"
#include "systems/character/footing.hpp"
#include "systems/character/recovery.hpp"

namespace strobe::detail {
namespace {

/// One horizontal motion. It keeps its horizontal length on any slope that can be stood on, and takes all else for a
/// vertical wall.
template <int D>
class Stride {
public:
    Stride(Mover<D>& mover, bool may_step)
        : mover_(mover),
          shape_(mover.shape),
          ground_(mover.stance.ground),
          may_step_(may_step),
          slope_(ground_ && shape_.can_stand_on(ground_.normal) ? ground_.normal : shape_.up) {}

    void take(Vector<D> displacement) {
        for (std::size_t i = 0; i < tuning::max_slides; ++i) {
            const Vector<D> ahead = allowed(displacement);
            const auto impact = mover_.advance(ahead - shape_.up * (slope_.dot(ahead) / slope_.dot(shape_.up)));
            if (!impact) return;
            displacement *= 1 - impact->fraction;
            if (is_ramp(impact->touch)) {
                slope_ = impact->touch.normal;
                // Past the bottom of a dip, heights are those above its far side, not above the near side's plane.
                if (ground_ && !impact->touch.is_on_edge) ground_ = mover_.stance.ground = impact->touch;
            } else if (!step_onto(impact->touch)) {
                walls.add(impact->touch);
            }
        }
    }

    /// What the walls leave of a horizontal vector.
    [[nodiscard]] Vector<D> allowed(const Vector<D>& wanted) const {
        // Going h along the slope s is going h - up (s.h) / (s.up), so a wall n permits h . (n - s (n.up) / (s.up)) >=
        // 0.
        Planes<D> planes;
        for (const Touch<D>& wall : walls.touches()) {
            const Vector<D> normal = wall.normal - slope_ * (wall.normal.dot(shape_.up) / slope_.dot(shape_.up));
            planes.add(direction_or<D>(normal, Vector<D>::Zero()));
        }
        return planes.allowed(wanted);
    }

    Walls<D> walls;
    bool has_stepped = false;

private:
    [[nodiscard]] bool is_ramp(const Touch<D>& touch) const {
        return shape_.can_stand_on(touch.surface) && touch.normal.dot(shape_.up) > shape_.least_cosine / 2 &&
               !is_too_high(mover_, touch);
    }

    /// Lifts the feet to the top of a ledge. The search for ground afterwards lowers them onto its edge.
    bool step_onto(const Touch<D>& touch) {
        if (!may_step_) return false;
        const float most_rise =
            shape_.step_height + mover_.clearances.graze - height_above(shape_, ground_, touch.point);
        const std::optional<Touch<D>> ledge = find_ledge(mover_, touch, most_rise);
        if (!ledge) return false;
        const Vector<D> before = mover_.feet;
        const float lift = shape_.up.dot(ledge->point - before) + mover_.clearances.skin;
        if (lift < mover_.clearances.overlap) return false;
        mover_.advance(shape_.up * lift);
        if (length(mover_.feet - before) < mover_.clearances.overlap) return false;
        slope_ = shape_.up;
        has_stepped = true;
        return true;
    }

    Mover<D>& mover_;
    const CharacterShape<D>& shape_;
    Touch<D> ground_;  ///< Steps are measured from it. Only a face replaces it, so two low ones make no high one.
    bool may_step_;
    Vector<D> slope_;  ///< The normal of the plane that it follows.
};

/// How a piece of a move ended.
template <int D>
struct Outcome {
    Walls<D> walls;
    Vector<D> velocity;  ///< The horizontal one that the walls left.
};

template <int D>
Outcome<D> walk(Mover<D>& mover, const Vector<D>& velocity, float dt, bool may_step = true) {
    const CharacterShape<D>& shape = mover.shape;
    const Vector<D> start = mover.feet;
    const Touch<D> ground = mover.stance.ground;
    Stride<D> stride(mover, may_step);
    stride.take(velocity * dt);

    const float downhill = shape.snap_distance > 0 ? length(velocity) * dt * shape.steepest_gradient() : 0;
    const float climbed = max(shape.up.dot(mover.feet - start), 0.0f);
    const Vector<D> in_air = mover.feet;
    const bool has_landed = snap_to_ground(mover, climbed + max(shape.snap_distance, downhill));
    const bool has_slid_back =
        has_landed && velocity.dot(mover.feet - start) < -mover.clearances.graze * length(velocity);
    // Ground that is found by sliding far off an edge is left for it to fall to, or it would lurch sideways.
    const bool lurches = length(shape.horizontal(mover.feet - in_air)) > tuning::snap_slide_share * shape.radius;
    // In a corner, each wall may pass it a hair's breadth to the other for ever.
    const bool is_cornered =
        has_landed && stride.walls.touches().size() > 1 &&
        length(mover.feet - start) < min(mover.clearances.overlap, tuning::cornered_share * length(velocity) * dt);
    const bool is_undone = has_slid_back ? mover.obstacles.sweep(start, -shape.up * mover.clearances.skin).has_value()
                                         : stride.has_stepped && (!has_landed || lurches);
    if (!is_undone && !is_cornered) {
        if (lurches && !has_slid_back) {
            mover.feet = in_air;
            mover.stance.ground = {};
        }
        return {stride.walls, stride.allowed(velocity)};
    }

    // Kept, such a piece would be tried again from farther back, and the character would shake.
    mover.feet = start;
    mover.stance.ground = ground;
    return stride.has_stepped ? walk(mover, velocity, dt, false) : Outcome<D>{stride.walls, Vector<D>::Zero()};
}

template <int D>
Outcome<D> glide(Mover<D>& mover, const Vector<D>& velocity, float dt) {
    Stride<D> stride(mover, false);
    stride.take(velocity * dt);
    return {stride.walls, stride.allowed(velocity)};
}

/// Returns whether there is room to go on. The head slides round an edge that it clips.
template <int D>
bool rise(Mover<D>& mover, float distance) {
    const Vector<D>& up = mover.shape.up;
    const auto is_ceiling = [&](const Touch<D>& touch) { return -touch.normal.dot(up) > tuning::ceiling_cosine; };
    const Slide<D> slide = mover.slide_until(up * distance, is_ceiling);
    if (!slide.last || (!is_ceiling(slide.last) && length(slide.planes.allowed(up)) > tuning::ceiling_cosine))
        return true;
    mover.stance.ceiling = slide.last;
    return false;
}

}  // namespace

template <int D>
Walls<D> move_character(Mover<D>& mover, const Vector<D>& velocity, float dt) {
    const CharacterShape<D>& shape = mover.shape;
    Stance<D>& stance = mover.stance;
    const Vector<D> across = shape.horizontal(velocity);
    float climb = shape.up.dot(velocity);
    if (climb > tuning::least_jump * length(velocity)) {
        stance.ground = {};
    } else {
        climb = min(climb, 0.0f);
    }
    stance.wall = stance.ceiling = {};

    const float distance = length(stance.ground ? across : velocity) * dt;
    const float pieces = clamp(std::ceil(2 * distance / shape.radius), 1.0f, tuning::max_move_pieces);
    const float piece_dt = dt / pieces;
    mover.look_around(stance.is_crushed ? 3 * shape.radius : min(distance, 2 * shape.radius));
    const bool is_put_down = stance.is_just_placed && climb < 0;
    recover(mover);
    // Recovery may have taken it out of what was gathered, and in a crowd each search is expensive.
    if (!mover.feet.is_zero()) mover.look_around(min(distance, 2 * shape.radius));
    if (is_put_down) snap_to_ground(mover, min(tuning::placing_snap * shape.radius, shape.snap_distance));

    Outcome<D> outcome{{}, across};
    for (int piece = 0; piece < static_cast<int>(pieces); ++piece) {
        if (climb > 0 && !rise(mover, climb * piece_dt)) climb = 0;
        const bool walks = static_cast<bool>(stance.ground);
        outcome = walks ? walk(mover, across, piece_dt) : glide(mover, across, piece_dt);
        if (walks && stance.ground) climb = 0;
        if (climb <= 0 && !stance.ground) {
            const float drop = -climb * piece_dt;
            const bool has_landed = drop > 0 && fall(mover, drop);
            if (has_landed || snap_to_ground(mover, 0)) climb = 0;
        }
        if (!outcome.walls.touches().empty()) stance.wall = outcome.walls.touches().back();
    }
    stance.velocity = outcome.velocity + shape.up * climb;
    stance.is_dropping =
        stance.is_dropping && !stance.ground && climb <= 0 && mover.obstacles.touches_one_way(mover.feet);
    return outcome.walls;
}

template <int D>
void convey(Mover<D>& mover, const Vector<D>& displacement) {
    walk(mover, mover.shape.horizontal(displacement), 1);
}

template Walls<2> move_character(Mover<2>&, const Vector2&, float);
template Walls<3> move_character(Mover<3>&, const Vector3&, float);
template void convey(Mover<2>&, const Vector2&);
template void convey(Mover<3>&, const Vector3&);

}  // namespace strobe::detail
