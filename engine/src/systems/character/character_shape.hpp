#pragma once

// What the logic of movement knows of a character.

#include "core/index.hpp"
#include "core/tuning.hpp"
#include "core/tuning/characters.hpp"
#include "math/aabb.hpp"
#include "math/trigonometry.hpp"

namespace strobe::detail {

/// The gaps that a character keeps, as shares of the slop.
struct Clearances {
    explicit Clearances(const Tolerances& tolerances)
        : skin(tuning::skin_slops * tolerances.slop),
          graze(tuning::graze_slops * tolerances.slop),
          overlap(tuning::overlap_slops * tolerances.slop),
          one_way(tuning::one_way_slops * tolerances.slop) {}

    float skin;     ///< Around the capsule, so that rays from its surface start in the open. Separations start here.
    float graze;    ///< A path that dips no deeper hits nothing, which is what lets it cross seams.
    float overlap;  ///< Less is left alone. It is well above `graze`, or walls would push back what they let in.
    float one_way;  ///< Any deeper in a one-way platform, the character is passing through.
};

/// A character's shape and what it can do. Lengths are as in `CharacterDef`.
template <int D>
struct CharacterShape {
    Vector<D> up;
    float radius;
    float height;
    float step_height;
    float snap_distance;
    float max_slope = 0;
    float least_cosine = 1;  ///< Of a slope that it can stand on.

    void set_max_slope(float angle) {
        max_slope = angle;
        least_cosine = sine_cosine(angle + tuning::slope_allowance).cosine;
    }

    [[nodiscard]] bool can_stand_on(const Vector<D>& normal) const { return normal.dot(up) >= least_cosine; }
    [[nodiscard]] float steepest_gradient() const { return sqrt(1 - square(least_cosine)) / least_cosine; }
    [[nodiscard]] Vector<D> horizontal(const Vector<D>& v) const { return v - up * up.dot(v); }
    /// The ends of the capsule's core, from the feet.
    [[nodiscard]] Vector<D> low_center() const { return up * radius; }
    [[nodiscard]] Vector<D> high_center() const { return up * (height - radius); }
    [[nodiscard]] Aabb<D> bounds(const Vector<D>& feet) const {
        const Vector<D> low = feet + low_center();
        const Vector<D> high = feet + high_center();
        return Aabb<D>{low, low}.merged({high, high}).grown(radius);
    }
};

/// Where the capsule meets a collider, or is nearest to it.
template <int D>
struct Touch {
    Vector<D> point = Vector<D>::Zero();    ///< On the collider.
    Vector<D> normal = Vector<D>::Zero();   ///< Towards the capsule's core.
    Vector<D> surface = Vector<D>::Zero();  ///< The collider's own normal. On an edge that is stood on, the top's.
    float separation = 0;
    Index collider = no_index;
    std::uint32_t generation = 0;  ///< Of the collider's id.
    Index part = no_index;
    bool is_on_edge = false;

    explicit operator bool() const { return collider != no_index; }

    void fields(auto& archive) const {
        archive("collider", collider);
        archive("generation", generation);
        archive("part", part);
        archive("point", point);
        archive("normal", normal);
        archive("surface", surface);
        archive("separation", separation);
        archive("is_on_edge", is_on_edge);
    }
};

/// What a character remembers from one move to the next.
template <int D>
struct Stance {
    Vector<D> velocity = Vector<D>::Zero();
    Vector<D> drift = Vector<D>::Zero();  ///< The velocity at which its ground last carried it, kept while in the air.
    Vector<D> knockback = Vector<D>::Zero();  ///< What is left of the velocity that dynamic bodies gave it.
    Touch<D> ground;
    Touch<D> wall;
    Touch<D> ceiling;
    Touch<D> crusher;            ///< The kinematic collider that it could not get out of, and the side that it is on.
    bool is_just_placed = true;  ///< It did not walk here, so it may be inside anything.
    bool is_dropping = false;    ///< It is leaving a one-way platform downwards.
    bool is_crushed = false;
};

}  // namespace strobe::detail
