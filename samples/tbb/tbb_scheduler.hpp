#pragma once

/// @file
/// Runs a world's jobs on oneTBB. Copy it into a game, or use it as the pattern for another job system.

#include <strobe/scheduler.hpp>

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <utility>

namespace strobe::samples {

class TbbScheduler final : public Scheduler {
public:
    /// `arena` must outlive the scheduler.
    explicit TbbScheduler(tbb::task_arena& arena) : arena_(&arena) {}

    /// No step waits for a job, so some may still be queued. They end at once, and free what they hold.
    ~TbbScheduler() noexcept override {
        arena_->execute([this] { jobs_.wait(); });
    }

    void submit(Job job) override { arena_->enqueue(jobs_.defer(std::move(job))); }
    [[nodiscard]] int concurrency() const override { return arena_->max_concurrency(); }

private:
    tbb::task_arena* arena_;
    tbb::task_group jobs_;
};

}  // namespace strobe::samples
