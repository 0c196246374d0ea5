// Saved worlds and recordings.

#include "../0.1/stage.hpp"

#include <filesystem>
#include <random>

namespace compatibility::release_0_2 {

using namespace release_0_1;

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define HAS_ALIASES(name) static_assert(std::is_same_v<name##2, name<2>> && std::is_same_v<name##3, name<3>>)

HAS_ALIASES(ShapeLibrary);
HAS_ALIASES(SaveOptions);
HAS_ALIASES(LoadOptions);
HAS_ALIASES(Recording);
HAS_ALIASES(Replay);
static_assert(max_file_size >= std::uint64_t{1} << 32U);
static_assert(SaveOptions2{}.caches && LoadOptions2{}.max_new_overlaps >= 16'000'000);
static_assert(RecordingDef{}.keep_seconds == infinity && RecordingDef{}.keep_bytes > 0 && RecordingDef{}.path.empty());

inline std::string unused_path() {
    return (std::filesystem::temp_directory_path() / ("strobe-" + std::to_string(std::random_device()()))).string();
}

USE_2D_3D(saved_world) {
    World<D> world = strict_world<D>();
    const Hull<D> hull = *Hull<D>::from_points(std::array<Vec<D>, 4>{{{}, {1, 0}, {0, 1}, all<D>(1)}});
    world.create_collider(world.create_body(), hull);
    ShapeLibrary<D> library;
    const std::uint64_t hash = library.add(hull);
    CHECK(library.hash_of(hull) == hash && library.find(hash).has_value());

    Snapshot<D> snapshot;
    world.save(snapshot);
    const std::vector<std::byte> bytes = snapshot.to_bytes({.known_shapes = &library, .caches = true});
    const BytesInfo info = *inspect_bytes(bytes);
    CHECK(info.dimensions == D && !info.is_recording && info.format_version >= 1 && snapshot.tag() == 0);
    CHECK(Snapshot<D>::from_bytes(bytes, {.known_shapes = &library})->state_hash() == world.state_hash());
    CHECK(Snapshot<D>::from_bytes(bytes).error().code == ErrorCode::MissingShape);
    CHECK(Snapshot<D>::from_bytes({}).error().code == ErrorCode::InvalidData);

    const std::string path = unused_path();
    CHECK(*write_bytes(path, bytes) == bytes.size() && *read_bytes(path) == bytes);
    CHECK(snapshot.to_file(path) && Snapshot<D>::from_file(path)->state_hash() == world.state_hash());
    std::filesystem::remove(path);
}

USE_2D_3D(recording) {
    World<D> world = strict_world<D>();
    world.start_recording({.keep_seconds = 10});
    world.create_body();
    for (int step = 0; step < 3; ++step) world.step(dt);
    CHECK(world.is_recording() && !world.recording().empty());
    const std::string path = unused_path();
    CHECK(*Recording<D>::from_bytes(world.stop_recording().to_bytes())->to_file(path) > 0);
    const Recording<D> recording = *Recording<D>::from_file(path);
    std::filesystem::remove(path);
    CHECK(recording.step_count() == 3 && recording.first_step() == 0 && recording.last_step() == 3);
    CHECK(!recording.is_cut() && !recording.release().empty());

    Replay<D> replay(recording, ReplayDef{.threads = 2});
    Replay<D> moved(std::move(replay));
    replay = std::move(moved);
    CHECK(replay.seek(2) && replay.step() && !replay.step() && replay.world().state_hash() == world.state_hash());
    CHECK(!replay.first_difference() && !replay.difference() && replay.error().code == ErrorCode::None);
    CHECK(std::as_const(replay).world().bodies().size() == 1);
}

}  // namespace compatibility::release_0_2
