#pragma once

// The world around a character, as the logic of movement is given it.

#include <cstdint>

#include "collision/distance.hpp"
#include "core/containers/array.hpp"
#include "systems/character/character_shape.hpp"

namespace strobe::detail {

/// How a collider answers to a character that is in its way.
enum class Firmness : std::uint8_t {
    Fixed,      ///< Static.
    Driven,     ///< Kinematic: it pushes the character.
    Loose,      ///< Dynamic: the solver pushes it out.
    Character,  ///< It gets out by itself.
};

/// A collider near the character, or one part of a composite one.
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
    bool is_edited;  ///< The game may let the character through.
    PartNumbers<D> numbers{};

    /// The part that the game is told of, given that of a level shape and a point in the solid's frame.
    [[nodiscard]] Index part_at(Index level_part, const Vector<D>& point) const {
        return level_part != no_index ? level_part : numbers.at(geometry, point);
    }
    [[nodiscard]] bool is_one_way() const { return length_squared(one_way) > 0; }
    [[nodiscard]] bool yields() const { return firmness >= Firmness::Loose; }
    [[nodiscard]] bool is_driving() const { return firmness == Firmness::Driven && length_squared(travel) > 0; }
};

/// The world, as far as a character sees it. Places are measured from where its feet start, which keeps them precise.
template <int D>
class NearbyColliders {
public:
    /// Appends the colliders that may overlap `box`, in order of index. Without `yielding`, only static and kinematic
    /// ones.
    virtual void gather(const Aabb<D>& box, bool yielding, Array<Solid<D>>& solids) const = 0;
    /// Asks the game whether a touch on an edited collider holds.
    [[nodiscard]] virtual bool holds(const Touch<D>& touch) const = 0;
    /// How many other characters have been put where this one was, and have not yet moved.
    [[nodiscard]] virtual int count_arrivals() const = 0;

protected:
    ~NearbyColliders() = default;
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

}  // namespace strobe::detail
