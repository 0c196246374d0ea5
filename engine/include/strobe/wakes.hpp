#pragma once

/// @file
/// Why bodies woke, and why they stay awake.

#include <strobe/id.hpp>

#include <cstdint>
#include <string>

namespace strobe {

/// What woke an island. Each says what `Wake::cause` did.
enum class WakeReason : std::uint8_t {
    Edit,        ///< The game edited it, or if it is null, the whole world.
    Touch,       ///< It began to touch the island, or their contact changed.
    Separation,  ///< It ceased to touch the island.
    Impact,      ///< It was swept into the island at speed.
    Fluid,       ///< Its fluid has waves, moves, or came or went.
    Wheel,       ///< It is the ground under a wheel of the island's, and changed. Or its own wheel is on the island.
    Character,   ///< It is a character's, and was carried or knocked.
};

/// One island that woke.
struct Wake {
    std::int64_t step_number = 0;          ///< Of the step that woke it, or that followed the edit.
    WakeReason reason = WakeReason::Edit;  ///< How `cause` woke it.
    BodyId body{};                         ///< The first of the island to be reached.
    std::int64_t body_count = 0;           ///< In the island.
    BodyId cause{};                        ///< It may be null, be stale, or be `body` itself.
    std::string cause_name{};              ///< As it was then.
    std::string call{};                    ///< For an edit, such as "Collider::set_material". Else empty.
};

/// `World::wakes` reaches this many steps back.
inline constexpr int remembered_wake_steps = 30;

/// Why an island is awake. Where several hold, the first of these is given, as the likeliest cause of the others.
enum class AwakeReason : std::uint8_t {
    None,         ///< It is asleep, or the body is static or disabled.
    SleepingOff,  ///< The world lets nothing sleep.
    CannotSleep,  ///< The body has `can_sleep` off.
    Motor,        ///< A motor of the joint is turning or pushing the body.
    Kinematic,    ///< The body is kinematic, and moves. It touches the island, is jointed to it, or is the island.
    Disturbed,    ///< The game has just pushed or edited the body. Doing that in every step keeps it awake for good.
    Conveyor,     ///< The body's surface moves the island.
    Fluid,        ///< The body's fluid has waves or a flow, which move the island.
    Moving,       ///< The body is the fastest of those that are too fast to sleep.
    Settling,     ///< All bodies are slow enough, and this one has been so for the shortest time.
};

/// What keeps an island awake.
struct AwakeCause {
    AwakeReason reason = AwakeReason::None;  ///< Says what `body` and `joint` have done.
    BodyId body{};                           ///< Null for `None` and `SleepingOff`.
    JointId joint{};                         ///< Null but for `Motor`.
    std::string body_name{};                 ///< Of `body`.
    std::string joint_name{};                ///< Of `joint`.
    float speed = 0;                         ///< Of the body's fastest point, at most, in m/s.
    /// For `Disturbed`, the body whose edit reached `body`, such as the ground under it. It may be `body` itself, and
    /// is null after an edit to the whole world or a `World::restore`.
    BodyId edited{};
    std::string edited_name{};  ///< Of `edited`. Empty if that has been destroyed.
    std::string call{};         ///< That edit, such as "Collider::set_material".
};

}  // namespace strobe
