#pragma once

#include "scenes/scene.hpp"
#include "testbed/hand.hpp"
#include "testbed/settings.hpp"
#include "viewer/camera.hpp"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace strobe::viewer {
class Renderer;
}

namespace strobe::testbed {

/// What the interface shows of a running scene.
struct Readout {
    StepStats stats;
    int substeps = 0;
    bool sleeping = false;
    std::uint64_t error_count = 0;
    std::string status;
    std::vector<scenes::Label<3>> labels;
};

/// A running scene of either dimension, so that the rest of the testbed need not know which.
class Session {
public:
    explicit Session(const scenes::Scene& scene);

    [[nodiscard]] const scenes::Scene& scene() const { return *scene_; }
    /// Where the scene wants the camera to start.
    [[nodiscard]] viewer::Camera camera() const;
    /// Of the body that the camera follows, if there is one and nothing is being dragged.
    [[nodiscard]] std::optional<Position3> followed_position() const;
    [[nodiscard]] const StepStats& stats() const;
    [[nodiscard]] Readout readout() const;

    /// Gives the world the threads, substeps and sleep setting that the user chose.
    void apply(const Settings& settings);
    void step(const scenes::Controls& controls);
    /// Fires a ball at what is under the cursor. It is sized and paced to suit the view.
    void shoot(const viewer::Camera& camera, const Vec2& cursor);
    void drop_box(const viewer::Camera& camera, const Vec2& cursor);
    /// Lets the left button drag a body. Returns whether it does, and so is not for the camera.
    bool drag(const viewer::Camera& camera, const viewer::Input& input);
    void draw(viewer::Renderer& renderer, const Settings& settings) const;

private:
    const scenes::Scene* scene_;
    std::variant<scenes::Run<2>, scenes::Run<3>> run_;
    Hand hand_;
};

}  // namespace strobe::testbed
