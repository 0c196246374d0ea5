#include "testbed/ui/watch.hpp"

#include <cmath>
#include <sstream>

namespace strobe::testbed {

std::string describe_state(Session& session, const Settings& settings, const viewer::Camera& camera,
                           const FrameLog& frames) {
    std::ostringstream line;
    const auto put = [&](const char* key, const auto& value) { line << key << '=' << value << '\t'; };
    put("scene", session.scene().name);
    put("paused", settings.paused);
    put("color", coloring_names.at(static_cast<std::size_t>(settings.coloring)));
    const Overlays& shown = settings.overlays;
    put("overlays", std::string(shown.contacts ? "c" : "") + (shown.normals ? "n" : "") + (shown.bounds ? "b" : "") +
                        (shown.joints ? "j" : ""));
    session.visit_world([&](const auto& world) {
        put("step", world.stats().step_number);
        put("hash", world.state_hash());
        put("bodies", world.bodies().size());
        put("joints", world.joints().size());
        put("errors", world.error_count());
        put("profile", level_names.at(static_cast<std::size_t>(world.profile_level())));
    });
    const Readout readout = session.readout();
    if (readout.is_replay) put("matches", readout.mismatch.empty());
    const std::optional<Inspection>& inspection = readout.inspection;
    put("selected", inspection ? inspection->name : "");
    if (const std::optional<Bounds<3>> bounds = session.selected_bounds()) {
        const Vec2 seen = camera.project((bounds->min + bounds->max) / 2).value_or(Vec2{});
        put("selected_x", std::lround(seen.x));
        put("selected_y", std::lround(seen.y));
    }
    const Vec2 middle = camera.viewport.corner + camera.viewport.size / 2;
    put("view_x", std::lround(middle.x));
    put("view_y", std::lround(middle.y));
    put("reach", camera.reach);
    put("yaw", camera.yaw);
    if (session.scene().subject == scenes::Subject::Frames) {
        const FrameReadings readings = frames.replay(static_cast<double>(settings.smoothing_seconds));
        put("tau", settings.smoothing_seconds);
        put("raw_peak", std::lround(peak_of(readings.raw)));
        put("smoothed_peak", std::lround(peak_of(readings.smoothed)));
    }
    return line.str();
}

}  // namespace strobe::testbed
