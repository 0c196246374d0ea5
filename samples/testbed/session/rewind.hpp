#pragma once

#include <strobe/strobe.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <utility>

namespace strobe::testbed {

struct RewindDef {
    std::int64_t steps = 600;                         ///< How far back it should reach.
    std::size_t most_bytes = std::size_t{256} << 20;  ///< Of all its snapshots.
};

/// The steps that a `Rewind` can go to.
struct RewindRange {
    std::int64_t oldest = 0;
    std::int64_t newest = 0;
    std::size_t snapshot_count = 0;
    std::size_t bytes = 0;
};

/// A world's recent past, as a ring of snapshots. Where one for each step would not fit, they are spaced out. A world
/// too large for even two is not recorded.
template <int D>
class Rewind {
public:
    explicit Rewind(const RewindDef& def = {}) : def_(def) {}

    /// After each step. If the world was wound back, this forgets what followed then.
    void record(World<D>& world) {
        const std::int64_t now = world.stats().step_number;
        while (!ring_.empty() && ring_.back().step_number() >= now) {
            bytes_ -= ring_.back().bytes();
            ring_.pop_back();
        }
        if (ring_.empty() || now - ring_.back().step_number() >= spacing()) save(world);
    }

    /// Restores the nearest snapshot that is at or beyond `step`, as seen from the present, or else the last one that
    /// way. Returns whether there was one. Until the next `record`, the world can go back to where it began.
    bool seek(World<D>& world, std::int64_t step) {
        const std::int64_t now = world.stats().step_number;
        if (ring_.empty() || step == now) return false;
        if (now > ring_.back().step_number()) save(world);
        if (ring_.empty()) return false;

        step = std::clamp(step, ring_.front().step_number(), ring_.back().step_number());
        auto found = std::partition_point(ring_.begin(), ring_.end(),
                                          [&](const Snapshot<D>& saved) { return saved.step_number() < step; });
        if (step < now && found->step_number() > step) --found;
        if (found->step_number() == now) return false;
        world.restore(*found);
        return true;
    }

    void clear() {
        ring_.clear();
        bytes_ = 0;
    }

    [[nodiscard]] RewindRange range(const World<D>& world) const {
        const std::int64_t now = world.stats().step_number;
        if (ring_.empty()) return {now, now};
        return {ring_.front().step_number(), std::max(now, ring_.back().step_number()), ring_.size(), bytes_};
    }

private:
    /// In steps.
    [[nodiscard]] std::int64_t spacing() const {
        return def_.steps * static_cast<std::int64_t>(ring_.back().bytes()) /
                   static_cast<std::int64_t>(def_.most_bytes) +
               1;
    }

    Snapshot<D> take_oldest() {
        Snapshot<D> oldest = std::move(ring_.front());
        ring_.pop_front();
        bytes_ -= oldest.bytes();
        return oldest;
    }

    void save(World<D>& world) {
        // A snapshot is no larger than its world, and one that cannot be kept is not worth the copying.
        if (2 * static_cast<std::size_t>(world.stats().memory.bytes) > def_.most_bytes) return clear();

        // Saving over the oldest allocates nothing, and copies only what has changed since.
        const bool full = !ring_.empty() && (world.stats().step_number - ring_.front().step_number() > def_.steps ||
                                             bytes_ + ring_.back().bytes() > def_.most_bytes);
        ring_.push_back(full ? take_oldest() : Snapshot<D>{});
        // The profiler is to show the scene, and not the testbed's own saves.
        const ProfileLevel level = world.profile_level();
        world.set_profile_level(ProfileLevel::Off);
        world.save(ring_.back());
        world.set_profile_level(level);
        bytes_ += ring_.back().bytes();
        while (bytes_ > def_.most_bytes) take_oldest();
    }

    RewindDef def_;
    std::deque<Snapshot<D>> ring_;  ///< By step.
    std::size_t bytes_ = 0;
};

}  // namespace strobe::testbed
