#include "testbed/session.hpp"

#include "scenes/demos.hpp"
#include "testbed/painter.hpp"
#include "viewer/renderer.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace strobe::testbed {
namespace {

using scenes::flatten;
using scenes::Run;
using AnyRun = std::variant<Run<2>, Run<3>>;

constexpr float flight_seconds = 0.5f;  // Of a shot, to the depth of the camera's target.
constexpr float fastest_shot = 200;     // m/s
constexpr float shot_density = 5;       // As a multiple of the default.

template <int D>
AnyRun start(const scenes::Builder<D>& build) {
    return AnyRun(std::in_place_type<Run<D>>, build);
}

/// The half size of a body that the user adds, in metres.
float prop_size(const viewer::Camera& camera) {
    return std::clamp(camera.reach / 20, 0.05f, 3.0f);
}

}  // namespace

Session::Session(const scenes::Scene& scene)
    : scene_(&scene), run_(std::visit([](const auto& build) { return start(build); }, scene.build)) {}

viewer::Camera Session::camera() const {
    const scenes::Viewpoint& view = scene_->view;
    const bool flat = std::holds_alternative<Run<2>>(run_);
    return {.projection = flat ? viewer::Projection::Flat : viewer::Projection::Perspective,
            .target = view.target,
            .reach = view.reach,
            .yaw = view.yaw,
            .pitch = view.pitch};
}

std::optional<Position3> Session::followed_position() const {
    return std::visit(
        [&](const auto& run) -> std::optional<Position3> {
            // A camera that followed a dragged body would carry the cursor ahead of it for ever.
            if (!run.world.contains(run.script.followed) || hand_.is_holding(run.world)) return std::nullopt;
            return viewer::lift(run.world.body(run.script.followed).position());
        },
        run_);
}

const StepStats& Session::stats() const {
    return std::visit([](const auto& run) -> const StepStats& { return run.world.stats(); }, run_);
}

Readout Session::readout() const {
    return std::visit(
        [](const auto& run) {
            const auto& [world, script] = run;
            Readout readout{world.stats(), world.substeps(), world.sleeping(), world.error_count(), {}, {}};
            if (script.status) readout.status = script.status(world);
            for (const auto& label : script.labels)
                readout.labels.push_back({viewer::lift(label.position), label.text});
            return readout;
        },
        run_);
}

void Session::apply(const Settings& settings) {
    std::visit(
        [&](auto& run) {
            auto& world = run.world;
            if (settings.threads != world.threads()) world.set_threads(settings.threads);
            if (settings.substeps && settings.substeps != world.substeps()) world.set_substeps(*settings.substeps);
            if (settings.sleeping && settings.sleeping != world.sleeping()) world.set_sleeping(*settings.sleeping);
        },
        run_);
}

void Session::step(const scenes::Controls& controls) {
    std::visit([&](auto& run) { run.step(controls); }, run_);
}

void Session::shoot(const viewer::Camera& camera, const Vec2& cursor) {
    std::visit(
        [&]<int D>(Run<D>& run) {
            // In 2D the eye is not in the world, so the shot comes from the left edge of the view.
            const Position<D> from =
                flatten<D>(D == 2 ? camera.point_at({camera.viewport.corner.x, cursor.y}) : camera.eye().position);
            const Vec<D> path = flatten<D>(camera.point_at(cursor)) - from;
            const float seconds = std::max(flight_seconds, length(path) / fastest_shot);
            const Vec<D> velocity = path / seconds - run.world.gravity() * (seconds / 2);
            scenes::add_body(run.world, Ball<D>{prop_size(camera)},
                             {.position = from, .linear_velocity = velocity, .bullet = true, .name = "shot"},
                             {.density = shot_density * ColliderDef<D>{}.density});
        },
        run_);
}

void Session::drop_box(const viewer::Camera& camera, const Vec2& cursor) {
    const float half = prop_size(camera);
    Position3 at = camera.point_at(cursor);
    // Where the cursor is on the ground, the point as deep as the target is under it.
    const viewer::Ray ray = camera.ray_at(cursor);
    const float lowest = 2 * half;
    if (at.y < lowest && ray.origin.y > lowest) at += ray.direction * ((lowest - at.y) / ray.direction.y);
    std::visit(
        [&]<int D>(Run<D>& run) {
            scenes::add_body(run.world, scenes::box<D>(half, half, half), {.position = flatten<D>(at), .name = "box"});
        },
        run_);
}

bool Session::drag(const viewer::Camera& camera, const viewer::Input& input) {
    const bool panning = input.keys.held(GLFW_KEY_LEFT_SHIFT) || input.keys.held(GLFW_KEY_RIGHT_SHIFT);
    return std::visit(
        [&](auto& run) {
            // In a slow frame, the cursor has moved on since the press.
            if (input.mouse.pressed(GLFW_MOUSE_BUTTON_LEFT) && !panning) {
                hand_.grab(run.world, camera, input.cursor - input.left_drag);
            }
            const bool dragging = hand_.is_holding(run.world);
            hand_.move(run.world, camera, input.cursor);
            if (!input.mouse.held(GLFW_MOUSE_BUTTON_LEFT)) hand_.release(run.world);
            return dragging;
        },
        run_);
}

void Session::draw(viewer::Renderer& renderer, const Settings& settings) const {
    std::visit(
        [&]<int D>(const Run<D>& run) {
            Painter<D> painter(renderer, run.script, settings.coloring);
            run.world.draw(painter, settings.overlays);
            if (run.script.draw) run.script.draw(run.world, renderer);
            hand_.draw(run.world, painter);
        },
        run_);
}

}  // namespace strobe::testbed
