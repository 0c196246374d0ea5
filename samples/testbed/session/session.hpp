#pragma once

#include "scenes/scene.hpp"
#include "testbed/session/hand.hpp"
#include "testbed/session/rewind.hpp"
#include "testbed/settings.hpp"
#include "testbed/ui/inspection.hpp"
#include "viewer/camera.hpp"

#include <strobe/panel.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace strobe::viewer {
class Renderer;
}

namespace strobe::testbed {

/// What the interface shows of a running scene.
struct Readout {
    StepStats stats{};
    int substeps = 0;
    bool sleeping = false;
    bool has_costs = false;  ///< Whether the last step was taken at `ProfileLevel::Detail`.
    std::uint64_t error_count = 0;
    RewindRange rewind{};
    bool is_replay = false;  ///< `rewind` is then the recording's range.
    std::string status{};
    std::string mismatch{};  ///< Of a replay.
    std::string notice{};    ///< What came of opening or saving a file.
    std::vector<scenes::Label<3>> labels{};
    std::optional<Inspection> inspection{};  ///< Of the selected body.
};

template <int D>
struct RewindableRun : scenes::Run<D> {
    using scenes::Run<D>::Run;
    Rewind<D> rewind;
};

/// A running scene of either dimension, so that the rest of the testbed need not know which.
class Session {
public:
    Session(const scenes::Scene& scene, const RecordingDef& recorder);

    [[nodiscard]] const scenes::Scene& scene() const { return *scene_; }
    /// Where the scene wants the camera to start.
    [[nodiscard]] viewer::Camera camera() const;
    /// Of the body that the camera follows, as drawn, if there is one and nothing is being dragged.
    [[nodiscard]] std::optional<Position3> followed_position() const;
    /// How far the world's origin has moved since the last call. A recording may move it.
    Vec3 take_origin_shift();
    [[nodiscard]] Readout readout() const;
    /// Calls `visitor` with the `World2` or `World3`.
    decltype(auto) visit_world(auto&& visitor) {
        return std::visit([&](auto& run) -> decltype(auto) { return visitor(run.world); }, *run_);
    }

    /// The recording that it plays, if any.
    [[nodiscard]] decltype(diagnostics::PanelSources::played) played() const;
    /// If that has a mark, goes up to `lead` steps before the marked one. Returns how many steps lead to it, or 0.
    std::int64_t approach_mark(std::int64_t lead);
    /// Whether the marked step, which `replayed` is of, is no longer slow.
    [[nodiscard]] bool has_vanished(const diagnostics::Spike& replayed) const;

    /// Gives the world the threads, substeps, sleep setting and profile level that the user chose.
    void apply(const Settings& settings);
    /// False at the end of a recording.
    bool step(const scenes::Controls& controls);
    /// Winds the world back, or forward again, as `Rewind::seek` does. The next step goes on from there.
    void seek(std::int64_t step);
    /// Writes those that have a path.
    [[nodiscard]] std::optional<Error> save(const std::optional<std::string>& world_path,
                                            const std::optional<std::string>& recording_path) const;
    /// Has bodies drawn `fraction` of the way through the last step.
    void set_blend(float fraction) { blend_ = fraction; }

    // A recording is only watched: these three change nothing in one.

    /// Fires a ball at what is under the cursor. It is sized and paced to suit the view.
    void shoot(const viewer::Camera& camera, const Vec2& cursor);
    void drop_box(const viewer::Camera& camera, const Vec2& cursor);
    /// Lets the left button select a body with a click, or drag it.
    /// Returns whether it holds one, and so is not for the camera.
    bool use_mouse(const viewer::Camera& camera, const viewer::Input& input);

    /// It may be stale.
    [[nodiscard]] BodyId selected() const { return selected_; }
    void select(BodyId body) { selected_ = body; }
    /// The first body of that name, or null.
    [[nodiscard]] BodyId find(std::string_view name) const;
    [[nodiscard]] std::optional<Bounds<3>> selected_bounds() const;

    void draw(viewer::Renderer& renderer, const Settings& settings) const;

private:
    /// A press of the left button that is still a click.
    struct Click {
        Vec2 cursor;
        BodyId body;
    };

    const scenes::Scene* scene_;
    std::unique_ptr<std::variant<RewindableRun<2>, RewindableRun<3>>> run_;
    Hand hand_;
    std::optional<Click> click_;
    BodyId selected_;
    PrecisePosition3 origin_{};
    RewindRange played_{};  ///< A recording with rollbacks may reach beyond its first and last steps.
    bool rewinding_ = true;
    float blend_ = 1;
};

}  // namespace strobe::testbed
