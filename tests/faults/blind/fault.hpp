#pragma once

// A performance fault that can be planted in any healthy scene. A kind of fault needs nothing but this header, and
// knows nothing of how a diagnosis is made.

#include "scenes/innocents.hpp"

#include <functional>
#include <string>
#include <vector>

namespace strobe::blind {

/// The imaginary machine's clock, which moves only by the engine's work and by these.
struct GameTime {
    /// The game's own code, or a call that belongs to no world, takes this long.
    std::function<void(Duration)> spend;
    /// The next edit, save or restore takes this long. Any other takes a few hundred nanoseconds.
    std::function<void(Duration)> spend_in_next_call;
};

/// Where a fault is planted, before the first step.
template <int D>
struct Site {
    /// On bare ground at y = 0, which is free for 120 m around.
    static constexpr Position<D> yard{200, 0};

    World<D>& world;
    scenes::SceneRandom random;
    float severity;     ///< From 0.7 to 1.4. It should scale the fault.
    ColliderId ground;  ///< A box, of the static body "ground".
    /// They keep 200 to 400 bodies tumbling, which take most of a healthy step: about 0.2 ms in 2D and 0.4 ms in 3D.
    const scenes::Tubs<D>& tubs;
    GameTime time;
    /// If a fault sets these, they are the world's callbacks.
    scenes::Callbacks<D>& callbacks;

    [[nodiscard]] int scaled(int count) const { return static_cast<int>(static_cast<float>(count) * severity); }
};

/// What a programmer would have to be told first to mend the fault. Any one of these is right.
struct Culprit {
    std::vector<std::string> names{};  ///< What the names of the bodies begin with.
    std::string call{};                ///< A call to the whole world, such as "World::explode".
    std::string tag{};                 ///< Of queries.
    std::string stats_group{};         ///< Where no body is behind it: "snapshots", "assets" or "callbacks".
};

template <int D>
struct Fault {
    Culprit culprit;
    /// Called before each step. `age` is negative for the first hundred steps or so, in which bodies can fall asleep
    /// and the scene must stay healthy. The fault begins at 0, and must double the time of a step within 30.
    std::function<void(World<D>&, std::int64_t age)> before_step;
    std::function<float(std::int64_t age)> dt{};  ///< Empty for 1/60 s.
};

/// A fault that is one act, at age 0.
template <int D, class Act>
Fault<D> once(Culprit culprit, Act act) {
    return {std::move(culprit), [act = std::move(act)](World<D>& world, std::int64_t age) mutable {
                if (age == 0) act(world);
            }};
}

/// One that is done before every step from then on.
template <int D, class Act>
Fault<D> from_then_on(Culprit culprit, Act act) {
    return {std::move(culprit), [act = std::move(act)](World<D>& world, std::int64_t age) mutable {
                if (age >= 0) act(world, age);
            }};
}

struct FaultKind {
    std::string name;
    std::function<Fault<2>(Site<2>&)> plant_2d;
    std::function<Fault<3>(Site<3>&)> plant_3d;
};

/// For a function template of that name.
// clang-format off
#define STROBE_KIND(plant) FaultKind{#plant, plant<2>, plant<3>}  // NOLINT(bugprone-macro-parentheses)
// clang-format on

/// Those that were written together with the diagnosis.
std::vector<FaultKind> known_kinds();
/// Those that were written without a look at it.
std::vector<FaultKind> unseen_kinds();

}  // namespace strobe::blind
