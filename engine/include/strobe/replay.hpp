#pragma once

/// @file
/// Playing a recording.

#include <strobe/export.hpp>
#include <strobe/recording.hpp>
#include <strobe/world.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string_view>

namespace strobe {

namespace detail {
template <int D>
class Player;
}  // namespace detail

/// A recorded edit, query or step that a replay is about to make. Its text lasts until the world is next changed.
struct ReplayedCall {
    std::string_view call{};  ///< Such as "Body::apply_force" or "World::step". For any query, it is "query".
    /// What is edited, or the body of that. Null for a query, a new body and an edit to the whole world.
    BodyId body{};
    BodyId other_body{};      ///< For a joint, the second of its bodies.
    std::string_view name{};  ///< Of `body` or of the new body, or the query's tag.
};

/// The settings of `WorldDef` that change no result, and a way to change what is played.
struct ReplayDef {
    /// @{
    /// As in `WorldDef`.
    int threads = 1;
    Simd simd = Simd::Auto;
    Scheduler* scheduler = nullptr;
    std::pmr::memory_resource* memory = nullptr;
    std::function<void(const Error&)> on_error{};
    std::function<Duration()> clock{};
    /// @}
    /// Asked before each call: false leaves it out, unless it is a step. It may edit `Replay::world`, but must not call
    /// the replay otherwise. Leaving out a creation or a destruction changes the ids that later calls rely on.
    std::function<bool(const ReplayedCall&)> filter_call{};
};

/// A world that does again what a recorded one did, and checks that it gets the same results.
template <int D>
class STROBE_API Replay {
public:
    /// Stands at the recording's start. An empty recording gives an empty world, and no steps.
    explicit Replay(const Recording<D>& recording, const ReplayDef& def = {});
    /// @{
    /// The replay moved from may only be assigned to or destroyed.
    Replay(Replay&& other) noexcept;
    Replay& operator=(Replay&& other) noexcept;
    /// @}
    Replay(const Replay&) = delete;
    Replay& operator=(const Replay&) = delete;
    ~Replay();

    /// Makes the edits and queries that came before the next step, and takes it. False if none is left.
    bool step();
    /// Goes to just after the step of that number, by way of the keyframe before it. After a rollback, that is the last
    /// time it was taken. False, with nothing changed, if the recording has no such step.
    bool seek(std::int64_t step_number);

    /// How many steps of the recording lie behind. Unlike a step's number, it does not repeat after a rollback.
    [[nodiscard]] std::int64_t position() const;
    /// `seek` by position, from 0 to `Recording::step_count`. With `most_steps` it may stop short, and the same call
    /// then goes on from there.
    bool seek_position(std::int64_t position, std::optional<std::int64_t> most_steps = {});
    /// Goes to `position`, but with the world of `snapshot`. Unless there are rollbacks nearby, it plays nothing to get
    /// there. So a snapshot of `world` that was taken at that position lets its next steps be tried again quickly.
    bool resume(std::int64_t position, const Snapshot<D>& snapshot);

    /// @{
    /// The world that is played. An edit to it lasts until a seek backwards, and shows as a difference.
    [[nodiscard]] World<D>& world();
    [[nodiscard]] const World<D>& world() const;
    /// @}

    /// The number of the earliest step played whose results were not the recorded ones.
    [[nodiscard]] std::optional<std::int64_t> first_difference() const;
    /// What differed there. Its `first` is the recorded value.
    [[nodiscard]] std::optional<Difference> difference() const;
    /// Why `step` ended before the recording did: it holds a call that cannot be read. Else `ErrorCode::None`.
    [[nodiscard]] const Error& error() const;

private:
    std::unique_ptr<detail::Player<D>> player_;
};

using Replay2 = Replay<2>;
using Replay3 = Replay<3>;

}  // namespace strobe
