#include "testbed/session/session.hpp"

#include "scenes/demos.hpp"
#include "testbed/files/saved_files.hpp"
#include "testbed/session/overlays.hpp"
#include "testbed/session/painter.hpp"
#include "viewer/renderer.hpp"

#include <GLFW/glfw3.h>
#include <strobe/diagnostics/detail/marks.hpp>

#include <algorithm>

namespace strobe::testbed {
namespace {

using scenes::flatten;
template <int D>
using Run = RewindableRun<D>;
using AnyRun = std::variant<Run<2>, Run<3>>;

constexpr float flight_seconds = 0.5f;  // Of a shot, to the depth of the camera's target.
constexpr float fastest_shot = 200;     // m/s
constexpr float shot_density = 5;       // As a multiple of the default.

template <int D>
std::unique_ptr<AnyRun> start(const scenes::Builder<D>& build, const RecordingDef& recorder) {
    return std::make_unique<AnyRun>(std::in_place_type<Run<D>>, build, WorldDef<D>{}, recorder);
}

/// The half size of a body that the user adds, in metres.
float prop_size(const viewer::Camera& camera) {
    return std::clamp(camera.reach / 20, 0.05f, 3.0f);
}

}  // namespace

Session::Session(const scenes::Scene& scene, const RecordingDef& recorder)
    : scene_(&scene), run_(std::visit([&](const auto& build) { return start(build, recorder); }, scene.build)) {
    take_origin_shift();
    std::visit(
        [&](const auto& run) {
            const std::int64_t first = run.played.first_step();
            played_ = {std::min(first, run.played.last_step()), std::max(first, run.played.last_step())};
        },
        *run_);
}

Vec3 Session::take_origin_shift() {
    const PrecisePosition3 before = origin_;
    visit_world([&]<int D>(const World<D>& world) {
        origin_ = {world.origin().x, world.origin().y};
        if constexpr (D == 3) origin_.z = world.origin().z;
    });
    return {static_cast<float>(origin_.x - before.x), static_cast<float>(origin_.y - before.y),
            static_cast<float>(origin_.z - before.z)};
}

viewer::Camera Session::camera() const {
    const scenes::Viewpoint& view = scene_->view;
    const bool flat = std::holds_alternative<Run<2>>(*run_);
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
            return viewer::lift(run.world.body(run.script.followed).interpolated_pose(blend_).position);
        },
        *run_);
}

Readout Session::readout() const {
    Readout readout;
    std::visit(
        [&](const auto& run) {
            const auto& world = run.world;
            readout = {.stats = world.stats(),
                       .substeps = world.substeps(),
                       .sleeping = world.sleeping(),
                       .has_costs = !world.timeline().slices.empty(),
                       .error_count = world.error_count(),
                       .rewind = run.rewind.range(world)};
            if (run.replay) {
                readout.is_replay = true;
                readout.rewind = played_;
                readout.mismatch = mismatch_of(*run.replay);
                if (readout.mismatch.empty()) readout.status = "The replay matches the recording so far.";
            }
            if (run.script.status) readout.status = run.script.status(world);
            for (const auto& label : run.script.labels) {
                if (label.body && !world.contains(label.body)) continue;
                const auto at = label.body ? world.body(label.body).world_point(label.position) : label.position;
                readout.labels.push_back({viewer::lift(at), label.text, label.body});
            }
            if (world.contains(selected_)) readout.inspection = inspect(world, selected_);
        },
        *run_);
    return readout;
}

decltype(diagnostics::PanelSources::played) Session::played() const {
    if (!scene_->plays_recording()) return {};
    return std::visit([](const auto& run) -> decltype(played()) { return &run.played; }, *run_);
}

std::int64_t Session::approach_mark(std::int64_t lead) {
    return std::visit(
        [&](auto& run) -> std::int64_t {
            const std::optional<RecordingMark> mark = run.played.mark();
            const std::optional<std::int64_t> marked = mark ? run.played.position_of(mark->step_number) : std::nullopt;
            if (!marked || !run.replay->seek_position(std::max<std::int64_t>(*marked - lead, 0))) return 0;
            return *marked - run.replay->position();
        },
        *run_);
}

bool Session::has_vanished(const diagnostics::Spike& replayed) const {
    const std::optional<RecordingMark> mark = std::visit([](const auto& run) { return run.played.mark(); }, *run_);
    return mark && diagnostics::detail::has_vanished(*mark, replayed);
}

void Session::apply(const Settings& settings) {
    rewinding_ = settings.rewinding;
    std::visit(
        [&](auto& run) {
            auto& world = run.world;
            if (settings.threads != world.threads()) world.set_threads(settings.threads);
            if (settings.level != world.profile_level()) world.set_profile_level(settings.level);
            if (run.replay) return;
            if (settings.substeps && settings.substeps != world.substeps()) world.set_substeps(*settings.substeps);
            if (settings.sleeping && settings.sleeping != world.sleeping()) world.set_sleeping(*settings.sleeping);
            if (!rewinding_) run.rewind.clear();
        },
        *run_);
}

bool Session::step(const scenes::Controls& controls) {
    return std::visit(
        [&](auto& run) {
            const bool has_stepped = run.step(controls);
            if (rewinding_ && !run.replay) run.rewind.record(run.world);
            played_.oldest = std::min(played_.oldest, run.world.stats().step_number);
            played_.newest = std::max(played_.newest, run.world.stats().step_number);
            return has_stepped;
        },
        *run_);
}

void Session::seek(std::int64_t step) {
    std::visit(
        [&](auto& run) {
            if (step == run.world.stats().step_number) return;
            if (!(run.replay ? run.replay->seek(step) : run.rewind.seek(run.world, step))) return;
            if (!run.replay) hand_.release_restored(run.world);
            // An id from the abandoned future may be handed out again, to another body.
            if (!run.world.contains(selected_)) selected_ = {};
        },
        *run_);
}

std::optional<Error> Session::save(const std::optional<std::string>& world_path,
                                   const std::optional<std::string>& recording_path) const {
    return std::visit([&]<int D>(const Run<D>& run) { return save_files<D>(run, world_path, recording_path); }, *run_);
}

void Session::shoot(const viewer::Camera& camera, const Vec2& cursor) {
    if (scene_->plays_recording()) return;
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
        *run_);
}

void Session::drop_box(const viewer::Camera& camera, const Vec2& cursor) {
    if (scene_->plays_recording()) return;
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
        *run_);
}

bool Session::use_mouse(const viewer::Camera& camera, const viewer::Input& input) {
    const bool panning = input.keys.held(GLFW_KEY_LEFT_SHIFT) || input.keys.held(GLFW_KEY_RIGHT_SHIFT);
    return visit_world([&](auto& world) {
        if (input.mouse.pressed(GLFW_MOUSE_BUTTON_LEFT) && !panning) {
            const Vec2 pressed_at = input.cursor - input.left_drag;  // In a slow frame, the cursor has moved on.
            if (!scene_->plays_recording()) hand_.grab(world, camera, pressed_at);
            click_ = {pressed_at, pick_body(world, camera, pressed_at)};
        }
        if (click_ && length(input.cursor - click_->cursor) > click_slack) click_.reset();
        const bool holding = hand_.is_holding(world);
        hand_.move(world, camera, input.cursor);
        if (!input.mouse.held(GLFW_MOUSE_BUTTON_LEFT)) {
            hand_.release(world);
            if (click_) selected_ = click_->body == selected_ ? BodyId{} : click_->body;
            click_.reset();
        }
        return holding;
    });
}

BodyId Session::find(std::string_view name) const {
    return std::visit(
        [&](const auto& run) {
            for (const BodyId id : run.world.bodies()) {
                if (run.world.body(id).name() == name) return id;
            }
            return BodyId{};
        },
        *run_);
}

std::optional<Bounds<3>> Session::selected_bounds() const {
    return std::visit(
        [&](const auto& run) -> std::optional<Bounds<3>> {
            if (!run.world.contains(selected_)) return std::nullopt;
            const auto bounds = bounds_of(run.world, selected_);
            return Bounds<3>{viewer::lift(bounds.min), viewer::lift(bounds.max)};
        },
        *run_);
}

void Session::draw(viewer::Renderer& renderer, const Settings& settings) const {
    const Overlays& shown = settings.overlays;
    std::visit(
        [&]<int D>(const Run<D>& run) {
            const World<D>& world = run.world;
            // Guides and overlays are of the step's end, and bodies must line up with them.
            const bool has_guides = shown.contacts || shown.normals || shown.bounds || shown.centers || shown.joints ||
                                    run.script.draw || world.contains(selected_);
            Painter<D> painter(renderer, run, settings.coloring);
            world.draw(painter, {.shapes = shown.shapes,
                                 .bounds = shown.bounds,
                                 .centers_of_mass = shown.centers,
                                 .joints = shown.joints,
                                 .fraction = has_guides ? 1 : blend_});
            draw_contacts<D>(world, renderer, shown.contacts, shown.normals);
            if (run.script.draw) run.script.draw(world, renderer);
            if (world.contains(selected_)) draw_brackets<D>(renderer, bounds_of(world, selected_));
            hand_.draw(world, painter);
        },
        *run_);
}

}  // namespace strobe::testbed
