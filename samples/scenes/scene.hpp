#pragma once

/// @file
/// A scene: a named world with its own logic, which knows nothing of windows or drawing.

#include <strobe/strobe.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace strobe::scenes {

using constants::pi;

/// Every scene steps by this many seconds.
inline constexpr float time_step = 1.0f / 60;

/// What the player asks of one step. The default is to do nothing.
struct Controls {
    Vec2 stick{};         ///< From -1 to 1: x is right, and y is up or ahead.
    bool action = false;  ///< Whether the one button is down.
    float yaw = 0;        ///< The camera's, in radians about y, so that "ahead" can mean away from it.
};

/// Text shown at a place in the world.
template <int D>
struct Label {
    Position<D> position{};
    std::string text{};
    BodyId body{};  ///< If there is one, `position` is in its frame.
};

/// What a scene does besides being simulated. Each part may be left out. To let a world be rewound, keep no state
/// here that changes: take the time from `stats().step_number`.
template <int D>
struct Script {
    std::function<void(World<D>&, const Controls&)> before_step{};
    /// Live readings, shown under the description.
    std::function<std::string(const World<D>&)> status{};
    /// Adds guides to the picture.
    std::function<void(const World<D>&, DebugDraw<D>&)> draw{};
    /// Picks the walls that would hide the action.
    std::function<bool(const DrawnShape<D>&)> is_see_through{};
    /// The colour of a shape that has one of its own.
    std::function<std::optional<Color>(const DrawnShape<D>&)> color_of{};
    std::vector<Label<D>> labels{};
    BodyId followed{};  ///< The camera moves with it.
};

/// Fills an empty world, and may change its settings.
template <int D>
using Filler = std::function<Script<D>(World<D>&)>;

/// The fields of `WorldDef` that a scene may need, and that cannot be set once the world is made.
template <int D>
struct Callbacks {
    std::function<bool(const ColliderPair&)> filter_pair{};
    std::function<void(ContactEdit<D>&)> edit_contact{};
};

template <int D>
struct Builder {
    Filler<D> fill{};
    Callbacks<D> callbacks{};
    std::uint32_t tag = 0;     ///< As in `WorldDef`.
    Recording<D> recording{};  ///< Unless it is empty, the scene plays it.

    [[nodiscard]] WorldDef<D> complete(WorldDef<D> def) const {
        def.tag = tag;
        def.filter_pair = callbacks.filter_pair;
        def.edit_contact = callbacks.edit_contact;
        return def;
    }
};

/// Where the camera starts. 2D ignores the angles.
struct Viewpoint {
    Position3 target{};
    float reach = 10;     ///< Half the height seen at the target, in metres.
    float yaw = 0.45f;    ///< In radians about y. At 0 the camera looks along -z.
    float pitch = 0.35f;  ///< In radians above the target.
};

/// What a scene is about, and so what is shown beside it.
enum class Subject : std::uint8_t {
    Physics,
    Costs,   ///< The stats panel, at `ProfileLevel::Detail`.
    Frames,  ///< A plot of the frame time.
};

struct Scene {
    std::string name{};         ///< "2d/NAME" or "3d/NAME".
    std::string description{};  ///< One line that says what to look at.
    Viewpoint view{};
    std::variant<Builder<2>, Builder<3>> build{};
    Subject subject = Subject::Physics;
    std::string topic = "Files";  ///< Its heading in the list. The catalogue sets it for its own scenes.

    [[nodiscard]] bool plays_recording() const {
        return std::visit([](const auto& builder) { return !builder.recording.empty(); }, build);
    }
};

/// A scene of dimension `D`. `name` comes without its "2d/" or "3d/".
template <int D>
[[nodiscard]] Scene make_scene(const std::string& name, std::string description, const Viewpoint& view, Filler<D> fill,
                               Callbacks<D> callbacks = {}) {
    return {(D == 2 ? "2d/" : "3d/") + name, std::move(description), view,
            Builder<D>{std::move(fill), std::move(callbacks)}};
}

/// A scene under way.
template <int D>
struct Run {
    /// With `recorder`, what happens after the world is filled is recorded.
    explicit Run(const Builder<D>& build, const WorldDef<D>& def = {}, const std::optional<RecordingDef>& recorder = {})
        : played(build.recording),
          replay(played.empty() ? nullptr : std::make_unique<Replay<D>>(played, ReplayDef{.threads = def.threads})),
          own_world(replay ? nullptr : std::make_unique<World<D>>(build.complete(def))),
          world(replay ? replay->world() : *own_world),
          script(build.fill(world)) {
        if (recorder && !replay) world.start_recording(*recorder);
    }

    /// False at the end of a recording.
    bool step(const Controls& controls = {}) {
        if (replay) return replay->step();
        if (script.before_step) script.before_step(world, controls);
        world.step(time_step);
        return true;
    }

    Recording<D> played;
    /// One of these two holds the world.
    std::unique_ptr<Replay<D>> replay;
    std::unique_ptr<World<D>> own_world;
    World<D>& world;
    Script<D> script;
};

}  // namespace strobe::scenes
