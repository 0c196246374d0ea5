#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "fuzz/driver/driver.hpp"
#include "fuzz/driver/soundness.hpp"
#include "fuzz/driver/values.hpp"
#include "support/schedulers.hpp"

/// Notes a fault in the `session` at hand, named by the text of the expression.
#define REQUIRE(...) session.require(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__)
#define REQUIRE_SOUND(...) session.require(is_sound(__VA_ARGS__), "is_sound(" #__VA_ARGS__ ")")

namespace strobe::fuzz {

/// Counts the zones that are open.
struct ZoneCounter final : ZoneListener {
    void begin_step() override { ++depth; }
    void end_step() override { --depth; }
    void begin_stage(Stage /*stage*/, int /*worker*/) override { ++depth; }
    void end_stage(Stage /*stage*/, int /*worker*/) override { --depth; }

    int depth = 0;
};

/// Two worlds and their snapshots, and the rules that every call on them must keep.
template <int D>
class Session {
public:
    Session(Input& source, Reach& tally);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() = default;

    Input& input;
    Reach& reach;
    Values<D> values;
    std::array<Snapshot<D>, 2> snapshots;
    /// What `edit_contact` writes, if anything. It is drawn beforehand, so that a step can be repeated.
    std::optional<Material<D>> edited_surface;
    ZoneCounter zones;
    Duration tick{1000};  ///< What each reading adds to the clock. It may be negative.

    World<D>& world() { return worlds_[0]; }
    /// Replaces the world with one that has only ground.
    void start_world();
    void swap_worlds();
    /// Calls `action` while the world is one that has been moved from.
    void while_moved_from(const std::function<void()>& action);

    /// `change` makes one call that edits. If that is refused, as it must be in a callback, nothing may change.
    void edit(const std::function<void()>& change);
    /// `look` makes calls that change nothing.
    void read(const std::function<void()>& look);
    /// Has each of the next few callbacks make a call of its own.
    void arm_callbacks() { armed_ = 1 + input.below(4); }
    /// For every function that the world is given.
    void on_callback();
    /// False in a callback, and while the world is moved from.
    [[nodiscard]] bool is_free() const { return !is_in_callback_ && !is_moved_from_; }

    /// These are live, or if they turn hostile, null, stale, forged or the other world's.
    BodyId body_id();
    ColliderId collider_id();
    JointId joint_id();
    CharacterId character_id();
    VehicleId vehicle_id();
    RagdollId ragdoll_id();

    void require(bool holds, std::string_view rule);
    [[nodiscard]] const std::string& fault() const { return fault_; }

private:
    void hear(const Error& error);
    void audit();
    template <class Kind>
    Id<Kind> one_of(const std::vector<Id<Kind>>& live, std::vector<Id<Kind>>& used);

    test::FunctionScheduler scheduler_;
    std::array<World<D>, 2> worlds_;
    std::vector<BodyId> used_bodies_;
    std::vector<ColliderId> used_colliders_;
    std::vector<JointId> used_joints_;
    std::vector<CharacterId> used_characters_;
    std::vector<VehicleId> used_vehicles_;
    std::vector<RagdollId> used_ragdolls_;
    std::uint64_t hash_ = 0;  ///< After the last call.
    Duration now_{};
    std::size_t armed_ = 0;
    bool is_in_callback_ = false;
    bool is_moved_from_ = false;
    bool was_refused_ = false;
    bool has_far_body_ = false;
    std::string fault_;
};

}  // namespace strobe::fuzz
