#include <bit>
#include <cstring>

#include "fuzz/driver/calls.hpp"
#include "support/file_format.hpp"

namespace strobe::fuzz {
namespace {

/// A word that is near the old one, or an edge case for an index, a count or a float.
std::uint32_t damaged_word(Input& input, std::uint32_t old) {
    std::uint32_t word = 0;
    const auto floats = std::array{0.0f, -1.0f, 1e-38f, 1e-20f, 1e6f, -1e12f, 3e38f, constants::infinity};
    input.pick(
        "damage",                                                                          //
        [&] { word = static_cast<std::uint32_t>(input.below(12)); },                       //
        [&] { word = old + (input.flag() ? 1U : ~0U); },                                   //
        [&] { word = old ^ (1U << input.below(32)); },                                     //
        [&] { word = input.flag() ? ~0U : ~0U >> 1U; },                                    //
        [&] { word = std::bit_cast<std::uint32_t>(floats[input.below(floats.size())]); },  //
        [&] { word = (old & ~255U) | input.byte(); },                                      //
        [&] { word = static_cast<std::uint32_t>(input.bits()); });
    return word;
}

/// Every column and chunk is as likely as any other to be hit, however small.
void damage(Input& input, test::Bytes& file) {
    std::vector<std::span<std::byte>> targets = test::columns_of(file);
    for (const test::FileChunk& chunk : test::chunks_of(file)) {
        targets.push_back(chunk.content);
        const bool is_world = chunk.kind == 'K' || chunk.kind == 'R';
        if (is_world && input.flag()) std::ranges::copy(test::columns_of(chunk.content), std::back_inserter(targets));
    }
    for (std::size_t left = 1 + input.below(input.flag() ? 2 : 8); left > 0; --left) {
        std::span<std::byte> target = targets[input.below(std::min<std::size_t>(targets.size(), 65'536))];
        if (target.empty()) continue;
        const std::size_t at = input.below(std::min<std::size_t>(target.size(), 65'536));
        target = target.subspan(input.one_in(4) ? at : at / 4 * 4);
        const std::size_t size = std::min<std::size_t>(target.size(), 4);
        std::uint32_t word = 0;
        std::memcpy(&word, target.data(), size);
        word = damaged_word(input, word);
        std::memcpy(target.data(), &word, size);
    }
    test::reseal(file);
}

template <int D>
void require_finite_poses(Session<D>& session, World<D>& world) {
    for (const BodyId id : world.bodies()) REQUIRE_SOUND(world.body(id).pose());
}

/// The rules of `Session` are not asked of a world whose numbers were changed. It must only go on.
template <int D>
void use_damaged_world(Session<D>& session, const test::Bytes& file) {
    const Result<Snapshot<D>> loaded = Snapshot<D>::from_bytes(file);
    ++(loaded ? session.reach.files_loaded : session.reach.files_refused);
    if (!loaded) return REQUIRE(!loaded.error().message.empty());
    Session<D> user(session.input, session.reach);
    user.world() = World<D>({.tag = loaded->tag(), .on_error = [](const Error& /*error*/) {}});
    user.world().restore(*loaded);
    for (int step = 0; step < 3; ++step) user.world().step(1.0f / 60);
    for (int call = 0; call < 10; ++call) WorldCalls<D>::any(user);
    require_finite_poses(session, user.world());
}

template <int D>
void play_damaged_recording(Session<D>& session, const test::Bytes& file) {
    const Result<Recording<D>> loaded = Recording<D>::from_bytes(file);
    ++(loaded ? session.reach.files_loaded : session.reach.files_refused);
    if (!loaded) return REQUIRE(!loaded.error().message.empty());
    Replay<D> replay(*loaded, {.on_error = [](const Error& /*error*/) {}});
    while (replay.step()) {
    }
    replay.seek(loaded->last_step());
    require_finite_poses(session, replay.world());
}

template <int D>
std::string read_damaged_files(Input& input, Reach& reach) {
    Session<D> session(input, reach);
    for (int call = 0; call < 100 && !input.is_spent(); ++call) WorldCalls<D>::any(session);
    Snapshot<D> snapshot;
    session.world().save(snapshot);
    const test::Bytes world = snapshot.to_bytes();
    const test::Bytes recording = session.world().recording().to_bytes();
    while (!input.is_spent() && session.fault().empty()) {
        const bool is_recording = !recording.empty() && input.one_in(3);
        test::Bytes file = is_recording ? recording : world;
        damage(input, file);
        is_recording ? play_damaged_recording(session, file) : use_damaged_world(session, file);
    }
    return session.fault();
}

}  // namespace

std::string drive_bytes(std::span<const std::uint8_t> bytes, Reach& reach) {
    Input input(bytes);
    return input.flag() ? read_damaged_files<3>(input, reach) : read_damaged_files<2>(input, reach);
}

}  // namespace strobe::fuzz
