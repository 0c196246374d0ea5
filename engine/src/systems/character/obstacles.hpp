#pragma once

#include <optional>
#include <span>

#include "systems/character/character_shape.hpp"
#include "systems/character/nearby_colliders.hpp"

namespace strobe::detail {

/// The solids that a sweep passes through.
struct Exemption {
    Index body = no_index;
    bool yielding = false;  ///< Dynamic bodies and characters.
    /// Those that may not have been there when the character came by: solids are where the step left them.
    bool out_of_step = false;

    template <int D>
    [[nodiscard]] bool applies_to(const Solid<D>& solid, const Vector<D>& displacement) const {
        const bool went_along = 4 * length_squared(displacement - solid.travel) < length_squared(displacement);
        return solid.body == body || (yielding && solid.yields()) ||
               (out_of_step && (solid.is_driving() || went_along));
    }
};

template <int D>
struct Obstruction {
    float fraction;
    Touch<D> touch;
};

template <int D>
struct Overlapping {
    Touch<D> touch;
    Firmness firmness;
    float excess;  ///< The depth beyond what is allowed.
};

/// The casts of one character's capsule. What is near is gathered once, and again only when a cast leaves it.
template <int D>
class Obstacles {
public:
    Obstacles(const NearbyColliders<D>& nearby, ObstacleScratch<D>& scratch, const CharacterShape<D>& shape,
              const Stance<D>& stance, const Clearances& clearances)
        : nearby_(nearby), scratch_(scratch), shape_(shape), stance_(stance), clearances_(clearances) {}

    /// Gathers what is in `box`, unless that is at hand.
    void cover(const Aabb<D>& box);
    /// The first static or kinematic thing in a way that is too long to gather all that is along it.
    std::optional<Obstruction<D>> sweep_far(const Vector<D>& feet, const Vector<D>& displacement);
    /// Whether a point can go straight to another without entering anything static or kinematic. One that starts inside
    /// something may leave it.
    [[nodiscard]] bool is_line_clear(const Vector<D>& from, const Vector<D>& to);
    /// Whether it is in something static or kinematic.
    [[nodiscard]] bool is_inside(const Vector<D>& point);
    [[nodiscard]] int count_arrivals() const { return nearby_.count_arrivals(); }

    /// The first thing in the way. A capsule that starts in something may move any way but deeper.
    std::optional<Obstruction<D>> sweep(const Vector<D>& feet, const Vector<D>& displacement,
                                        const Exemption& exemption = {});
    /// The same against the gathered parts of one collider, which are not gathered again.
    std::optional<Obstruction<D>> sweep_against(Index collider, const Vector<D>& feet, const Vector<D>& displacement);
    std::optional<Overlapping<D>> deepest_overlap(const Vector<D>& feet);
    /// The first surface on the way down from `origin`, if the character can stand on it.
    std::optional<Touch<D>> floor_below(const Vector<D>& origin, float distance);
    [[nodiscard]] bool touches_one_way(const Vector<D>& feet);

    [[nodiscard]] std::span<const Solid<D>> solids() const { return scratch_.solids; }

private:
    /// Gathers afresh. Without `yielding`, what is gathered serves one question only.
    void gather(const Aabb<D>& box, bool yielding);
    void add(Index solid, const ConvexProxy<D>& proxy, const Vector<D>& face, Index part);
    template <class Admits>
    std::optional<Obstruction<D>> first_impact(const Vector<D>& feet, const Vector<D>& displacement,
                                               const Admits& admits);
    std::optional<Obstruction<D>> advance(Obstacle<D>& obstacle, const Vector<D>& feet, const Vector<D>& displacement,
                                          float& limit);
    Touch<D> measure(Obstacle<D>& obstacle, const Vector<D>& feet);
    void find_surface(const Obstacle<D>& obstacle, Touch<D>& touch) const;
    [[nodiscard]] bool is_passing_through(const Obstacle<D>& obstacle, const Touch<D>& touch,
                                          const Vector<D>& feet) const;
    [[nodiscard]] bool is_on_open_side(const Obstacle<D>& obstacle, const Touch<D>& touch) const;
    [[nodiscard]] bool brushes_head(const Obstacle<D>& obstacle, const Touch<D>& touch,
                                    const Vector<D>& displacement) const;
    [[nodiscard]] bool is_crusher(const Obstacle<D>& obstacle) const {
        return scratch_.solids[obstacle.solid].collider == stance_.crusher.collider;
    }

    const NearbyColliders<D>& nearby_;
    ObstacleScratch<D>& scratch_;
    const CharacterShape<D>& shape_;
    const Stance<D>& stance_;
    Clearances clearances_;
    Aabb<D> covered_ = Aabb<D>::empty();
};

}  // namespace strobe::detail
