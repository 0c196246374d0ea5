#pragma once

/// @file
/// The settings that a world is made with.

#include <strobe/error.hpp>
#include <strobe/events.hpp>
#include <strobe/math.hpp>
#include <strobe/scheduler.hpp>
#include <strobe/simd.hpp>
#include <strobe/stats.hpp>

#include <cstdint>
#include <functional>
#include <memory_resource>
#include <optional>

namespace strobe {

/// What a world is made with. A field that is out of range is misuse: it is reported, and its default is used
/// instead.
template <int D>
struct WorldDef {
    Vec<D> gravity{0, -9.81f};  ///< In m/s^2.
    /// From 1 to 256. More follow fast motion better, and make piles stiffer. A step over 1/45 s takes twice as many.
    int substeps = 4;
    int threads = 1;       ///< From 1 to 64, the caller of `step` included.
    bool sleeping = true;  ///< Whether islands at rest fall asleep.
    /// A typical object's size in the game's units. From 1e-4 to 1e4. It scales the engine's tolerances and speed
    /// limits, and the defaults of `CharacterDef`. Wherever these headers say metres, read the game's units.
    float length_unit = 1;
    std::uint32_t tag = 0;   ///< Carried by every id, so that an id given to the wrong world is caught.
    Simd simd = Simd::Auto;  ///< One that `is_supported`.
    /// Runs the work of the other threads, and must outlive the world. Null: the world starts its own.
    Scheduler* scheduler = nullptr;
    /// Must outlive the world, and need not be thread-safe. Null: the system's memory.
    std::pmr::memory_resource* memory = nullptr;
    /// Hears of each misuse. Empty: the first few are printed to standard error.
    std::function<void(const Error&)> on_error{};
    /// Asked about two colliders whose filters pass, when they come near: false keeps them from colliding or sensing
    /// until they part. Like `edit_contact` it may run on several threads at once, may read the world but not change
    /// it, must not throw, and must answer from the simulation's state alone if results are to repeat.
    std::function<bool(const ColliderPair&)> filter_pair{};
    /// Called in each step for each awake contact of a collider with `edits_contacts`, for its swept impacts, and
    /// whenever a character runs into it or stands on it.
    std::function<void(ContactEdit<D>&)> edit_contact{};
    /// What every timer reads: the time since any fixed moment. It may be called on several threads at once, must not
    /// throw, and must not call the world. Where it goes back, no time passes. Empty: `std::chrono::steady_clock`.
    std::function<Duration()> clock{};
    /// The least speed of a hit that `Events::impact` reports, in m/s. Positive, and infinite for none. Empty: one
    /// `length_unit` a second.
    std::optional<float> impact_speed{};
};

using WorldDef2 = WorldDef<2>;
using WorldDef3 = WorldDef<3>;

}  // namespace strobe
