#pragma once

// What a game does with a character, and the ground that it does it on.

#include <array>
#include <cstdint>
#include <ostream>
#include <vector>

#include "support/levels.hpp"

namespace strobe::test {

inline constexpr float degree = pi / 180;
/// The widest gap to a surface that still counts as touching it, in metres.
inline constexpr float touch = 0.02f;

/// How a game makes the velocity of a move.
enum class Feed : std::uint8_t {
    Whole,     ///< It accelerates `Character::velocity` towards the speed that it wants.
    Vertical,  ///< It keeps only the vertical part of that.
    Own,       ///< It keeps a speed of its own, which the ground and ceilings stop.
};
inline constexpr std::array feeds{Feed::Whole, Feed::Vertical, Feed::Own};

/// What ground is made of.
enum class Build : std::uint8_t {
    Solids,   ///< A box or hull under each segment of its profile.
    Surface,  ///< A chain or mesh.
    Heights,  ///< A height field with a sample each 5 cm of x, so that a wall leans by that much.
};

struct Variant {
    Build build = Build::Solids;
    Feed feed = Feed::Vertical;
};

std::ostream& operator<<(std::ostream& out, Feed feed);
std::ostream& operator<<(std::ostream& out, const Variant& variant);

/// Each build that `D` dimensions have, with each feed.
template <int D>
std::vector<Variant> variants();

/// Static ground, from a profile that runs from left to right. In 3D it reaches 20 m either way in z.
template <int D>
void add_terrain(World<D>& world, Build build, const std::vector<Vec2>& points);

/// A box between two corners, which in 3D reaches 20 m either way in z. Its body's origin is the middle of its top.
template <int D>
Body<D> add_block(World<D>& world, const Vec2& min, const Vec2& max, BodyType type = BodyType::Static,
                  const ColliderDef<D>& def = {});

/// Whether the character is more than `depth` inside any solid collider.
template <int D>
bool is_inside_something(const World<D>& world, const ConstCharacter<D>& character, float depth = touch);

/// A character, and the game's part in moving it. Gravity is `g` against its up direction.
template <int D>
class Walker : public Character<D> {
public:
    explicit Walker(World<D>& world, const CharacterDef<D>& def = {}, Feed feed = Feed::Vertical);

    /// One move. `wish` is a velocity across the up direction.
    void steer(const Vec<D>& wish = {});
    /// One move, and one step.
    void frame(const Vec<D>& wish = {});
    /// Returns whether it was on the ground after every move and every step.
    bool walk(const Vec<D>& wish, float seconds);
    bool stand(float seconds) { return walk({}, seconds); }
    /// Jumps, and goes on until it lands, for 5 s at most. Returns how far it rose.
    float jump(float speed, const Vec<D>& wish = {});
    /// Has the next move leave the ground.
    void take_off(float speed) { jump_speed_ = speed; }
    /// The farthest that it gets from where it is now.
    float drift(const Vec<D>& wish, float seconds);

    [[nodiscard]] float x() const { return this->position().x; }
    [[nodiscard]] float y() const { return this->position().y; }

    float frame_time = dt;

private:
    [[nodiscard]] long frames_in(float seconds) const { return std::lround(seconds / frame_time); }

    World<D>& world_;
    Feed feed_;
    float own_rise_ = 0;  ///< In m/s.
    float jump_speed_ = 0;
};

}  // namespace strobe::test
