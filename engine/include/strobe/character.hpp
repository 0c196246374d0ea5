#pragma once

/// @file
/// Characters: upright capsules that go where the game says, as far as the world lets them.

#include <strobe/collider.hpp>
#include <strobe/detail/views.hpp>
#include <strobe/export.hpp>
#include <strobe/id.hpp>
#include <strobe/material.hpp>
#include <strobe/math.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace strobe {

/// What a character is made with. The defaults are those of a person in metres, with y up. A field that has its default
/// value is converted to the world's `length_unit`, and `up` is turned over if gravity points along it.
template <int D>
struct CharacterDef {
    Position<D> position{};  ///< Of the feet: the capsule's lowest point.
    float radius = 0.3f;     ///< In metres. At least 0.02 of `WorldDef::length_unit`.
    float height = 1.8f;     ///< From the feet to the top, in metres. At least twice the radius.
    /// The steepest ground that it can stand on, in radians from 0 to 1.5. It slides down what is steeper.
    float max_slope = constants::pi / 4;
    float step_height = 0.35f;  ///< The highest ledge that it walks up, in metres. Not negative.
    /// How far down it follows the ground, in metres, before it falls instead. Not negative. 0.4 for the default size.
    float snap_distance = (step_height > radius ? step_height : radius) + radius / 6;
    Vec<D> up{0, 1};  ///< From the feet to the head. Not zero; it need not be of unit length.
    /// In kg, and not negative. It weighs this on a dynamic body that it stands on, up to ten times that body's mass,
    /// and resists those that run into it with this mass. With 0 it weighs nothing, and no dynamic body moves it.
    float mass = D == 2 ? 1.0f : 80.0f;
    float max_push_force = 1000;  ///< On the dynamic bodies that it walks into, all together, in N. Not negative.
    Filter filter{};              ///< Of its collider. It passes through what that would not collide with.
    std::string_view name{};      ///< Copied, for its body. Shown in errors.
    std::uint64_t user_data = 0;  ///< Given to both its body and its collider, so that hits and events carry it.
};

using CharacterDef2 = CharacterDef<2>;
using CharacterDef3 = CharacterDef<3>;

/// A surface that a character stands on or has run into.
template <int D>
struct CharacterContact {
    BodyId body{};                  ///< That the surface belongs to.
    ColliderId collider{};          ///< Likewise.
    Position<D> point{};            ///< On the surface.
    Vec<D> normal{};                ///< Out of it, and of unit length. On the edge of a step, that of the step's top.
    Vec<D> velocity{};              ///< Of the surface at `point`, a conveyor's included, in m/s.
    Angular<D> angular_velocity{};  ///< Of the body, in rad/s: for turning the character's looks with a platform.
    int part = 0;                   ///< As in `Hit`.
    Material<D> material{};         ///< Of that part.
    std::uint64_t user_data = 0;    ///< The collider's.
};

using CharacterContact2 = CharacterContact<2>;
using CharacterContact3 = CharacterContact<3>;

/// Reads a character. Safe to keep until its world is destroyed. With a stale id, each call is misuse and returns a
/// neutral value. So are `ground`, `wall` and `ceiling` from inside a step.
template <int D>
class STROBE_API ConstCharacter {
public:
    /// The id that the view was made with.
    [[nodiscard]] CharacterId id() const { return id_; }
    /// The kinematic body that it owns, whose origin is at the feet and whose y axis is `up`. Hits and events report
    /// it, and it holds the name and whether the character is enabled. Setting its type, velocity or kinematic target
    /// is misuse. Destroying it destroys the character.
    [[nodiscard]] BodyId body() const;
    /// The capsule, which holds the filter and the material. Destroying it, or setting its shape, its pose or whether
    /// it is a sensor or one-way, is misuse.
    [[nodiscard]] ColliderId collider() const;

    /// Of the feet.
    [[nodiscard]] Position<D> position() const;
    /// The same, from the world's true zero.
    [[nodiscard]] PrecisePosition<D> precise_position() const;
    /// What is left of the last `Character::move`'s velocity, without the parts that walls, a ceiling or the ground
    /// stopped, in m/s. It is the one to add gravity to for the next move. How fast the character really went, on
    /// slopes and platforms too, is its body's `linear_velocity` after the step.
    [[nodiscard]] Vec<D> velocity() const;
    /// The velocity of the ground that it stands on or last stood on, plus what is left of any push from a dynamic
    /// body, in m/s. Each step carries it along by this.
    [[nodiscard]] Vec<D> inherited_velocity() const;

    /// Whether there is a `ground`.
    [[nodiscard]] bool is_grounded() const;
    /// What it stands on. Empty in the air, on too steep a slope, and until it first moves or the world steps.
    [[nodiscard]] std::optional<CharacterContact<D>> ground() const;
    /// What stopped the last move sideways, or the steep slope that it slid down.
    [[nodiscard]] std::optional<CharacterContact<D>> wall() const;
    /// What stopped the last move upwards.
    [[nodiscard]] std::optional<CharacterContact<D>> ceiling() const;
    /// Whether it is in something, by more than a tenth of its radius, and found no way out: under a press, say.
    [[nodiscard]] bool is_crushed() const;

    /// @{
    /// As in `CharacterDef`.
    [[nodiscard]] float radius() const;
    [[nodiscard]] float height() const;
    [[nodiscard]] float max_slope() const;
    [[nodiscard]] float step_height() const;
    [[nodiscard]] float snap_distance() const;
    [[nodiscard]] Vec<D> up() const;  ///< Of unit length.
    [[nodiscard]] float mass() const;
    [[nodiscard]] float max_push_force() const;
    /// @}

private:
    friend class World<D>;
    friend class Character<D>;
    ConstCharacter(detail::Simulation<D>* simulation, CharacterId id) : simulation_(simulation), id_(id) {}

    detail::Simulation<D>* simulation_;
    CharacterId id_;
};

using ConstCharacter2 = ConstCharacter<2>;
using ConstCharacter3 = ConstCharacter<3>;

/// Reads and moves a character. A value that is not finite or is out of range is misuse, and changes nothing.
template <int D>
class STROBE_API Character : public ConstCharacter<D> {
public:
    /// Moves it at once, by `velocity` (m/s) for `dt` seconds. Call it once before each step, with gravity already
    /// added. The velocity is relative to the ground that it stands on or last stood on, which carries it in the
    /// step. On the ground, an upward velocity is a jump, and a downward one is ignored. A disabled character stays.
    void move(const Vec<D>& velocity, float dt) const;
    /// Lets go of the one-way platform that it stands on, so that the next moves fall through. False if it is on none.
    bool drop_through() const;
    /// Crouches or stands up, with the feet in place. False, with nothing changed, if there is no room to grow.
    bool set_height(float height) const;
    /// From 0.02 of `WorldDef::length_unit` to half the height. A wider character is backed off from what it would be
    /// in. False, with nothing changed, if there is no room.
    bool set_radius(float radius) const;
    /// Replaces `velocity`, for a game that builds each move on it: a launch pad, say. It moves nothing by itself.
    void set_velocity(const Vec<D>& velocity) const;
    /// Teleports the feet, and stops it. If that is inside something, the next move or step gets it out.
    void set_position(const Position<D>& position) const;
    /// The same, from the world's true zero.
    void set_precise_position(const PrecisePosition<D>& position) const;
    /// Turns it about the centre of the capsule's lower end, and backs it off from what its head would then be in.
    /// False, with nothing changed, if there is no room.
    bool set_up(const Vec<D>& up) const;
    /// Holds until it next has ground. Set it to zero when the character takes hold of a ladder, or starts to swim.
    void set_inherited_velocity(const Vec<D>& velocity) const;

    /// @{
    /// As in `CharacterDef`.
    void set_max_slope(float angle) const;
    void set_step_height(float height) const;
    void set_snap_distance(float distance) const;
    void set_mass(float mass) const;
    void set_max_push_force(float force) const;
    /// @}

private:
    friend class World<D>;
    Character(detail::Simulation<D>* simulation, CharacterId id) : ConstCharacter<D>(simulation, id) {}

    using ConstCharacter<D>::simulation_;
    using ConstCharacter<D>::id_;
};

using Character2 = Character<2>;
using Character3 = Character<3>;

}  // namespace strobe
