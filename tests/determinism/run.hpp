#pragma once

// One playing of a scene: it steps the world, and digests all that a game could see of it.

#include <strobe/strobe.hpp>

#include <atomic>
#include <bit>
#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <type_traits>

#include "float_mode.hpp"

namespace strobe::test {

/// What must not change a result.
struct Setup {
    Simd simd = Simd::Auto;
    int threads = 1;
    Scheduler* scheduler = nullptr;
    ProfileLevel level = ProfileLevel::Stages;
};

/// How often each thing happened, to show that the scenes do what they are for.
using Tally = std::map<std::string, std::int64_t>;

template <int D>
class Run {
public:
    Run(const Setup& setup, Tally& tally) : setup_(setup), tally_(tally) {}

    /// Starts over with an empty world.
    World<D>& create_world(WorldDef<D> def = {}) {
        def.simd = setup_.simd;
        def.threads = setup_.threads;
        def.scheduler = setup_.scheduler;
        // Relaxed, so that it orders nothing between threads and hides no race.
        def.clock = [this] { return std::chrono::microseconds(readings_.fetch_add(1, std::memory_order_relaxed)); };
        world_ = World<D>(def);
        world_.set_profile_level(setup_.level);
        return world_;
    }

    void step(int count) {
        for (int i = 0; i < count; ++i) {
            const std::uint64_t mode = read_float_mode();
            world_.step(1.0f / 60);
            note("changed float modes", read_float_mode() != mode);
            digest_events();
            note_stats();
            note_timeline();
        }
        digest(world_.state_hash());
    }

    /// Takes numbers, ids and vectors.
    template <class... Values>
    void digest(const Values&... values) {
        (add(values), ...);
    }
    template <class Count>
    void note(const std::string& what, Count count) {
        tally_[what] += static_cast<std::int64_t>(count);
    }

    std::uint64_t finish() {
        note("errors", world_.error_count());
        return hash_;
    }

private:
    void add(std::uint64_t bits) { hash_ = std::rotl(hash_ ^ bits, 23) * 0x9E3779B97F4A7C15U; }
    void add(float number) { add(std::uint64_t{std::bit_cast<std::uint32_t>(number)}); }
    template <class Kind>
    void add(Id<Kind> id) {
        add(std::uint64_t{id.generation} << 32U | id.index);
    }
    void add(const Vec<D>& vector) {
        for (int axis = 0; axis < D; ++axis) add(vector[axis]);
    }
    void add(const ColliderPair& pair) { digest(pair.collider_a, pair.collider_b); }
    void add(const ContactBegin<D>& e) { digest(e.collider_a, e.collider_b, e.point, e.normal, e.approach_speed); }
    void add(const JointBroken<D>& event) { digest(event.joint, event.force); }
    void add(const BodyMoved<D>& event) { digest(event.body, event.pose.position); }
    void add(const BodyEvent& event) { add(event.body); }

    void digest_events() {
        const auto take = [&](const char* what, const auto& events) {
            note(what, events.size());
            for (const auto& event : events) add(event);
        };
        const Events<D> events = world_.events();
        take("contacts begun", events.contact_begin);
        take("contacts ended", events.contact_end);
        take("sensors entered", events.sensor_begin);
        take("sensors left", events.sensor_end);
        take("joints broken", events.joint_broken);
        take("bodies moved", events.body_moved);
        take("bodies put to sleep", events.body_slept);
        take("bodies woken", events.body_woke);
    }

    void note_stats() {
        const StepStats& stats = world_.stats();
        note("recycled pairs", stats.collision.recycled_count);
        note("level parts", stats.collision.triangle_count);
        note("sweeps", stats.solver.sweep_count);
        note("overflowing constraints", stats.solver.overflow_count);
        note("steps with extra substeps", stats.solver.substep_count > world_.substeps());
        for (std::size_t i = 0; i < stage_count; ++i) {
            const auto stage = static_cast<Stage>(i);
            if (stage != Stage::Wait) note(std::string(stage_path(stage)), stats.time_in(stage).count());
        }
    }

    void note_timeline() {
        int groups = 0;
        int helped = 0;
        for (const Slice& slice : world_.timeline().slices) {
            groups += slice.stage == Stage::StoreImpulses ? 1 : 0;
            helped += slice.worker > 0 ? 1 : 0;
        }
        // Each group of islands stores its impulses once. With no extra substeps, only packing makes many groups.
        const bool is_plain = setup_.threads == 1 && world_.stats().solver.substep_count == world_.substeps();
        note("steps with packed islands", is_plain && groups >= 4);
        note("slices worked by helpers", helped);
    }

    Setup setup_;
    Tally& tally_;
    std::atomic<std::int64_t> readings_ = 0;  ///< Of the world's clock, by which every stage that runs takes time.
    World<D> world_;
    std::uint64_t hash_ = 1;
};

}  // namespace strobe::test
