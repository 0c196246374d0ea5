#include "fuzz/driver/calls.hpp"
#include "support/invariants.hpp"
#include "support/scratch_folder.hpp"

namespace strobe::fuzz {
namespace {

template <int D>
ShapeLibrary<D> some_shapes_of(Session<D>& session) {
    ShapeLibrary<D> library;
    World<D>& world = session.world();
    for (const BodyId body : world.bodies()) {
        for (const ColliderId collider : world.body(body).colliders()) {
            const Shape<D> shape = world.collider(collider).shape();
            const std::uint64_t hash = body.index % 2 == 0 ? library.add(shape) : 0;
            REQUIRE(hash == 0 || (library.hash_of(shape) == hash && library.find(hash).has_value()));
        }
    }
    return library;
}

/// To bytes and back, now and then by way of a file.
template <class Saved, int D, class... Options>
Result<Saved> round_trip(Session<D>& session, const Saved& saved, const LoadOptions<D>& load, const Options&... save) {
    const std::vector<std::byte> bytes = saved.to_bytes(save...);
    REQUIRE(saved.empty() ? bytes.empty() : inspect_bytes(bytes)->dimensions == D);
    if (saved.empty() || !session.input.one_in(64)) return Saved::from_bytes(bytes, load);
    const test::ScratchFolder folder;
    const std::string path = folder / "saved";
    REQUIRE(saved.to_file(path, save...) && *read_bytes(path) == bytes && write_bytes(path, bytes));
    return Saved::from_file(path, load);
}

template <int D>
void require_same(Session<D>& session, const Snapshot<D>& first, const Snapshot<D>& second, const std::string& rule) {
    for (const Difference& difference : first.compare(second, 1))
        session.require(false, rule + ": " + difference.text());
}

}  // namespace

template <int D>
void SavingCalls<D>::reload(Session<D>& session) {
    if (!session.is_free()) return;
    const ShapeLibrary<D> library = session.input.flag() ? some_shapes_of(session) : ShapeLibrary<D>();
    const bool has_caches = !session.input.one_in(4);
    Snapshot<D> saved;
    session.read([&] { session.world().save(saved); });
    const auto loaded = round_trip(session, saved, LoadOptions<D>{&library}, SaveOptions<D>{&library, has_caches});
    if (!loaded) return session.require(false, "a saved world loads: " + loaded.error().message);
    REQUIRE(loaded->tag() == saved.tag());
    if (has_caches) {
        require_same(session, saved, *loaded, "a world loads as it was saved");
        REQUIRE(loaded->to_bytes() == saved.to_bytes());
    } else {
        REQUIRE(loaded->to_bytes({.caches = false}).size() > 0 && loaded->step_number() == saved.step_number());
    }
    // The recording must then follow a world that was never in memory before.
    session.edit([&] { session.world().restore(*loaded); });
    if (!has_caches) return;
    session.edit([&] { session.world().step(1.0f / 60); });
    Snapshot<D> after_load;
    session.world().save(after_load);
    session.edit([&] { session.world().restore(saved); });
    session.edit([&] { session.world().step(1.0f / 60); });
    session.world().save(saved);
    require_same(session, saved, after_load, "a loaded world goes on as the saved one does");
}

template <int D>
void SavingCalls<D>::record(Session<D>& session) {
    Input& input = session.input;
    World<D>& world = session.world();
    if (session.is_free()) check_replay(session);
    if (input.one_in(8)) session.edit([&] { world.stop_recording(); });
    const RecordingDef def{input.flag() ? constants::infinity : input.number(0.05f, 2),
                           input.one_in(4) ? std::size_t{4000} : RecordingDef().keep_bytes};
    if (input.one_in(4) || !world.is_recording()) session.edit([&] { world.start_recording(def); });
}

template <int D>
void SavingCalls<D>::check_replay(Session<D>& session) {
    const World<D>& world = session.world();
    const Recording<D> recorded = world.recording();
    REQUIRE(recorded.empty() != world.is_recording());
    if (recorded.empty()) return;
    const auto loaded = session.input.flag() ? recorded : round_trip(session, recorded, LoadOptions<D>{});
    if (!loaded) return session.require(false, "a recording loads: " + loaded.error().message);
    REQUIRE(!loaded->is_cut() && !loaded->release().empty() && loaded->step_count() == recorded.step_count());

    Replay<D> first(*loaded, {.on_error = [](const Error& /*error*/) {}});
    Replay<D> replay(std::move(first));
    first = std::move(replay);
    std::int64_t steps = 0;
    while (first.step()) ++steps;
    if (const std::optional<Difference> difference = first.difference())
        session.require(false, "a replay does not differ: " + difference->text());
    session.require(first.error().code == ErrorCode::None, "a replay has no error: " + first.error().message);
    REQUIRE(steps == loaded->step_count() && !first.first_difference());
    REQUIRE(std::as_const(first).world().state_hash() == world.state_hash());
    REQUIRE(first.seek(loaded->first_step()) && first.seek(loaded->last_step()) && !first.first_difference());
    REQUIRE(first.world().stats().step_number == loaded->last_step());

    const Recording<D> marked = loaded->with_mark({.step_number = loaded->last_step()});
    const std::int64_t end = marked.position_of(marked.mark().value_or(RecordingMark{}).step_number).value_or(0);
    Snapshot<D> halfway;
    REQUIRE(end == steps && first.seek_position(end / 2));
    first.world().save(halfway);
    REQUIRE(first.resume(end / 2, halfway) && first.position() == end / 2);
    while (first.step()) {
    }
    REQUIRE(!first.first_difference() && first.world().state_hash() == world.state_hash());
    session.reach.steps_replayed += static_cast<int>(steps);
}

template struct SavingCalls<2>;
template struct SavingCalls<3>;

}  // namespace strobe::fuzz
