#include "testbed/files/saved_files.hpp"

#include <algorithm>
#include <filesystem>

namespace strobe::testbed {
namespace {

constexpr float near_distance = 1000;  // m

float quantile(std::vector<float> values, float share) {
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<float>(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

/// Shows nine in ten of the bodies that move, since a few may have flown away. Of several places, it shows the nearest.
template <int D>
scenes::Viewpoint view_of(const World<D>& world) {
    std::vector<BodyId> bodies = world.bodies();
    const auto is_scenery = [&](BodyId id) {
        return world.body(id).type() == BodyType::Static || !world.body(id).is_enabled();
    };
    if (!std::ranges::all_of(bodies, is_scenery)) std::erase_if(bodies, is_scenery);
    if (bodies.empty()) return {};
    const Position<D> nearest =
        world.body(std::ranges::min(bodies, {}, [&](BodyId id) { return length(world.body(id).position()); }))
            .position();
    std::erase_if(bodies, [&](BodyId id) {
        return length(world.body(id).position() - nearest) > near_distance * world.length_unit();
    });
    const auto of_each = [&](const auto& measure) {
        std::vector<float> values(bodies.size());
        std::ranges::transform(bodies, values.begin(), [&](BodyId id) { return measure(world.body(id).position()); });
        return values;
    };
    scenes::Viewpoint view{.reach = 6 * world.length_unit()};
    for (int axis = 0; axis < D; ++axis) {
        const std::vector<float> along = of_each([&](const Position<D>& position) { return position[axis]; });
        const float low = quantile(along, 0.05f);
        const float high = quantile(along, 0.95f);
        view.target[axis] = (low + high) / 2;
        view.reach = std::max(view.reach, 0.8f * (high - low));
    }
    return view;
}

template <int D>
Result<scenes::Scene> saved_world_scene(std::span<const std::byte> bytes, const std::string& name) {
    const Result<Snapshot<D>> snapshot = Snapshot<D>::from_bytes(bytes);
    if (!snapshot) return snapshot.error();
    World<D> preview({.tag = snapshot->tag()});
    preview.restore(*snapshot);
    // Floats would draw bodies far from the origin with jitter.
    if (const Position3 target = view_of(preview).target; length(target) > near_distance * preview.length_unit()) {
        PrecisePosition<D> origin = preview.origin();
        origin.x += static_cast<double>(target.x);
        origin.y += static_cast<double>(target.y);
        if constexpr (D == 3) origin.z += static_cast<double>(target.z);
        preview.set_origin(origin);
    }
    const auto fill = [saved = *snapshot, origin = preview.origin()](World<D>& world) {
        world.restore(saved);
        world.set_origin(origin);
        return scenes::Script<D>{};
    };
    scenes::Scene scene = scenes::make_scene<D>("saved_world", name, view_of(preview), fill);
    std::get<scenes::Builder<D>>(scene.build).tag = snapshot->tag();
    return scene;
}

template <int D>
Result<scenes::Scene> recording_scene(std::span<const std::byte> bytes, const std::string& name) {
    const Result<Recording<D>> recording = Recording<D>::from_bytes(bytes);
    if (!recording) return recording.error();
    Replay<D> preview(*recording, {.on_error = [](const Error& /*error*/) {}});
    const PrecisePosition<D> first_origin = preview.world().origin();
    preview.step();  // A recording may start before the world is filled.
    const PrecisePosition<D> origin = preview.world().origin();
    scenes::Viewpoint view = view_of(preview.world());
    view.target += Vec3{static_cast<float>(origin.x - first_origin.x), static_cast<float>(origin.y - first_origin.y)};
    if constexpr (D == 3) view.target.z += static_cast<float>(origin.z - first_origin.z);
    const std::string description = name + ": " + std::to_string(recording->step_count()) + " steps from Strobe " +
                                    std::string(recording->release()) + (recording->is_cut() ? ", cut short." : ".");
    scenes::Scene scene =
        scenes::make_scene<D>("recording", description, view, [](World<D>& /*world*/) { return scenes::Script<D>{}; });
    std::get<scenes::Builder<D>>(scene.build).recording = *recording;
    return scene;
}

Result<scenes::Scene> scene_of(std::span<const std::byte> bytes, const std::string& name) {
    const Result<BytesInfo> info = inspect_bytes(bytes);
    if (!info) return info.error();
    if (info->is_recording) return (info->dimensions == 2 ? recording_scene<2> : recording_scene<3>)(bytes, name);
    return (info->dimensions == 2 ? saved_world_scene<2> : saved_world_scene<3>)(bytes, name);
}

}  // namespace

Result<scenes::Scene> open_saved_file(const std::string& path) {
    const Result<std::vector<std::byte>> bytes = read_bytes(path);
    if (!bytes) return bytes.error();
    Result<scenes::Scene> scene = scene_of(*bytes, path.substr(path.find_last_of("/\\") + 1));
    if (!scene) return Error{scene.error().code, "cannot open '" + path + "': " + scene.error().message};
    return scene;
}

template <int D>
std::string mismatch_of(const Replay<D>& replay) {
    if (const std::optional<Difference> difference = replay.difference()) {
        return "the replay differs from its recording at step " +
               std::to_string(replay.first_difference().value_or(0)) + ": " + difference->text();
    }
    return replay.error().message;
}

template <int D>
std::optional<Error> save_files(const scenes::Run<D>& run, const std::optional<std::string>& world_path,
                                const std::optional<std::string>& recording_path) {
    Result<std::size_t> written = std::size_t{0};
    if (world_path) {
        Snapshot<D> snapshot;
        run.world.save(snapshot);
        written = snapshot.to_file(*world_path);
    }
    if (written && recording_path) written = (run.replay ? run.played : run.world.recording()).to_file(*recording_path);
    return written ? std::nullopt : std::optional(written.error());
}

std::string unused_file_name(std::string scene, const char* extension) {
    std::ranges::replace(scene, '/', '-');
    std::error_code ignored;
    for (int number = 1;; ++number) {
        std::string name = scene + "-" + std::to_string(number) + extension;
        if (!std::filesystem::exists(name, ignored)) return name;
    }
}

template std::string mismatch_of(const Replay<2>&);
template std::string mismatch_of(const Replay<3>&);
template std::optional<Error> save_files(const scenes::Run<2>&, const std::optional<std::string>&,
                                         const std::optional<std::string>&);
template std::optional<Error> save_files(const scenes::Run<3>&, const std::optional<std::string>&,
                                         const std::optional<std::string>&);

}  // namespace strobe::testbed
