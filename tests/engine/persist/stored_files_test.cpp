// Files of each version of each format, which every release must open whole. They never change.

#include "support/file_format.hpp"
#include "support/full_world.hpp"

namespace strobe::test {
namespace {

template <int D>
Bytes stored(int version, const char* extension) {
    return *read_bytes(STROBE_SAVED_FILES "/version-" + std::to_string(version) + "-" + std::to_string(D) + "d." +
                       extension);
}

template <int D>
std::string stored_text(int version) {
    const Bytes bytes = stored<D>(version, "txt");
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <int D>
void expect_the_world_to_open(int version) {
    for (const bool are_caches_stale : {false, true}) {
        Bytes bytes = stored<D>(version, "world");
        if (are_caches_stale) column_of(bytes, 'C', "world", "revision").front() = std::byte{0};
        reseal(bytes);
        const Result<Snapshot<D>> loaded = Snapshot<D>::from_bytes(bytes);
        ASSERT_TRUE(loaded) << loaded.error().message;
        World<D> world;
        world.restore(*loaded);
        EXPECT_EQ(WorldText<D>(world).text(), stored_text<D>(version));
        play_everything(world, 60);
        EXPECT_EQ(broken_invariant(world), "");
        EXPECT_EQ(world.error_count(), 0U);
    }
}

/// It starts from that world, and uses nearly every command that its version added. A release whose results differ must
/// still play all of it.
template <int D>
void expect_the_recording_to_play(int version) {
    const Result<Recording<D>> loaded = Recording<D>::from_bytes(stored<D>(version, "recording"));
    ASSERT_TRUE(loaded) << loaded.error().message;
    Replay<D> replay(*loaded, {.on_error = [](const Error& /*error*/) {}});
    EXPECT_EQ(WorldText<D>(replay.world()).text(), stored_text<D>(version));
    int steps = 0;
    while (replay.step()) ++steps;
    EXPECT_EQ(replay.error().message, "");
    EXPECT_EQ(steps, loaded->step_count());
    EXPECT_GT(steps, 20);
    const auto is_last = [&](BodyId id) { return replay.world().body(id).name() == "last"; };
    EXPECT_EQ(std::ranges::count_if(replay.world().bodies(), is_last), 1);
}

TEST_2D_3D(StoredFiles, AWorldOfAnyVersionOpensWholeAndGoesOn) {
    for (const int version : {1, 2, 3}) expect_the_world_to_open<D>(version);
}

TEST_2D_3D(StoredFiles, ARecordingOfAnyVersionPlaysToItsEnd) {
    for (const int version : {1, 2, 3}) expect_the_recording_to_play<D>(version);
}

}  // namespace
}  // namespace strobe::test
