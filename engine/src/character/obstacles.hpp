#pragma once

#include <cstdint>
#include <optional>

#include "character/figure.hpp"
#include "collision/distance.hpp"
#include "core/array.hpp"

namespace strobe::detail {

/// How a collider answers to a character that is in its way.
enum class Firmness : std::uint8_t {
    Fixed,      ///< Static.
    Driven,     ///< Kinematic: it pushes the character.
    Loose,      ///< Dynamic: the solver pushes it out.
    Character,  ///< It gets out by itself.
};

/// A collider near the character.
template <int D>
struct Solid {
    Geometry<D> geometry;
    Transform<D> pose;
    Vector<D> one_way;  ///< Of unit length in the world's axes, or zero.
    Vector<D> travel;   ///< In the last step, of the point of its body where the character is.
    Index collider;
    std::uint32_t generation;
    Index body;
    Firmness firmness;

    [[nodiscard]] bool is_one_way() const { return length_squared(one_way) > 0; }
    [[nodiscard]] bool yields() const { return firmness >= Firmness::Loose; }
};

/// The world, as far as a character sees it. Places are measured from where its feet start, which keeps them precise.
template <int D>
class Scenery {
public:
    /// Appends the colliders that may overlap `box`, in order of index.
    virtual void gather(const Aabb<D>& box, Array<Solid<D>>& solids) const = 0;

protected:
    ~Scenery() = default;
};

/// A convex collider, or one part of a level shape.
template <int D>
struct Obstacle {
    ConvexProxy<D> proxy;  ///< In its solid's frame, as is the face.
    Vector<D> face;        ///< A part's open side.
    Index solid;
    Index part;
    /// The plane of the last measurement. The separation is convex in the place of the feet, so it is nowhere less than
    /// `normal . feet + offset`, and most questions need no more than that.
    Vector<D> normal;
    float offset;

    [[nodiscard]] float least_separation(const Vector<D>& feet) const { return normal.dot(feet) + offset; }
};

/// Room for `Obstacles`, kept from one use to the next.
template <int D>
struct ObstacleScratch {
    explicit ObstacleScratch(Memory& memory) : solids(memory), frames(memory), obstacles(memory) {}

    Array<Solid<D>> solids;
    Array<Placement<D>> frames;  ///< By solid.
    Array<Obstacle<D>> obstacles;
    std::int64_t gathered_count = 0;
};

template <int D>
struct Impact {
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
    /// Which solids a sweep passes through, given its displacement. Null for none.
    using Exemption = bool (*)(const Solid<D>&, const Vector<D>&);

    Obstacles(const Scenery<D>& scenery, ObstacleScratch<D>& scratch, const Figure<D>& figure, const Stance<D>& stance,
              const Clearances& clearances)
        : scenery_(scenery), scratch_(scratch), figure_(figure), stance_(stance), clearances_(clearances) {}

    /// Gathers what is in `box`, unless that is at hand.
    void cover(const Aabb<D>& box);

    /// The first thing in the way. A capsule that starts in something may move any way but deeper.
    std::optional<Impact<D>> sweep(const Vector<D>& feet, const Vector<D>& displacement, Exemption exempts = nullptr);
    /// The same against the gathered parts of one collider, which are not gathered again.
    std::optional<Impact<D>> sweep_against(Index collider, const Vector<D>& feet, const Vector<D>& displacement);
    std::optional<Overlapping<D>> deepest_overlap(const Vector<D>& feet);
    /// The first surface on the way down from `origin`, if the character can stand on it.
    std::optional<Touch<D>> floor_below(const Vector<D>& origin, float distance);
    [[nodiscard]] bool touches_one_way(const Vector<D>& feet);

    [[nodiscard]] std::span<const Solid<D>> solids() const { return scratch_.solids; }

private:
    void add(Index solid, const ConvexProxy<D>& proxy, const Vector<D>& face, Index part);
    template <class Admits>
    std::optional<Impact<D>> first_impact(const Vector<D>& feet, const Vector<D>& displacement, const Admits& admits);
    std::optional<Impact<D>> advance(Obstacle<D>& obstacle, const Vector<D>& feet, const Vector<D>& displacement,
                                     float& limit);
    Touch<D> measure(Obstacle<D>& obstacle, const Vector<D>& feet);
    void find_surface(const Obstacle<D>& obstacle, Touch<D>& touch) const;
    [[nodiscard]] bool is_passing_through(const Obstacle<D>& obstacle, const Touch<D>& touch,
                                          const Vector<D>& feet) const;
    [[nodiscard]] bool is_on_open_side(const Obstacle<D>& obstacle, const Touch<D>& touch) const;

    const Scenery<D>& scenery_;
    ObstacleScratch<D>& scratch_;
    const Figure<D>& figure_;
    const Stance<D>& stance_;
    Clearances clearances_;
    Aabb<D> covered_ = Aabb<D>::empty();
};

}  // namespace strobe::detail
