#pragma once

/// @file
/// What happened in a step, and through the edits before it. An id in an event may be stale by the time that it is
/// read, which is why events carry user data.

#include <strobe/id.hpp>
#include <strobe/math.hpp>

#include <cstdint>
#include <span>

namespace strobe {

/// Two colliders. If one is a sensor, it is `a`.
struct ColliderPair {
    /// @{
    /// Collider a or b, and the body that carries it.
    BodyId body_a;
    BodyId body_b;
    ColliderId collider_a;
    ColliderId collider_b;
    /// @}
    std::uint64_t user_data_a = 0;  ///< Collider a's.
    std::uint64_t user_data_b = 0;  ///< Collider b's.

    /// @{
    /// Whether `id` is on either side. Two solid colliders come in either order.
    [[nodiscard]] constexpr bool involves(BodyId id) const { return id == body_a || id == body_b; }
    [[nodiscard]] constexpr bool involves(ColliderId id) const { return id == collider_a || id == collider_b; }
    /// @}

    /// @{
    /// What is on the other side from `id`. Null if `id` is on neither.
    [[nodiscard]] constexpr BodyId other(BodyId id) const {
        return id == body_a ? body_b : id == body_b ? body_a : BodyId{};
    }
    [[nodiscard]] constexpr ColliderId other(ColliderId id) const {
        return id == collider_a ? collider_b : id == collider_b ? collider_a : ColliderId{};
    }
    /// @}
};

/// Two colliders have begun to touch. They do once they are within 2 cm, from where the solver keeps them apart.
template <int D>
struct ContactBegin : ColliderPair {
    Position<D> point;         ///< The centre of the touching area.
    Vec<D> normal;             ///< From a to b.
    float approach_speed = 0;  ///< Along the normal, before the impact, in m/s.
    int part = 0;              ///< Of whichever shape has parts, or `part_a` if both have.
    /// @{
    /// The `Material::id` of each side, at `point`.
    std::uint32_t material_a = 0;
    std::uint32_t material_b = 0;
    /// @}
    /// @{
    /// As in `Impact`.
    int part_a = 0;
    int part_b = 0;
    /// @}
};

/// Two solid colliders have hit each other at `World::impact_speed` or faster, whether or not they touched before. A
/// hit on several faces of a level shape at once makes one for each. Resting, rolling and sliding make none.
template <int D>
struct Impact : ColliderPair {
    Position<D> point;         ///< The middle of the points that hit.
    Vec<D> normal;             ///< From a to b.
    float approach_speed = 0;  ///< Of the fastest of those points, along the normal, before the hit, in m/s.
    float impulse = 0;         ///< Along the normal, bounce included, in N s.
    /// @{
    /// The segment or triangle of a level shape, the part of a compound, or the cell of a grid. Else 0.
    int part_a = 0;
    int part_b = 0;
    /// @}
    /// @{
    /// The `Material::id` of each side, at `point`.
    std::uint32_t material_a = 0;
    std::uint32_t material_b = 0;
    /// @}
};

/// A joint has borne more than its `break_force` or `break_torque`.
template <int D>
struct JointBroken {
    JointId joint;                ///< Stale: the joint has been destroyed.
    BodyId body_a;                ///< Null for the world.
    BodyId body_b;                ///< As in the joint's def.
    std::uint64_t user_data = 0;  ///< The joint's.
    Vec<D> force;                 ///< On body b, in N.
    Angular<D> torque{};          ///< In N m.
};

/// Where a step left a body: for copying to the game's own objects.
template <int D>
struct BodyMoved {
    BodyId body;                  ///< Which one.
    Pose<D> pose;                 ///< After the step.
    std::uint64_t user_data = 0;  ///< The body's.
};

/// A body has fallen asleep or woken.
struct BodyEvent {
    BodyId body;                  ///< Which one.
    std::uint64_t user_data = 0;  ///< The body's.
};

/// What `World::events` gives.
///
/// The spans hold until the next `step` or `restore`, whatever is created or destroyed meanwhile. Their order depends
/// on the simulation alone. Every begin is matched by one end, however the contact ends; sleeping and waking cause
/// neither. A step collides the poses that it starts from, so a touch is reported by the step that solves it.
template <int D>
struct Events {
    std::span<const ContactBegin<D>> contact_begin;  ///< Solid colliders that began to touch.
    std::span<const ColliderPair> contact_end;       ///< Those that parted, or of which one is gone.
    /// Sensors, and what began to overlap them. A body that crosses a sensor within a step begins and ends at once.
    std::span<const ColliderPair> sensor_begin;
    std::span<const ColliderPair> sensor_end;      ///< Sensors, and what left them.
    std::span<const JointBroken<D>> joint_broken;  ///< Not those that the game destroyed.
    std::span<const BodyMoved<D>> body_moved;      ///< Every body that was awake in the step.
    std::span<const BodyEvent> body_slept;         ///< Each body of each island that fell asleep.
    std::span<const BodyEvent> body_woke;          ///< Each body of each island that woke.
    std::span<const Impact<D>> impact;             ///< The hits that the step stopped or turned back.
};

/// Where a body touches another collider, seen from that body. A mesh may give several, with different normals.
template <int D>
struct Contact {
    ColliderId collider;         ///< This body's.
    ColliderId other_collider;   ///< What it touches.
    BodyId other_body;           ///< That carries the other collider.
    Position<D> point;           ///< The centre of the touching area.
    Vec<D> normal;               ///< Towards this body.
    float separation = 0;        ///< The least, in m, where the bodies are now. Negative for overlap.
    Vec<D> impulse;              ///< On this body over the whole of its last step awake, friction included, in N s.
    int part = 0;                ///< As in `ContactBegin`.
    std::uint32_t material = 0;  ///< The `Material::id` of this body's side.
    std::uint32_t other_material = 0;  ///< And of the other's.
    int own_part = 0;                  ///< Of this body's shape, as in `Impact`.
    int other_part = 0;                ///< And of the other's.
};

/// A contact as `WorldDef::edit_contact` sees it, before it is solved. The fields from `enabled` to `surface_velocity`
/// may be changed.
template <int D>
struct ContactEdit : ColliderPair {
    Position<D> point;     ///< The centre of the touching area.
    Vec<D> normal;         ///< From a to b.
    float separation = 0;  ///< The least, in m.

    bool enabled = true;  ///< False lets the two pass through each other, for this step.
    /// @{
    /// As in `Material`, mixed from the two colliders'.
    float friction = 0;
    float restitution = 0;
    float rolling_resistance = 0;
    /// @}
    Vec<D> surface_velocity;  ///< At which friction carries b along a, in m/s and world axes.

    int part = 0;  ///< As in `ContactBegin`.
    /// @{
    /// The `Material::id` of each side, at `point`.
    std::uint32_t material_a = 0;
    std::uint32_t material_b = 0;
    /// @}
    /// @{
    /// As in `Impact`.
    int part_a = 0;
    int part_b = 0;
    /// @}
};

using ContactBegin2 = ContactBegin<2>;
using ContactBegin3 = ContactBegin<3>;
using Impact2 = Impact<2>;
using Impact3 = Impact<3>;
using JointBroken2 = JointBroken<2>;
using JointBroken3 = JointBroken<3>;
using BodyMoved2 = BodyMoved<2>;
using BodyMoved3 = BodyMoved<3>;
using Events2 = Events<2>;
using Events3 = Events<3>;
using Contact2 = Contact<2>;
using Contact3 = Contact<3>;
using ContactEdit2 = ContactEdit<2>;
using ContactEdit3 = ContactEdit<3>;

}  // namespace strobe
