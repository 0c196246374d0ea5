#pragma once

/// @file
/// Runs a world's jobs on oneTBB. Copy it into a game, or use it as the pattern for another job system.

#include <strobe/scheduler.hpp>

#include <oneapi/tbb/task_arena.h>

#include <utility>

namespace strobe::samples {

class TbbScheduler final : public Scheduler {
public:
    /// `arena` must outlive the scheduler.
    explicit TbbScheduler(tbb::task_arena& arena) : arena_(&arena) {}

    /// Nobody waits for a job, so it needs no task group.
    void submit(Job job) override { arena_->enqueue(std::move(job)); }

private:
    tbb::task_arena* arena_;
};

}  // namespace strobe::samples
