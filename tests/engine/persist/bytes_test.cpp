#include <cstring>

#include "support/file_format.hpp"
#include "support/full_world.hpp"
#include "support/scratch_folder.hpp"

namespace strobe::test {
namespace {

template <int D>
Bytes bytes_of(const World<D>& world, const SaveOptions<D>& options = {}) {
    Snapshot<D> snapshot;
    world.save(snapshot);
    return snapshot.to_bytes(options);
}

template <int D>
Bytes full_world_bytes(const SaveOptions<D>& options = {}) {
    World<D> world;
    fill_with_everything(world);
    play_everything(world, 30);
    return bytes_of(world, options);
}

template <int D>
testing::AssertionResult is_refused(std::span<const std::byte> bytes, ErrorCode code, std::string_view cause,
                                    const LoadOptions<D>& options = {}) {
    const Result<Snapshot<D>> loaded = Snapshot<D>::from_bytes(bytes, options);
    if (loaded) return testing::AssertionFailure() << "it loaded";
    if (loaded.error().code == code && loaded.error().message.find(cause) != std::string::npos)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << loaded.error().message;
}

TEST_2D_3D(Bytes, AWorldLoadedAtAnyStepGoesOnBitForBit) {
    World<D> original({.tag = 3});
    fill_with_everything(original);
    for (int round = 0; round < 30; ++round) {
        const Result<Snapshot<D>> loaded = Snapshot<D>::from_bytes(bytes_of(original));
        ASSERT_TRUE(loaded) << loaded.error().message;
        World<D> copy({.gravity = {}, .threads = 2, .tag = loaded->tag(), .simd = Simd::Scalar});
        copy.restore(*loaded);
        ASSERT_EQ(WorldText<D>(copy).text(), WorldText<D>(original).text());
        for (World<D>* world : {&original, &copy}) play_everything(*world, 7);
        ASSERT_EQ(copy.state_hash(), original.state_hash());
        ASSERT_EQ(bytes_of(copy), bytes_of(original)) << "these hold the events too";
    }
    const std::vector<JointId> joints = original.joints();
    const JointId winch = *std::ranges::find(joints, "winch", [&](JointId id) { return original.joint(id).name(); });
    EXPECT_GT(original.joint(winch).hinge().angle(), 20 * pi);
}

TEST_2D_3D(Bytes, AHeapGoesOnBitForBit) {
    World<D> original;
    add_heap(original, 500);
    run(original, 0.5f);
    World<D> copy;
    copy.restore(*Snapshot<D>::from_bytes(bytes_of(original)));
    for (World<D>* world : {&original, &copy}) run(*world, 0.5f);
    EXPECT_EQ(copy.state_hash(), original.state_hash());
}

TEST_2D_3D(Bytes, WithoutCachesAWorldIsWholeAndNoContactBeginsAgain) {
    World<D> original;
    fill_with_everything(original);
    play_everything(original, 115);
    World<D> copy;
    copy.restore(*Snapshot<D>::from_bytes(bytes_of(original, {.caches = false})));
    EXPECT_EQ(WorldText<D>(copy).text(), WorldText<D>(original).text());
    EXPECT_EQ(broken_invariant(copy), "");
    for (World<D>* world : {&original, &copy}) play_everything(*world, 1);
    EXPECT_EQ(copy.events().contact_begin.size(), original.events().contact_begin.size());
    EXPECT_EQ(copy.events().sensor_begin.size() + copy.events().body_woke.size(), 0U);
    for (const BodyId id : copy.bodies()) EXPECT_CLOSE(copy.body(id).position(), original.body(id).position(), 0.01f);
}

TEST_2D_3D(Bytes, CachesOfAnotherReleaseAreRebuilt) {
    Bytes bytes = full_world_bytes<D>();
    column_of(bytes, 'C', "world", "revision").front() = std::byte{200};
    reseal(bytes);
    EXPECT_EQ(Snapshot<D>::from_bytes(bytes)->state_hash(),
              Snapshot<D>::from_bytes(full_world_bytes<D>({.caches = false}))->state_hash());
}

TEST_2D_3D(Bytes, ASharedShapeIsStoredOnceOrLeftOut) {
    const Level<D> road = profile<D>(flat_points(0, 2000));
    World<D> world;
    add_static(world, road, {}, {.name = "road"});
    const std::size_t once = bytes_of(world).size();
    add_static(world, road.scaled(vec<D>(2, 1, 1)), {0, 5});
    add_static(world, profile<D>(flat_points(0, 2000)), {0, 10});
    EXPECT_LT(bytes_of(world).size(), once + 2000);

    ShapeLibrary<D> senders;
    ShapeLibrary<D> receivers;
    const std::uint64_t hash = senders.add(road);
    EXPECT_EQ(receivers.add(profile<D>(flat_points(0, 2000))), hash);
    const Bytes sent = bytes_of(world, {.known_shapes = &senders});
    EXPECT_LT(sent.size(), once / 2);
    EXPECT_EQ(Snapshot<D>::from_bytes(sent, {.known_shapes = &receivers})->state_hash(), world.state_hash());
    EXPECT_TRUE(is_refused<D>(sent, ErrorCode::MissingShape, "\"road\""));
    EXPECT_TRUE(is_refused<D>(sent, ErrorCode::MissingShape, (std::ostringstream() << std::hex << hash).str()));
}

TEST_2D_3D(Bytes, EveryCutAndEveryChangedByteIsRefused) {
    Bytes bytes = full_world_bytes<D>();
    EXPECT_TRUE(is_refused<D>({}, ErrorCode::InvalidData, "empty"));
    for (std::size_t at = 1; at < bytes.size(); at += at < 64 || at + 64 > bytes.size() ? 1 : 7) {
        ASSERT_TRUE(is_refused<D>(std::span(bytes).first(at), ErrorCode::InvalidData, "truncated")) << at;
        bytes[at] ^= std::byte{16};
        ASSERT_TRUE(is_refused<D>(bytes, ErrorCode::InvalidData, "corrupt")) << at;
        bytes[at] ^= std::byte{16};
    }
}

TEST_2D_3D(Bytes, OtherKindsAndNewerVersionsAreNamed) {
    Bytes bytes = full_world_bytes<D>();
    EXPECT_TRUE(is_refused<5 - D>(bytes, ErrorCode::WrongKind, D == 2 ? "is a 2D snapshot" : "is a 3D snapshot"));
    EXPECT_EQ(Recording<D>::from_bytes(bytes).error().code, ErrorCode::WrongKind);
    bytes[8] = std::byte{4};
    reseal(bytes);
    EXPECT_TRUE(is_refused<D>(bytes, ErrorCode::Unsupported, "version 4, which is newer"));
}

TEST_2D_3D(Bytes, BadContentsUnderAValidChecksumAreNamed) {
    const auto changed = [](std::string_view table, std::string_view column, auto value) {
        Bytes bytes = full_world_bytes<D>();
        std::memcpy(column_of(bytes, 'D', table, column).data(), &value, sizeof(value));
        reseal(bytes);
        return bytes;
    };
    EXPECT_TRUE(is_refused<D>(changed("world", "substeps", 1'000'000), ErrorCode::InvalidData, "substeps"));
    EXPECT_TRUE(is_refused<D>(changed("bodies", "linear_velocity", NAN), ErrorCode::InvalidData, "NaN"));
    EXPECT_TRUE(is_refused<D>(changed("bodies", "position", 1e30), ErrorCode::InvalidData, "bounds"));
    EXPECT_TRUE(is_refused<D>(changed("colliders", "body", 9999), ErrorCode::InvalidData, "does not exist"));
    EXPECT_TRUE(is_refused<D>(changed("joints", "index", 9999), ErrorCode::InvalidData, "ids"));
}

TEST_2D_3D(Bytes, AWorldWhoseNextStepWouldTakeAllMemoryIsRefused) {
    World<D> world;
    for (int i = 0; i < 200; ++i) add(world, Ball<D>{});
    for (const bool caches : {true, false}) {
        const Bytes bytes = bytes_of(world, {.caches = caches});
        EXPECT_TRUE(is_refused<D>(bytes, ErrorCode::InvalidData, "max_new_overlaps", {.max_new_overlaps = 19'000}));
        EXPECT_TRUE(Snapshot<D>::from_bytes(bytes, {.max_new_overlaps = 20'000}));
    }
}

TEST(SavedFile, IsLeftAloneByASaveThatFails) {
    const ScratchFolder folder;
    const Snapshot2 snapshot = *Snapshot2::from_bytes(full_world_bytes<2>());
    ASSERT_TRUE(snapshot.to_file(folder / "save"));
    EXPECT_FALSE(Snapshot2().to_file(folder / "save"));
    EXPECT_EQ(snapshot.to_file(folder / "missing/save").error().code, ErrorCode::Io);
    EXPECT_EQ(Snapshot2::from_file(folder / "missing").error().code, ErrorCode::Io);
    EXPECT_EQ(Snapshot2::from_file(folder / "save")->state_hash(), snapshot.state_hash());
    EXPECT_EQ(folder.file_count(), 1);
}

}  // namespace
}  // namespace strobe::test
